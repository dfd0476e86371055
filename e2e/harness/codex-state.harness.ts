import { existsSync, readFileSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { connectDaemon } from '../../hub/harnesses/codex/daemon.ts';
import { watchAgent, type Watched } from '../companion/watching.ts';
import { ownerOf, restartHub } from './support/app.ts';
import { BELFRY, connectedDesk, obligingAgent, order, use } from './support/belfry.ts';
import { testDialogs } from './support/dialog-tests.ts';
import type { Desk } from './support/desk.ts';
import { LIMIT_RESETS_AT, type ToolCall } from './support/model-apis.ts';

import { openCodex, openTerminal, type Window } from './support/windows.ts';

// One window through one day: each test goes on from the last.
let desk: Desk;
let codex: Window;
let agent: Watched;

const DIALOG = /Would you like to/;
const CONNECTED = /\? for shortcuts/;
const NO_DIALOG = /^(?![^]*Would you like to)/;

const touch = (file: string): ToolCall => ({
  tool: 'exec_command',
  input: { cmd: `touch ${file}`, sandbox_permissions: 'require_escalated', justification: 'May I?' },
});
const exists = (file: string): boolean => existsSync(join(desk.project, file));

async function ask(call: ToolCall, dialog = DIALOG): ReturnType<Watched['prompt']> {
  await codex.type(order(call));
  await codex.shows(dialog);
  return agent.prompt();
}

beforeAll(async () => {
  desk = await connectedDesk();
  const server = `command = "node"\nargs = ${JSON.stringify([BELFRY, '--as', 'docs', 'mcp'])}`;
  await appendFile(join(desk.home, '.codex/config.toml'), `\n[mcp_servers.docs]\n${server}\n`);
  codex = await openCodex(desk);
  agent = watchAgent(() => ownerOf(desk), 'shop-codex');
});

test('a finished turn is idle, with what was asked and the last words, also after the hub restarts', async () => {
  const { said } = await codex.prompt('Good morning');
  const idle = { state: 'idle', asked: 'Good morning', last_words: said };
  await agent.becomes({ ...idle, unseen: true, tokens: { output: 1 } });
  await restartHub(desk);
  await agent.becomes(idle);
  expect(await desk.run('node', BELFRY, 'doctor')).toMatch(/ok +Codex: its daemon tells/);
});

test('it works until Esc, also after the hub restarts', async () => {
  await codex.type(order('hang'));
  await agent.becomes({ state: 'working', asked: order('hang') });
  await restartHub(desk);
  await agent.becomes({ state: 'working', asked: order('hang') });
  await codex.press('Escape');
  await agent.becomes({ state: 'idle', unseen: false });
});

test('a command waits across a restart of the hub, and is allowed', async () => {
  const before = await ask(touch('a'));
  expect(before.request).toMatchObject({
    command: "/bin/bash -lc 'touch a'",
    folder: desk.project,
    description: 'May I?',
  });
  await restartHub(desk);
  const prompt = await agent.prompt();
  await expect(agent.answer(before, { decision: 'allow' })).rejects.toMatchObject({ code: 'PROMPT_CLOSED' });
  expect(exists('a')).toBe(false);
  await Promise.all([codex.nextTurn(), agent.answer(prompt, { decision: 'allow' })]);
  expect(exists('a')).toBe(true);
  await codex.shows(NO_DIALOG);
  await agent.becomes({ state: 'idle' });
});

test('"always" keeps the very rule that was shown', async () => {
  const prompt = await ask(touch('c'));
  const rule = 'prefix_rule(pattern=["touch", "c"], decision="allow")';
  expect(prompt.request).toMatchObject({ always: [{ rules: [rule], scope: 'user' }] });
  await Promise.all([codex.nextTurn(), agent.answer(prompt, { decision: 'allow', always: 0 })]);
  expect(readFileSync(join(desk.home, '.codex/rules/default.rules'), 'utf8').trim()).toBe(rule);
});

testDialogs(() => ({ desk, window: codex, agent }), {
  shown: DIALOG,
  yes: 'y',
  askToTouch: (file) => ask(touch(file)),
});

test('an edit is shown as a diff', async () => {
  await desk.write('notes.txt', 'one\ntwo\n');
  const patch = '*** Begin Patch\n*** Update File: ../notes.txt\n@@\n one\n-two\n+three\n*** End Patch';
  const prompt = await ask({ tool: 'exec_command', input: { cmd: `apply_patch <<'E'\n${patch}\nE` } });
  const file = join(desk.home, 'notes.txt');
  expect(prompt.request).toMatchObject({
    file,
    diff: `--- ${file}\n+++ ${file}\n@@ -1,2 +1,2 @@\n one\n-two\n+three\n`,
  });
  await Promise.all([codex.nextTurn(), agent.answer(prompt, { decision: 'allow' })]);
  expect(readFileSync(file, 'utf8')).toBe('one\nthree\n');
});

test('a call of an MCP server’s tool is refused, and then allowed for the session', async () => {
  const call = { server: 'docs', tool: 'whoami', input: { doing: 'Reading' } };
  const first = await ask(call, /Allow the docs MCP/);
  expect(first.request).toMatchObject({
    tool: 'mcp__docs__whoami',
    input: expect.stringContaining('Reading'),
  });
  const [refused] = await Promise.all([codex.nextTurn(), agent.answer(first, { decision: 'deny' })]);
  expect(refused.news).toContain('rejected');
  const second = await ask(call, /Allow the docs MCP/);
  await Promise.all([codex.nextTurn(), agent.answer(second, { decision: 'allow', always: 0 })]);
  expect((await codex.prompt(order(call))).news).toContain('You are @');
});

test('a subagent’s prompt is its parent’s, which works until the subagent has finished', async () => {
  const prompt = await ask({
    tool: 'spawn_agent',
    input: { task_name: 'helper', message: order(touch('g')) },
  });
  const slow = Promise.withResolvers<undefined>();
  desk.model.script = () => slow.promise;
  await agent.answer(prompt, { decision: 'allow' });
  await agent.becomes({ state: 'working' });
  desk.model.script = obligingAgent;
  slow.resolve(undefined);
  await agent.becomes({ state: 'idle' });
  expect(exists('g')).toBe(true);
  // Codex leaves a subagent's dialog on screen when another client has answered it.
  await codex.press('Escape');
  await codex.shows(NO_DIALOG);
});

test('an API error and a usage limit are failures, also after the hub restarts, until the next turn', async () => {
  await codex.type(order('error'));
  await agent.becomes({ state: 'failed', failure: { code: 'api_error', detail: 'The mock model failed' } });
  await codex.type(order('limit'));
  const limit = {
    state: 'failed',
    failure: { code: 'usage_limit' },
    limit_resets_at: new Date(LIMIT_RESETS_AT * 1000).toISOString(),
  };
  await agent.becomes(limit);
  await restartHub(desk);
  await agent.becomes(limit);
  await codex.prompt(order({ say: 'Back again' }));
  await agent.becomes({ state: 'idle', failure: null, last_words: 'Back again' });
});

test('after /clear the seat follows the new conversation', async () => {
  await codex.type('/clear');
  await codex.shows(/^(?![^]*Finished)[^]*mock default/);
  const { said } = await codex.prompt('Start afresh');
  await agent.becomes({ state: 'idle', asked: 'Start afresh', last_words: said });
});

test('a question is answered, and a plan is shown, without blocking, until it is dismissed', async () => {
  await codex.type('/plan');
  await codex.shows(/Plan mode/);
  const options = ['Red', 'Blue'].map((label) => ({ label, description: `Paint it ${label}` }));
  const questions = [{ id: 'colour', header: 'Colour', question: 'Which colour?', options }];
  const prompt = await ask({ tool: 'request_user_input', input: { questions } }, /1\. Red/);
  expect(prompt.request).toMatchObject({ questions: [{ text: 'Which colour?', choices: options }] });
  const [{ news }] = await Promise.all([
    codex.nextTurn(),
    agent.answer(prompt, { decision: 'allow', answers: [['Blue']] }),
  ]);
  expect(news).toContain('{"colour":{"answers":["Blue"]}}');

  await codex.type(order({ say: '<proposed_plan>\nPaint the door\n</proposed_plan>' }));
  await codex.shows(/Implement this plan/);
  expect((await agent.prompt()).request).toMatchObject({ kind: 'plan', after_turn: true });
  await agent.becomes({ state: 'idle', last_words: 'Paint the door\n' });
  await (await ownerOf(desk)).dismissNeed({ id: `prompt ${(await agent.prompt()).id}` });
  await restartHub(desk);
  await agent.becomes({ state: 'idle', last_words: 'Paint the door\n' });
  await agent.prompts(0);
  await Promise.all([codex.nextTurn(), codex.press('Enter')]);
});

test('a window outlives a restart of the daemon, and its being killed', async () => {
  await desk.run('codex', 'app-server', 'daemon', 'restart');
  await codex.shows(CONNECTED);
  await agent.becomes({ state: 'idle' });
  await use(codex, 'whoami');
  await agent.becomes({ state: 'idle', asked: 'Use whoami with {}' });

  process.kill(Number(await desk.run('pgrep', '--oldest', '--full', 'app-server --listen')), 'SIGKILL');
  await agent.becomes({ state: 'closed' });
  await desk.run('codex', 'app-server', 'daemon', 'start');
  await codex.shows(CONNECTED);
  await agent.becomes({ state: 'idle', asked: 'Use whoami with {}', outlook: { code: 'wakes' } });
});

test('a window outside the daemon is unknown, and its tokens are counted when it ends', async () => {
  const outside = await openCodex(desk, '--no-daemon');
  await outside.prompt('Good evening');
  const other = watchAgent(() => ownerOf(desk), 'shop-codex-2');
  await other.becomes({ presence: 'open', state: 'unknown' });
  await outside.quit();
  await other.becomes({ state: 'closed', tokens: { output: 1 } });
});

test('a window that is killed at a prompt, left or closed ends at once, a resume brings it back, and Belfry holds no thread', async () => {
  // Codex itself would take a minute.
  const ends = ({ becomes }: Watched): Promise<void> => becomes({ state: 'closed' }, 20_000);
  const resume = (): Promise<Window> => openTerminal(desk, 'codex', ['codex', 'resume', '--last']);
  const second = watchAgent(() => ownerOf(desk), 'shop-codex-2');
  let other = await openCodex(desk);
  await other.type(order(touch('h')));
  await second.prompt();
  await other.kill();
  await ends(second);
  await second.prompts(0);
  await restartHub(desk);
  await ends(second);

  other = await resume();
  await other.shows(DIALOG);
  const prompt = await second.prompt();
  await Promise.all([other.nextTurn(), second.answer(prompt, { decision: 'allow' })]);
  await other.close();
  other = await resume();
  await other.shows(CONNECTED);
  await other.prompt('Still there?');
  await second.becomes({ state: 'idle', asked: 'Still there?' });
  await other.quit();
  await ends(second);

  const last = await openCodex(desk);
  await last.prompt('Good night');
  await Promise.all([last.close(), codex.close()]);
  await ends(second);
  await agent.becomes({ state: 'closed' }, 90_000);
  const daemon = await connectDaemon(join(desk.home, '.codex'));
  await expect.poll(() => daemon.call('thread/loaded/list', {}), { timeout: 90_000 }).toEqual({ data: [] });
});
