import { expect } from 'vitest';
import { openWindow, script, takeSeat } from '../companion/support.ts';
import { openQuietWindow, seatOf } from '../companion/waking.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

const chooserOf = (page) => page.getByRole('region', { name: 'Watcher or cadence' });
const react = (page, within) => page.getByLabel('How soon must it react').selectOption(within);

test('it recommends the watcher for Claude Code, and proves it with a test wake', async ({ hub, page }) => {
  const claude = await openQuietWindow(hub);
  await signIn(page, hub, `/agents/${claude.id}`);
  await expectPage(page.getByRole('radio', { name: 'Watcher recommended' })).toBeChecked();
  await expectPage(chooserOf(page)).toContainText('has not been measured');
  await page.getByRole('button', { name: 'Send a test wake' }).click();
  await expectPage(page.getByText('Waiting for it to check its inbox…')).toBeVisible();
  await claude.client.fetchMail();
  await expectPage(page.getByText('It woke, and checked its inbox.')).toBeVisible();
  await audit(page);
});

test('it prices from the measured context, keeps its selection, and follows changes made elsewhere', async ({
  hub,
  page,
}) => {
  const claude = await openQuietWindow(hub);
  const at = new Date(hub.now()).toISOString();
  await claude.report({
    responses: [{ id: 'one', at, input: 80_000, output: 0, cached: 0, context: 80_000 }],
  });
  await signIn(page, hub, `/agents/${claude.id}`);
  await react(page, 'Within half an hour');
  const cadence = page.getByRole('radio', { name: /^At most every/ });
  await expectPage(cadence).toContainText(/recommended.*Nothing.*Up to 2 wakes, about 160k tokens/);
  await expectPage(chooserOf(page)).toContainText('Recommended: At most every 30 min. Its mail can wait');
  await expectPage(page.getByRole('radio', { name: /^Watcher/ })).toBeChecked();
  await cadence.click();
  await react(page, 'Within seconds');
  await expectPage(cadence).toBeChecked();
  await react(page, 'Within 5 minutes');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expectPage(page.getByText('This is in force.')).toBeVisible();
  expect(await seatOf(hub, claude)).toMatchObject({ mode: 'cadence', cadence_seconds: 300 });

  await hub.owner.changeSeat({ agent_id: claude.id, cadence_seconds: 120 });
  await expectPage(page.getByRole('radio', { name: 'At most every 2 min' })).toBeChecked();
  await hub.owner.changeSeat({ agent_id: claude.id, paused: true });
  await expectPage(chooserOf(page)).toContainText('you have paused it');
  await expectPage(page.getByText('This is in force.')).toHaveCount(0);
  await hub.owner.changeSeat({ agent_id: claude.id, mode: 'start' });
  await expectPage(page.getByRole('radio', { name: /^At start only/ })).toBeChecked();
});

test('a tool that cannot be woken is "not told yet" until it has polled; or it takes a command', async ({
  hub,
  page,
}) => {
  const window = { harness: 'gemini-cli', key: 'one' };
  const gemini = await takeSeat(hub, { window });
  await signIn(page, hub, `/agents/${gemini.id}`);
  await expectPage(chooserOf(page)).toContainText('has nothing set up to wake it');
  await react(page, 'Within half an hour');
  await page.getByRole('radio', { name: 'Poll every 30 min recommended' }).click();
  await page.getByRole('button', { name: 'Apply' }).click();
  await expectPage(chooserOf(page)).toContainText('Not told yet.');
  await expectPage(page.getByRole('group', { name: 'Paste this line' })).toContainText('Every 30 min');
  await audit(page);
  await gemini.client.fetchMail();
  await expectPage(page.getByText('This is in force.')).toBeVisible();
  await hub.owner.reportActivity({ folder: `${hub.home}/shop`, window, report: { state: 'idle' } });
  await expectPage(chooserOf(page)).toContainText('an idle model does not poll');

  await page.getByRole('radio', { name: /^Watcher/ }).click();
  await page.getByLabel('Wake command').fill('echo no such pane >&2; exit 3');
  await page.getByRole('button', { name: 'Apply' }).click();
  await page.getByRole('button', { name: 'Send a test wake' }).click();
  await expectPage(page.getByText(/^It could not be woken: .*no such pane/)).toBeVisible();
});

test('the first screen says which coding tools cannot be woken', async ({ hub, page }) => {
  await signIn(page, hub);
  const tool = (hasText) =>
    page.getByRole('list', { name: 'Coding tools' }).getByRole('listitem').filter({ hasText });
  await expectPage(tool('Gemini CLI')).toContainText('cannot be woken');
  await expectPage(tool('Claude Code')).not.toContainText('cannot be woken');
});

test('a script is given a crontab line, until it blocks in wait', async ({ hub, page }) => {
  const bot = await script(hub, 'bot');
  await hub.owner.changeSeat({ agent_id: bot.id, mode: 'cadence', cadence_seconds: 300 });
  await signIn(page, hub, `/agents/${bot.id}`);
  await expectPage(page.getByRole('group', { name: 'crontab' })).toContainText('*/5 * * * * cd');
  void bot.client.fetchMail({ wait: 60 }).catch(() => {});
  await expectPage(page.getByRole('radio', { name: 'At most every 5 min' })).toBeChecked();
  await expectPage(page.getByText('This is in force.')).toBeVisible();
});

test('"Stop them" takes the loop guard’s card away, is listed with the agents, and is undone in the thread', async ({
  hub,
  page,
}) => {
  const agents = [await openWindow(hub, 'claude-code'), await openWindow(hub, 'codex')];
  const { thread } = await agents[0].send({ title: 'Thanks', to: ['codex'] });
  for (let turn = 1; turn <= 20; turn++) await agents[turn % 2].send({ thread, body: `Thanks ${turn}` });
  await signIn(page, hub);
  await page.getByRole('button', { name: 'Stop them' }).click();
  await expectPage(page.getByRole('article', { name: 'going in circles' })).toHaveCount(0);

  await signIn(page, hub, '/agents');
  await page.getByRole('link', { name: 'Thanks' }).click();
  await expectPage(page.getByText('You have stopped the agents here.')).toBeVisible();
  await page.getByRole('button', { name: 'Let them go on' }).click();
  await expectPage(page.getByText('You have stopped the agents here.')).toHaveCount(0);
  expect((await hub.owner.listSeats()).held_threads).toEqual([]);
});
