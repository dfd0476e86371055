import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findHub } from '../../hub/client/local.ts';
import { listPrompts } from '../companion/sessions.ts';
import { openReportingClaude } from './claude-window.ts';
import { eventually, openDesk } from './desk.ts';

async function openAgent(status: string | null = 'idle') {
  const desk = openDesk();
  const window = await openReportingClaude(desk, status);
  const is = (state: string, more = {}) =>
    eventually(() => desk.seat('shop-claude')).toMatchObject({ state, ...more });
  await is(status === 'busy' ? 'working' : status === 'idle' ? 'idle' : 'unknown');
  const prompts = async () => listPrompts({ owner: await desk.owner() });
  const answer = async ({ id }, given = {}) =>
    (await desk.owner()).answerPrompt({ prompt: id, decision: 'allow', ...given });
  const turns = async () =>
    (await (await desk.owner()).listTurns({ agent_id: (await desk.seat('shop-claude'))!.agent_id })).turns;
  return { desk, window, is, prompts, answer, turns };
}

test('the state follows the window through a turn, background work, Esc, a limit, /clear and kill -9', async () => {
  const { window, is, turns } = await openAgent();
  window.setStatus('busy');
  await is('working');
  window.setStatus('idle');
  await is('idle', { unseen: true });
  // Both come after the turn, and in the wrong order.
  await window.tell('Stop', { prompt_id: 'one', last_assistant_message: 'Done.' });
  await window.tell('UserPromptSubmit', { prompt_id: 'one', prompt: 'Fix it' });
  await is('idle', { asked: 'Fix it', last_words: 'Done.' });

  window.setStatus('shell');
  await is('working');
  await window.callHook({ event: 'Interrupt' });
  window.setStatus('idle');
  await is('idle', { unseen: false });

  window.setStatus('busy');
  await is('working');
  await window.callHook({ event: 'StopFailure', error: 'rate_limit', message: 'Until 5pm' });
  window.setStatus('idle');
  await is('failed', { failure: { code: 'usage_limit', detail: 'Until 5pm' } });
  expect((await turns()).map(({ outcome }) => outcome)).toEqual(['failed', 'interrupted', 'finished']);

  await window.clear();
  await is('idle');
  window.setStatus('busy');
  await window.tell('Stop', {
    session_id: window.conversation,
    last_assistant_message: 'Of the old conversation',
  });
  await is('working', { asked: null, last_words: null });

  process.kill(window.pid, 'SIGKILL');
  await is('closed');
  await window.tell('Stop');
  await is('closed');
});

test('each kind of prompt is shown whole, and its answer goes back as Claude Code takes it', async () => {
  const { desk, window, answer } = await openAgent('busy');
  async function round(tool: string, input: object, given: object, more?: object) {
    const asked = await window.ask(tool, input, more);
    await answer(asked, given);
    window.setStatus('busy');
    return [asked.request, await asked.decision];
  }

  const rule = {
    type: 'addRules',
    behavior: 'allow',
    destination: 'localSettings',
    rules: [{ toolName: 'Bash', ruleContent: 'npm *' }],
  };
  const suggestions = [{ type: 'setMode', mode: 'bypassPermissions', destination: 'session' }, rule];
  const command = `npm test ${'x'.repeat(300_000)}\u202e`;
  expect(
    await round('Bash', { command, dangerouslyDisableSandbox: true }, { always: 0 }, { suggestions }),
  ).toMatchObject([
    {
      command,
      folder: desk.shop,
      input: expect.stringContaining('dangerouslyDisableSandbox'),
      always: [{ rules: ['Bash(npm *)'], scope: 'project' }],
    },
    { behavior: 'allow', updatedPermissions: [rule] },
  ]);

  const file_path = join(desk.shop, 'list');
  writeFileSync(file_path, 'a\nb\n');
  expect(
    await round('Write', { file_path, content: 'a\n' }, { decision: 'deny', reason: 'Keep b' }),
  ).toMatchObject([
    { file: file_path, diff: expect.stringContaining(' a\n-b\n'), input: null },
    { behavior: 'deny', message: expect.stringContaining('Keep b') },
  ]);
  expect(await round('Edit', { file_path, old_string: 'absent', new_string: 'c' }, {})).toMatchObject([
    { diff: null, input: expect.stringContaining('absent') },
    { behavior: 'allow' },
  ]);

  const questions = [{ question: 'Which?', multiSelect: true, options: [{ label: 'A' }, { label: 'B' }] }];
  expect(await round('AskUserQuestion', { questions }, { answers: [['A', 'B']] })).toMatchObject([
    { questions: [{ text: 'Which?', multiple: true }] },
    { updatedInput: { questions, answers: { 'Which?': 'A, B' } } },
  ]);
  expect(await round('ExitPlanMode', { plan: 'Go' }, {})).toEqual([
    { kind: 'plan', plan: 'Go' },
    { behavior: 'allow', updatedInput: {} },
  ]);
});

test('a prompt goes when the terminal answers or cancels it, also from a queue of dialogs', async () => {
  const { desk, window, is, prompts, answer } = await openAgent('busy');
  const cancelled = await window.ask('Bash', { command: 'one' });
  cancelled.cancel();
  window.setStatus('busy');
  await is('working');

  const transcript = join(desk.home, 'transcript.jsonl');
  const first = await window.ask('Read', { file_path: '/a' }, { transcript });
  const second = await window.ask('Read', { file_path: '/b' }, { transcript });
  const blocks = [
    { type: 'tool_use', id: 'a', name: 'Read', input: { file_path: '/a' } },
    { type: 'tool_result', tool_use_id: 'a' },
  ];
  writeFileSync(
    transcript,
    blocks
      .map((block) => `${JSON.stringify({ timestamp: new Date(), message: { content: [block] } })}\n`)
      .join(''),
  );
  expect(await first.decision).toBeNull();
  await eventually(prompts).toMatchObject([{ id: second.id }]);

  window.setStatus('busy');
  await is('working');
  await expect(answer(second)).rejects.toThrow('changed nothing');
  expect(await second.decision).toBeNull();
});

test('a queued dialog goes as soon as its command has begun', async () => {
  const { desk, window, prompts } = await openAgent('busy');
  const [transcript, input] = [join(desk.home, 'transcript.jsonl'), { command: 'make' }];
  const started = () =>
    `${JSON.stringify({ type: 'call-started', timestamp: new Date(), name: 'Bash', input })}\n`;
  writeFileSync(transcript, started());
  const first = await window.ask('Bash', input, { transcript });
  await window.ask('Bash', { command: 'ls' }, { transcript, agent: 'a1' });
  expect(await prompts()).toMatchObject([{ queued: true }, { queued: true }]);
  writeFileSync(transcript, started());
  expect(await first.decision).toBeNull();
  await eventually(prompts).toMatchObject([{ queued: false, request: { command: 'ls' } }]);
});

test('an answer to a queued dialog is only sent, until the tool says whose answer it took', async () => {
  const { desk, window } = await openAgent('busy');
  const [owner, transcript] = [await desk.owner(), join(desk.home, 'transcript.jsonl')];
  const calls = [
    { id: 'a', given: 'allow', source: 'user_temporary', recorded: 'late' },
    { id: 'b', given: 'allow', source: 'hook', recorded: 'allow' },
    { id: 'c', given: 'allow', recorded: 'sent' },
    { id: 'd', given: 'deny', recorded: 'late' },
  ] as const;
  const asked = [];
  for (const { id } of calls) asked.push(await window.ask('Read', { file_path: `/${id}` }, { transcript }));
  await window.ask('Read', { file_path: '/last' }, { transcript });
  expect((await desk.run(['needs'])).stdout).toContain(
    'If you have answered this one there, that answer stands',
  );
  expect((await desk.run(['answer', `prompt ${asked[0].id}`, 'allow'])).stdout).toMatch(
    /^Sent\. It counts unless/,
  );
  for (const [index, { given }] of [...calls.entries()].slice(1))
    await owner.answerPrompt({ prompt: asked[index].id, decision: given });
  const { agent_id = '' } = (await desk.seat('shop-claude')) ?? {};
  const records = async () =>
    (await owner.listAnswers({ agent_id })).answers.map(({ decision }) => decision).toReversed();
  expect(await records()).toEqual(calls.map(() => 'sent'));

  const lines = calls.map(({ id, ...call }) => {
    const content = [
      { type: 'tool_use', id, name: 'Read', input: { file_path: `/${id}` } },
      { type: 'tool_result', tool_use_id: id },
    ];
    return `${JSON.stringify({ timestamp: new Date(), message: { content }, permissionDecision: call })}\n`;
  });
  writeFileSync(transcript, lines.join(''));
  await eventually(records).toEqual(calls.map(({ recorded }) => recorded));
});

test('a subagent’s dialog, one too large, and one that no hook told of say where to go', async () => {
  const { desk, window, is, prompts, answer } = await openAgent('busy');
  const helpers = await window.ask('Bash', { command: 'ls' }, { agent: 'a1' });
  expect(await helpers.decision).toBeNull();
  await expect(answer(helpers)).rejects.toThrow(`Claude Code window, in ${desk.shop}`);
  window.setStatus('busy');
  await is('working');

  window.setStatus('waiting', 'sandbox request');
  await eventually(prompts).toMatchObject([{ answerable: false, request: { text: 'sandbox request' } }]);
  const held = window.callHook({
    event: 'PermissionRequest',
    tool: 'Bash',
    input: { command: 'x'.repeat(2_200_000) },
  });
  await eventually(prompts).toMatchObject([
    { answerable: false, request: { text: expect.stringContaining('too large') } },
  ]);
  window.setStatus('idle');
  expect(await held).toBe('');
});

test('a hung hub delays no hook, and a new one is told the state and the prompt', async () => {
  const { desk, window, is, prompts, answer } = await openAgent('busy');
  await window.tell('UserPromptSubmit', { prompt_id: 'one', prompt: 'List it' });
  const asked = await window.ask('Bash', { command: 'ls' });
  process.kill((await findHub(desk.data))!.pid, 'SIGKILL');
  await desk.json('seats');
  await is('blocked', { state_since: asked.opened_at, asked: 'List it' });
  await expect(answer(asked)).rejects.toThrow('no longer open');
  await answer((await prompts())[0], { decision: 'deny' });
  expect(await asked.decision).toMatchObject({ behavior: 'deny' });

  const { pid } = (await findHub(desk.data))!;
  process.kill(pid, 'SIGSTOP');
  const output = await window
    .callHook({ event: 'StopFailure', error: 'server_error' })
    .finally(() => process.kill(pid, 'SIGKILL'));
  expect(output).toBe('');
  window.setStatus('idle');
  await desk.json('seats');
  await is('failed', { failure: { code: 'api_error' } });
});

test.each([null, 'a-later-status'])(
  'with the status %s, nothing is claimed and no hook waits',
  async (status) => {
    const { window, is } = await openAgent(status);
    expect(
      await window.callHook({ event: 'PermissionRequest', tool: 'Bash', input: { command: 'ls' } }),
    ).toBe('');
    await window.tell('UserPromptSubmit', { prompt_id: 'one', prompt: 'Fix it' });
    await is('unknown', { asked: 'Fix it' });
  },
);

test('a model is not offered the hooks’ tool, and cannot call it', async () => {
  const { window, is } = await openAgent('busy');
  expect((await window.client.listTools()).tools.map(({ name }) => name)).not.toContain('hook');
  const call = {
    name: 'hook',
    arguments: { event: 'StopFailure' },
    _meta: { 'claudecode/toolUseId': 'toolu_1' },
  };
  expect(await window.client.callTool(call)).toMatchObject({ isError: true });
  await is('working');
});

test('doctor names an agent that is blocked, has failed or does not report, and no tool shows a prompt', async () => {
  const { desk, window, is } = await openAgent('busy');
  const silent = await openReportingClaude(desk, null);
  await window.ask('Bash', { command: 'deploy --secretly' });
  const { stdout } = await desk.run(['doctor'], { env: { CLAUDECODE: '1' } });
  expect(stdout).toMatch(
    /problem +@shop-claude: has been blocked on a prompt[^]*note +@shop-claude-2: does not report/,
  );
  const told = [stdout, await silent.use('who'), await window.use('whoami'), await window.use('inbox')];
  expect(told.join()).not.toContain('secretly');

  await window.callHook({ event: 'StopFailure', error: 'rate_limit' });
  await is('failed');
  expect((await desk.run(['doctor'])).stdout).toContain('@shop-claude: failed on a usage limit');
});
