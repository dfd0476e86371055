import { expect, onTestFinished, vi } from 'vitest';
import { followAlerts } from '../../hub/client/alerts.ts';
import { HOUR, MINUTE, SECOND } from '../../hub/contract/limits.ts';
import { outcome, test } from '../api/support.ts';
import { openSession } from '../companion/sessions.ts';
import { script } from '../companion/support.ts';
import { openProject } from '../review/project.ts';
import type { ScratchHub } from '../support/hub.ts';
import { later } from './support.ts';

const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 15_000, interval: 20 });

/** Follows the alerts as the desktop app does. */
function follow(hub: ScratchHub) {
  const shown: { id: string; text: string; isOpen: boolean }[] = [];
  const stopping = new AbortController();
  onTestFinished(() => stopping.abort());
  const show = ({ id, text }) => {
    const notification = { id, text, isOpen: true };
    shown.push(notification);
    return () => void (notification.isOpen = false);
  };
  followAlerts(hub.owner, 'desktop', show, stopping.signal).catch(() => {});
  return { shown, texts: () => shown.map(({ text }) => text) };
}

/** Long enough for a check, which must then have raised nothing. */
async function expectNone(hub: ScratchHub) {
  const { cursor, alerts } = await hub.owner.awaitAlerts({ outlet: 'browser' });
  const next = await hub.owner.awaitAlerts({ outlet: 'browser', after: cursor, wait: 0.5 });
  expect([...alerts, ...next.alerts]).toEqual([]);
}

test('a thing is alerted once, not if it is answered at once, and its alert ends with it', async ({
  hub,
}) => {
  const { shown, texts } = follow(hub);
  const agent = await openSession(hub);
  await agent.send({ to: ['human'], body: 'This is news, which raises no alert.' });
  const quick = await agent.ask({ kind: 'other' });
  await expectNone(hub);
  quick.withdraw();
  const { id } = await agent.ask();
  await later(hub);
  await eventually(texts).toEqual(['@shop-claude asks for permission']);
  expect(await hub.owner.getAlert({ alert: shown[0].id })).toEqual({ needs: [`prompt ${id}`], finished: [] });

  await later(hub, HOUR);
  await hub.owner.answerPrompt({ prompt: id, decision: 'allow' });
  await eventually(() => shown).toMatchObject([{ isOpen: false }]);
  expect(await hub.owner.getAlert({ alert: shown[0].id })).toEqual({ needs: [], finished: [] });

  // The same command, asked for again, is another thing.
  await agent.ask();
  await later(hub);
  await eventually(texts).toHaveLength(2);
});

test('a burst is one alert, and what follows an unanswered alert is gathered', async ({ hub }) => {
  const { texts } = follow(hub);
  const agents = await Promise.all(['a1', 'a2', 'a3', 'a4'].map((name) => script(hub, name)));
  const ask = (index: number) =>
    agents[index].send({ to: ['human'], ask: true, body: 'Which key, hunter2?' });
  for (const index of [0, 1, 2, 3]) await ask(index);
  await later(hub);
  await eventually(texts).toEqual([
    expect.stringMatching(/^4 things need you: (@a\d has a question for you; ){3}and more$/),
  ]);
  await ask(0);
  await later(hub);
  await hub.owner.awaitAlerts({
    outlet: 'browser',
    after: (await hub.owner.awaitAlerts({ outlet: 'browser' })).cursor,
    wait: 0.5,
  });
  await ask(1);
  await later(hub, 30 * SECOND);
  await eventually(() => texts().slice(1)).toEqual([expect.stringMatching(/^2 things need you/)]);
});

test.for(['goes still', 'leaves'])(
  'nothing is alerted until the person at the app %s',
  async (how, { hub }) => {
    const { texts } = follow(hub);
    const agent = await openSession(hub);
    await hub.owner.reportPresence({ page: 'one', present: true });
    await agent.ask();
    await later(hub, 20 * SECOND);
    await expectNone(hub);
    if (how === 'leaves') await hub.owner.reportPresence({ page: 'one', present: false });
    // The hub's own timer covers the last moment.
    await later(hub, how === 'leaves' ? 4 * SECOND : 38.5 * SECOND);
    await eventually(texts).toHaveLength(1);
  },
);

test('quiet hours cross midnight, and what still waits comes at their end', async ({ hub }) => {
  const { texts } = follow(hub);
  hub.advance(new Date(hub.now() + 24 * HOUR).setHours(23, 0) - hub.now());
  await hub.owner.changeAlerts({ quiet_hours: { from: '22:00', to: '07:00' } });
  await (await script(hub, 'ann')).send({ to: ['human'], ask: true });
  for (const step of [MINUTE, 5 * HOUR]) {
    await later(hub, step);
    await expectNone(hub);
  }
  await later(hub, new Date(hub.now()).setHours(7, 0, 0) - hub.now());
  await eventually(texts).toEqual(['@ann has a question for you']);
});

test('only the chosen kinds are alerted, and a turn that a notice began is no finish', async ({ hub }) => {
  const { shown, texts } = follow(hub);
  await hub.owner.changeAlerts({ kinds: ['finished', 'failed'] });
  const [asking, woken, done] = [await openSession(hub), await openSession(hub), await openSession(hub)];
  await asking.ask();
  for (const agent of [woken, done]) {
    await agent.report({ state: 'working', asked: 'Go', by_notice: agent === woken });
    await agent.report({ state: 'idle', last_words: 'Done.' });
  }
  await later(hub);
  await eventually(texts).toEqual([`@${done.handle} has finished`]);
  expect((await hub.owner.getAlert({ alert: shown[0].id })).finished).toEqual([done.id]);
  await woken.report({ state: 'failed', failure: { code: 'api_error', detail: 'hunter2' } });
  await later(hub, MINUTE);
  await eventually(() => texts()[1]).toMatch(`@${woken.handle} `);
  expect(texts().join()).not.toContain('hunter2');
});

test('a result for review is alerted without its title', async ({ hub }) => {
  const { texts } = follow(hub);
  await hub.owner.changeAlerts({ kinds: ['review'] });
  const ada = await (await openProject(hub)).worker('ada');
  const task = await ada.take();
  await ada.commit({ 'a.ts': 'a\n' });
  await ada.submit(task);
  await later(hub);
  await eventually(texts).toEqual(['@ada has a result for review']);
});

test('a restart repeats no alert, though a prompt has a new id, and the old link finds it', async ({
  hub,
}) => {
  const before = follow(hub);
  const window = { harness: 'claude-code', key: 'one' };
  const ann = await script(hub, 'ann');
  const hold = (command: string) =>
    void hub.owner
      .holdPrompt({
        folder: `${hub.home}/shop`,
        window,
        request: { kind: 'permission', tool: 'Bash', command },
      })
      .catch(() => {});
  const waiting = async () => (await hub.owner.listNeeds()).needs.map(({ id }) => id);
  hold('make');
  await ann.send({ to: ['human'], ask: true });
  await eventually(waiting).toHaveLength(2);
  await later(hub);
  await eventually(before.texts).toHaveLength(1);

  await hub.stop();
  await hub.resume();
  const after = follow(hub);
  await expectNone(hub);
  hold('make');
  await eventually(waiting).toHaveLength(2);
  await later(hub);
  await expectNone(hub);
  await eventually(async () => (await hub.owner.getAlert({ alert: before.shown[0].id })).needs).toEqual(
    await waiting(),
  );
  hold('make install');
  await eventually(waiting).toHaveLength(3);
  await later(hub);
  await eventually(after.texts).toEqual(['@shop-claude asks for permission']);
});

test('a notification that the system refuses shows in Needs you, and raises no alert', async ({ hub }) => {
  await hub.owner.confirmAlert({ alert: 'al_1', outlet: 'desktop', shown: false });
  expect((await hub.owner.listNeeds()).needs).toMatchObject([{ kind: 'alert_failed', outlet: 'desktop' }]);
  await later(hub);
  await expectNone(hub);
  await hub.owner.confirmAlert({ alert: 'al_2', outlet: 'desktop', shown: true });
  expect((await hub.owner.listNeeds()).needs).toEqual([]);
});

test('with nothing waiting, a check leaves no timer behind', async ({ hub }) => {
  await hub.owner.changeAlerts({ command: 'true' });
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const set = () => timers.mock.calls.filter(([run]) => run.name === 'recheck').length;
  const ann = await script(hub, 'ann');
  await expectNone(hub);
  expect(set()).toBe(0);
  await ann.send({ to: ['human'], ask: true });
  await eventually(set).toBeGreaterThan(0);
});

test('an agent can neither read nor change alerts, nor hold them back', async ({ hub }) => {
  const { client } = await script(hub, 'ann');
  const calls = [
    client.getAlertSettings(),
    client.changeAlerts({ command: 'id' }),
    client.testAlerts(),
    client.reportPresence({ page: 'one', present: true }),
  ];
  expect(new Set(await Promise.all(calls.map(outcome)))).toEqual(new Set(['NOT_OWNER']));
});
