import { expect } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { MAX_BODY_BYTES } from '../../hub/contract/limits.ts';
import { MAX_RESOURCE_BYTES } from '../../hub/contract/v0/terms.ts';
import { openLab } from '../commons/support.ts';
import { hostileTexts } from '../fuzz/hostile-markdown.ts';
import { expectPage, signIn, startConversation, test } from './fixtures.ts';
import { longestTask, longestTaskOpening } from './long-tasks.ts';

const AS_WRITTEN = 'Shown as written';

test('every kind of Markdown is shown as its elements', async ({ hub, page }) => {
  const body = [
    '# Plan\n**bold** *slanted* ~~gone~~ `a < b` README.md www.example.com/a?b. [ref]',
    '- [x] done\n- [ ] open\n- plain',
    '3. third\n4. fourth',
    '| a | b |\n|---|--:|\n| 1 | 2 |',
    'one  \ntwo',
    '> quoted\n\n```js\nconst a = 1;\n```',
    '[ref]: https://example.com/ü',
  ].join('\n\n');
  await signIn(page, hub, (await startConversation(hub, { body })).path);
  const message = page.locator('.prose');
  await expectPage(message.locator('h1, strong, em, s, p code, blockquote')).toHaveText([
    'Plan',
    'bold',
    'slanted',
    'gone',
    'a < b',
    'quoted',
  ]);
  await expectPage(message.getByRole('link')).toHaveCount(2);
  expect(await message.getByRole('link').evaluateAll((links) => links.map((link) => link.title))).toEqual([
    'https://www.example.com/a?b',
    'https://example.com/%C3%BC',
  ]);
  await expectPage(message.getByRole('checkbox', { checked: true })).toHaveCount(1);
  await expectPage(message.getByRole('checkbox', { checked: false })).toHaveCount(1);
  expect(await message.innerText()).toContain('one\ntwo');
  await expectPage(message.locator('ol')).toHaveAttribute('start', '3');
  await expectPage(message.getByRole('cell', { name: '2' })).toHaveCSS('text-align', 'right');
  await expectPage(message.locator('pre .hljs-keyword')).toHaveText('const');
});

// The target is 100 ms. This limit leaves room for a slow computer, and still fails each case that once took seconds.
const LONGEST_TASK = 500;

test(
  'no message holds the window, and one that is too complex is shown whole, as written',
  { timeout: 240_000 },
  async ({ hub, page }) => {
    const { path, channel_id, agent } = await startConversation(hub);
    await signIn(page, hub, path);
    const texts = hostileTexts(MAX_BODY_BYTES - 30);
    for (const [name, text] of Object.entries(texts)) {
      const ending = `end${Object.keys(texts).indexOf(name)}`;
      const body = `${text}\n\n${ending}`;
      const { thread } = await agent.client.openThread({
        channel_id,
        message: newId('msg'),
        title: 'Look',
        body,
      });
      const took = await longestTaskOpening(page, `/app/channels/${channel_id}/threads/${thread}`, ending);
      expect(took, name).toBeGreaterThan(0);
      expect(took, name).toBeLessThan(LONGEST_TASK);
      if (name !== 'padded table') continue;
      const shown = page.locator('.prose', { hasText: ending });
      await expectPage(shown).toContainText(AS_WRITTEN);
      expect(await shown.locator('pre').textContent()).toBe(body);
    }
  },
);

test('no Resource holds the window', { timeout: 240_000 }, async ({ hub, page }) => {
  const { space, ada } = await openLab(hub);
  const { id: resource } = await ada.v0.createResource({ space, name: 'Plan', content: 'First' });
  await signIn(page, hub, `/s/${space}/resources/${resource}`);
  const texts = hostileTexts(MAX_RESOURCE_BYTES - 30);
  for (const [index, name] of [
    'padded table',
    'nested images',
    '"אa"',
    '"AV"',
    'most colour shown',
  ].entries()) {
    const text = texts[name];
    const took = await longestTask(page, async () => {
      await ada.v0.addResourceVersion({
        space,
        resource,
        content: `start${index}\n\n${text}`,
        base_version: `${index + 1}`,
      });
      await page.locator('.prose', { hasText: `start${index}` }).waitFor({ state: 'attached' });
    });
    expect(took, name).toBeLessThan(LONGEST_TASK);
  }
});

test('a long list of changes unfolds by parts', async ({ hub, page }) => {
  const { space, ada } = await openLab(hub);
  const content = Array.from({ length: 700 }, (_, index) => `Line ${index}\n`).join('');
  const { id: resource } = await ada.v0.createResource({ space, name: 'Plan', content });
  await signIn(page, hub, `/s/${space}/resources/${resource}`);
  await page.getByRole('radio', { name: 'Changes' }).click();
  await expectPage(page.locator('ins')).toHaveCount(500);
  await page.getByRole('button', { name: 'Show more' }).click();
  await expectPage(page.locator('ins')).toHaveCount(700);
});
