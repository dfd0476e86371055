import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkDaemon } from '../../hub/harnesses/codex/check.ts';
import { takeSeat } from '../companion/support.ts';
import { watchAgent } from '../companion/watching.ts';
import { startScratchHub } from '../support/hub.ts';
import { startDaemon, TURN_ENDS, TURN_STARTS } from './codex-daemon.ts';
import { eventually } from './desk.ts';

const COMMAND = 'item/commandExecution/requestApproval';
const RULE = { acceptWithExecpolicyAmendment: { execpolicy_amendment: ['npm', 'test'] } };
const LATE = { code: 'PROMPT_CLOSED' };

const command = (line: string) => ({
  command: line,
  cwd: '/shop',
  availableDecisions: ['accept', RULE, 'cancel'],
});

/** A hub, a daemon, and a window in its first turn. */
async function openDay() {
  const hub = await startScratchHub();
  onTestFinished(() => hub[Symbol.asyncDispose]());
  const daemon = await startDaemon(join(hub.home, '.codex'));
  const seat = (conversation: string, more = {}) =>
    takeSeat(hub, { window: { harness: 'codex', adapter: 'codex', conversation, ...more } });
  const thread = daemon.load('first');
  thread.begin('Mend the cart');
  await seat('first');
  const agent = watchAgent(() => hub.owner, 'shop-codex');
  await agent.becomes({ state: 'working', asked: 'Mend the cart' });
  /** `meanwhile` happens while the hub is stopped. */
  async function restart<Result>(meanwhile?: () => Result | Promise<Result>): Promise<Result | undefined> {
    await hub.stop();
    await eventually(() => daemon.clients.size).toBe(0);
    const result = await meanwhile?.();
    await hub.resume();
    return result;
  }
  return { hub, daemon, seat, thread, agent, restart };
}

test('follows a thread through its turns without subscribing, and hangs up when it has closed', async () => {
  const { daemon, thread, agent } = await openDay();
  thread.end('It is mended.');
  await agent.becomes({ state: 'idle', last_words: 'It is mended.', unseen: true });
  thread.begin('Test it');
  thread.end();
  await agent.becomes({ state: 'idle', asked: 'Test it', unseen: false });
  thread.begin('Again');
  thread.end({ message: '{"error":{"message":"No such model"}}', codexErrorInfo: 'other' });
  await agent.becomes({ state: 'failed', failure: { code: 'api_error', detail: 'No such model' } });
  thread.begin('And again');
  thread.end({ message: 'Try again at 7 PM.', codexErrorInfo: 'usageLimitExceeded' });
  await agent.becomes({ state: 'failed', asked: 'And again', failure: { code: 'usage_limit' } });
  expect(thread.subscribers.size).toBe(0);

  thread.unload();
  await agent.becomes({ state: 'closed' });
  await eventually(() => daemon.clients.size).toBe(0);
});

test('a session ends with its terminal, unless its turn goes on, and comes back with another', async () => {
  const { daemon, thread, agent } = await openDay();
  let kill = await thread.openTerminal();
  thread.ask(COMMAND, command('ls'));
  await agent.prompt();
  kill();
  await agent.becomes({ state: 'closed' });
  await agent.prompts(0);
  await eventually(() => thread.subscribers.size).toBe(0);
  thread.join();
  await agent.answer(await agent.prompt(), { decision: 'allow' });
  await agent.becomes({ state: 'working' });

  kill = await thread.openTerminal();
  kill();
  thread.end('It is mended.');
  await agent.becomes({ state: 'closed', last_words: 'It is mended.' });
  kill = await thread.openTerminal();
  await agent.becomes({ state: 'idle' });
  kill();
  await agent.becomes({ state: 'closed' });
  thread.unload();
  await eventually(() => daemon.clients.size).toBe(0);
});

test('a session that closed before the hub started comes back when its thread is taken up', async () => {
  const { daemon, thread, agent, restart } = await openDay();
  const kill = await thread.openTerminal();
  const answerThere = thread.ask(COMMAND, command('ls'));
  await agent.prompt();
  kill();
  await agent.becomes({ state: 'closed' });
  const asked = daemon.terminalLookups;
  await restart();
  await eventually(() => daemon.terminalLookups).toBe(asked + 1);
  expect(await agent.seat()).toMatchObject({ state: 'closed' });
  thread.join();
  await agent.becomes({ state: 'blocked', adapter: 'codex' });

  answerThere();
  thread.end('It is mended.');
  (await thread.openTerminal())();
  await agent.becomes({ state: 'closed' });
  const killNext = await restart(thread.openTerminal);
  await agent.becomes({ state: 'idle', last_words: 'It is mended.' });
  killNext?.();
  thread.unload();
  await agent.becomes({ state: 'closed' });

  await restart(() => daemon.load(thread.id).begin('Go on'));
  await agent.becomes({ state: 'working', asked: 'Go on' });
});

test('a proposed plan is shown until the next turn and blocks nothing, and it or a failure stays dismissed', async () => {
  const { hub, thread, agent, restart } = await openDay();
  thread.end('Here is my plan.', { type: 'plan', id: 'plan', text: 'Paint the door' });
  expect(await agent.prompts(1)).toMatchObject([
    { answerable: false, request: { kind: 'plan', plan: 'Paint the door' } },
  ]);
  await agent.becomes({ state: 'idle', unseen: true });
  thread.begin('Plan again');
  await agent.prompts(0);
  thread.end('Here is another.', { type: 'plan', id: 'plan', text: 'Paint the wall' });
  await hub.owner.dismissNeed({ id: `prompt ${(await agent.prompt()).id}` });
  await agent.prompts(0);
  await restart();
  await agent.becomes({ state: 'idle', last_words: 'Here is another.' });
  await agent.prompts(0);
  thread.begin('And again');
  thread.end('Here is the same.', { type: 'plan', id: 'plan', text: 'Paint the wall' });
  await agent.prompts(1);

  thread.begin('Go on');
  thread.end({ message: 'No such model', codexErrorInfo: 'other' });
  await agent.becomes({ state: 'failed' });
  const { needs } = await hub.owner.listNeeds();
  expect(needs).toMatchObject([{ kind: 'agent_failed' }]);
  await hub.owner.dismissNeed({ id: needs.map(({ id }) => id) });
  await restart();
  await agent.becomes({ state: 'failed' });
  expect((await hub.owner.listNeeds()).needs).toEqual([]);
});

test('carries each answer to its own request, and subscribes only while one is open', async () => {
  const { daemon, thread, agent } = await openDay();
  for (const line of ['npm test', 'rm -r .', 'ls']) thread.ask(COMMAND, command(line));
  const prompts = await agent.prompts(3);
  const of = (line: string) =>
    prompts.find(({ request }) => 'command' in request && request.command === line)!;
  expect(of('npm test').request).toMatchObject({
    folder: '/shop',
    always: [{ rules: ['prefix_rule(pattern=["npm", "test"], decision="allow")'], scope: 'user' }],
  });

  await agent.answer(of('rm -r .'), { decision: 'deny', reason: 'Keep it' });
  await eventually(() => daemon.received).toEqual(['Keep it', { decision: 'decline' }]);
  await agent.answer(of('npm test'), { decision: 'allow', always: 0 });
  await agent.answer(of('ls'), { decision: 'allow' });
  await agent.becomes({ state: 'working' });
  await eventually(() => thread.subscribers.size).toBe(0);
  expect(daemon.received.slice(2)).toEqual([{ decision: RULE }, { decision: 'accept' }]);
});

test('the terminal’s answer and Esc clear a prompt, and a late answer reaches no request', async () => {
  const { daemon, thread, agent } = await openDay();
  const answerThere = thread.ask(COMMAND, command('ls'));
  const first = await agent.prompt();
  answerThere();
  thread.ask(COMMAND, command('ls'));
  await eventually(async () => (await agent.prompt()).id).not.toBe(first.id);
  await expect(agent.answer(first, { decision: 'allow' })).rejects.toMatchObject(LATE);

  const second = await agent.prompt();
  thread.end();
  await agent.becomes({ state: 'idle' });
  await expect(agent.answer(second, { decision: 'allow' })).rejects.toMatchObject(LATE);
  expect(daemon.received).toEqual([]);
});

test('shows an edit whole, and answers a question', async () => {
  const { daemon, thread, agent } = await openDay();
  const changes = [
    { path: '/new', kind: { type: 'add' }, diff: 'one\n--- two\n' },
    { path: '/old', kind: { type: 'delete' }, diff: 'gone' },
    { path: '/from', kind: { type: 'update', move_path: '/to' }, diff: '@@ -1 +1 @@\n-a\n+b\n' },
  ];
  thread.ask(
    'item/fileChange/requestApproval',
    { itemId: 'edit' },
    { type: 'fileChange', id: 'edit', changes },
  );
  const edit = await agent.prompt();
  expect(edit.request).toMatchObject({
    diff:
      '--- /dev/null\n+++ /new\n@@ -0,0 +1,2 @@\n+one\n+--- two\n' +
      '--- /old\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-gone\n' +
      '--- /from\n+++ /to\n@@ -1 +1 @@\n-a\n+b\n',
    always: [{ rules: ['/new', '/old', '/from', '/to'], scope: 'session' }],
  });
  await agent.answer(edit, { decision: 'allow', always: 0 });

  thread.ask('item/tool/requestUserInput', {
    questions: [{ id: 'name', question: 'Its name?', options: null }],
  });
  await agent.answer(await agent.prompt(), { decision: 'allow', answers: [['Cart']] });
  await eventually(() => daemon.received).toEqual([
    { decision: 'acceptForSession' },
    { answers: { name: { answers: ['Cart'] } } },
  ]);
});

test.each([
  ['an edit whose diff is not given', 'item/fileChange/requestApproval', { itemId: 'lost' }],
  ['a command that is not given', COMMAND, { command: ['ls'] }],
  [
    'a command that only a person at the terminal may allow',
    COMMAND,
    { command: 'ls', kind: 'humanCommand' },
  ],
  [
    'a secret',
    'item/tool/requestUserInput',
    { questions: [{ id: 'key', question: 'Key?', isSecret: true }] },
  ],
  ['a server’s form', 'mcpServer/elicitation/request', { serverName: 'docs', message: 'Which page?' }],
  ['a request of a new kind', 'item/new/requestApproval', {}],
])('%s is shown as blocked, and left to the terminal', async (_, method, params) => {
  const { thread, agent } = await openDay();
  const answerThere = thread.ask(method, params);
  expect(await agent.prompt()).toMatchObject({ answerable: false });
  answerThere();
  await agent.becomes({ state: 'working' });
});

test('a subagent works and asks as its parent, and a thread with no seat is ignored', async () => {
  const { daemon, thread, agent } = await openDay();
  const stranger = daemon.load('stranger');
  stranger.begin('Something private');
  stranger.ask(COMMAND, command('private'));
  const helper = daemon.load('helper', thread.id);
  helper.begin('Help');
  await eventually(() => helper.subscribers.size).toBe(0);
  thread.end('I have asked for help.');
  await agent.becomes({ state: 'working', last_words: 'I have asked for help.' });

  helper.ask(COMMAND, command('ls'));
  await agent.answer(await agent.prompt(), { decision: 'allow' });
  await eventually(() => daemon.received).toEqual([{ decision: 'accept' }]);
  helper.end('Helped.');
  await agent.becomes({ state: 'idle', asked: 'Mend the cart', last_words: 'I have asked for help.' });
  expect(stranger.subscribers.size).toBe(0);
});

test('finds each state again after the hub restarts, and a hub that stops answers nothing', async () => {
  const { daemon, thread, agent, restart } = await openDay();
  await restart();
  await agent.becomes({
    state: 'working',
    asked: 'Mend the cart',
    state_since: new Date(TURN_STARTS).toISOString(),
  });

  thread.ask(COMMAND, command('ls'));
  const before = await agent.prompt();
  await restart();
  await agent.becomes({ state: 'blocked' });
  await expect(agent.answer(before, { decision: 'allow' })).rejects.toMatchObject(LATE);
  expect(daemon.received).toEqual([]);

  await restart(() => thread.end('Done.'));
  await agent.becomes({ state: 'idle', last_words: 'Done.', state_since: new Date(TURN_ENDS).toISOString() });
});

test('without its daemon, or outside it, a window is unknown', async () => {
  const { hub, daemon, seat, thread, agent } = await openDay();
  await seat('outside');
  thread.ask(COMMAND, command('ls'));
  const prompt = await agent.prompt();
  await daemon.stop();
  await agent.becomes({ state: 'unknown' });
  await expect(agent.answer(prompt, { decision: 'allow' })).rejects.toMatchObject(LATE);
  await daemon.start();
  await agent.becomes({ state: 'blocked' });
  await watchAgent(() => hub.owner, 'shop-codex-2').becomes({ presence: 'open', state: 'unknown' });
});

test('a window whose thread ended with the daemon is open again once the next daemon has loaded it', async () => {
  const { daemon, thread, agent } = await openDay();
  thread.unload();
  await agent.becomes({ state: 'closed' });
  await daemon.stop();
  await daemon.start();
  const restored = daemon.load(thread.id);
  restored.begin('Go on');
  await agent.becomes({ state: 'working' });
  restored.unload();
  await agent.becomes({ state: 'closed' });
  daemon.load(thread.id).begin('Go on');
  await agent.becomes({ state: 'working', asked: 'Go on', adapter: 'codex' });
});

test('after /clear the seat follows the new thread, and each window is followed in its own CODEX_HOME', async () => {
  const { hub, daemon, seat, thread, agent } = await openDay();
  daemon.load('cleared').begin('Start afresh');
  await seat('cleared', { begins: 'after_clear' });
  thread.end('Old words');
  thread.unload();
  await agent.becomes({ state: 'working', asked: 'Start afresh', last_words: null });

  const codex_home = join(hub.home, 'work');
  (await startDaemon(codex_home)).load('elsewhere').begin('At work');
  await seat('elsewhere', { codex_home });
  await watchAgent(() => hub.owner, 'shop-codex-2').becomes({ state: 'working', asked: 'At work' });
});

test('doctor says when the daemon no longer speaks as Belfry expects', async () => {
  const { hub, daemon } = await openDay();
  const check = () => checkDaemon({ HOME: hub.home });
  expect(await check()).toMatchObject({ status: 'ok', finding: expect.stringContaining('tells Belfry') });
  daemon.unknownMethods.add('mcpServerStatus/list');
  expect(await check()).toMatchObject({ status: 'note', finding: expect.stringContaining('a minute late') });
  daemon.unknownMethods.add('thread/read');
  expect(await check()).toMatchObject({ status: 'problem', finding: expect.stringContaining('thread/read') });
  await daemon.stop();
  expect(await check()).toMatchObject({ status: 'ok', finding: expect.stringContaining('not running') });
});
