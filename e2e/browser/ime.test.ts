import type { Locator, Page } from 'playwright';
import { expect } from 'vitest';
import { openSession } from '../companion/sessions.ts';
import { WITH_GIT } from '../repository/support.ts';
import { openProject } from '../review/project.ts';
import { startScratchHub } from '../support/hub.ts';
import { expectPage, signIn, startConversation, test } from './fixtures.ts';

const CONTROL = 2;
const KEYS = [
  ...['Enter', 'Escape', 'ArrowDown', 'j', '1', '/', '?'].map((key) => ({ key })),
  ...['Enter', 'k'].map((key) => ({ key, modifiers: CONTROL })),
];

/** Converts `reading` to `word`, and on the way presses every key that the app has a use for. None may do anything. */
async function compose(page: Page, field: Locator, reading = 'にほん', word = '日本'): Promise<void> {
  await field.focus();
  const ime = await page.context().newCDPSession(page);
  const [before, address] = [await field.inputValue(), page.url()];
  const dialogs = await page.getByRole('dialog').count();
  const writes: string[] = [];
  page.on(
    'request',
    (request) =>
      /respon|answer|verdict|tasks$/.test(request.url()) &&
      request.method() === 'POST' &&
      writes.push(request.url()),
  );

  for (const key of KEYS) {
    await ime.send('Input.imeSetComposition', {
      text: reading,
      selectionStart: reading.length,
      selectionEnd: reading.length,
    });
    await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...key });
    await expectPage(field, key.key).toBeFocused();
  }
  await ime.send('Input.insertText', { text: word });
  // Safari reports the key that ends a composition after that end.
  for (const key of ['Enter', 'Escape'])
    await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 });

  await expectPage(field).toHaveValue(before + word);
  await expectPage(field).toBeFocused();
  await expectPage(page.getByRole('dialog')).toHaveCount(dialogs);
  expect(new URL(page.url()).pathname).toBe(new URL(address).pathname);
  expect(writes).toEqual([]);
}

test('an input method keeps its keys in a message, a prompt’s card, the filters and the palette', async ({
  hub,
  page,
}) => {
  const { agent, thread, path } = await startConversation(hub);
  const session = await openSession(hub);
  const prompt = await session.ask({ kind: 'question', questions: [{ text: 'Why?', choices: [] }] });
  await signIn(page, hub, path);

  const message = page.getByRole('textbox');
  await compose(page, message);
  await page.keyboard.type(' @');
  await page.getByRole('option', { name: 'builder' }).waitFor();
  await compose(page, message, 'bu', 'bui');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+Enter');
  await expectPage(message).toHaveValue('');
  expect((await agent.client.readThread({ thread })).items.at(-1)).toMatchObject({ body: '日本 @builder ' });

  await page.keyboard.press('Control+k');
  await compose(page, page.getByRole('combobox'));
  await page.goto(`${hub.url}/app/search`);
  await compose(page, page.getByRole('searchbox'));

  await page.goto(`${hub.url}/app`);
  await compose(page, page.getByLabel('Your own answer'));
  await compose(page, page.getByLabel('Reason'));
  await page.keyboard.press('Enter');
  expect(await prompt.answer).toEqual({ decision: 'deny', reason: '日本' });
});

test('an input method keeps its keys in a line’s comment and in a dialog', async ({ page }) => {
  await using hub = await startScratchHub(WITH_GIT);
  const ada = await (await openProject(hub)).worker('ada');
  const task = await ada.take();
  await ada.commit({ 'tax.ts': 'export const tax = 0.2;\n' });
  await ada.submit(task, { summary: 'First try.' });
  await signIn(page, hub, `/s/shop/t/${task}`);

  await page.getByRole('button', { name: 'Comment on line 1' }).click();
  await compose(page, page.getByLabel('Your comment on line 1'));
  await page.getByRole('button', { name: 'Send back' }).click();
  const dialog = page.getByRole('dialog');
  await compose(page, dialog.getByLabel('Notes'));
  await compose(page, dialog.getByLabel('Your comment on line 1'));
  await page.keyboard.press('Control+Enter');
  await expectPage(dialog).toHaveCount(0);
  expect((await ada.client.fetchMail()).tasks).toMatchObject([{ comments: [{ body: '日本日本' }] }]);
});
