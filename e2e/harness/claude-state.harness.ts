import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { SessionState } from '../../hub/contract/companion/activity.ts';
import { listPrompts } from '../companion/sessions.ts';
import { killHub, ownerOf, restartHub } from './support/app.ts';
import { belfry, connectedDesk, NOTICE, obligingAgent, order, seatOf } from './support/belfry.ts';
import type { Desk } from './support/desk.ts';
import type { ToolCall } from './support/model-apis.ts';
import { choose, supervise, type Supervised } from './support/supervised.ts';
import { openClaude } from './support/windows.ts';

const DIALOG = /Do you want to/;
const bash = (command: string, more = {}): string => order({ tool: 'Bash', input: { command, ...more } });

async function openAgent(desk: Desk): Promise<Supervised> {
  const agent = supervise(desk, 'shop-claude', await openClaude(desk, 'claude'));
  await agent.is('idle');
  return agent;
}

test('a turn, a wake, Esc, an error, a usage limit, /clear, background work and a closed terminal', async () => {
  const desk = await connectedDesk();
  const { window, is, lastTurn } = await openAgent(desk);

  const { said } = await window.prompt('Hello');
  await is('idle', { asked: 'Hello', last_words: said, unseen: true, context: { size: 1_000_000 } });
  await belfry(desk, '--as', 'script', 'post', '--to', 'shop-claude', '--title', 'News', 'Ping one');
  await expect
    .poll(lastTurn)
    .toMatchObject({ asked: expect.stringMatching(NOTICE), by_notice: true, outcome: 'finished' });

  await window.type(order('error'));
  await is('failed', {
    failure: { code: 'api_error', detail: expect.stringContaining('mock model failed') },
  });
  await window.type(order('limit'));
  await is('failed', { failure: { code: 'usage_limit' } });
  await window.type('/clear');
  await is('idle', { asked: null, last_words: null });

  await window.type('/model');
  await window.shows(/Select model/i);
  await is('idle');
  await choose(window, /Select model/i, 'Escape');

  await window.prompt(bash('sleep 4', { run_in_background: true }));
  await is('working', { last_words: expect.any(String) });
  await is('idle', { asked: expect.stringContaining('sleep 4') });

  await window.type(order('hang'));
  await is('working', { asked: order('hang') });
  await window.press('Escape');
  await is('idle', { unseen: false });
  expect(await lastTurn()).toMatchObject({ outcome: 'interrupted' });
  expect(await window.screen()).not.toMatch(/hook (failed|error|problem)/);
  await window.close();
  await is('closed');
});

test('a command, an edit, a question and a plan are answered by the Owner', async () => {
  const desk = await connectedDesk();
  const { window, prompted, answer } = await openAgent(desk);

  const touch = await prompted(bash('touch "${HOME}/allowed"'));
  expect(touch.request).toMatchObject({
    tool: 'Bash',
    command: 'touch "${HOME}/allowed"',
    folder: desk.project,
  });
  await window.shows(DIALOG);
  await answer(touch, {});
  expect(existsSync(join(desk.home, 'allowed'))).toBe(true);

  const denial = { decision: 'deny', reason: 'Not today' } as const;
  expect(await answer(await prompted(bash('touch denied')), denial)).toContain('Not today');
  expect(existsSync(join(desk.project, 'denied'))).toBe(false);

  const npm = await prompted(bash('npm test'));
  expect(npm.request).toMatchObject({ always: [{ rules: ['Bash(npm test *)'], scope: 'project' }] });
  await answer(npm, { always: 0 });
  expect(await readFile(join(desk.project, '.claude/settings.local.json'), 'utf8')).toContain(
    'Bash(npm test *)',
  );

  const file_path = join(desk.project, 'list.txt');
  await answer(await prompted(order({ tool: 'Write', input: { file_path, content: 'one\ntwo\n' } })), {});
  const edit = await prompted(
    order({ tool: 'Edit', input: { file_path, old_string: 'two', new_string: '$& 2' } }),
  );
  expect(edit.request).toMatchObject({
    file: file_path,
    diff: expect.stringContaining(' one\n-two\n+$& 2\n'),
    input: null,
  });
  await answer(edit, {});
  expect(await readFile(file_path, 'utf8')).toBe('one\n$& 2\n');

  const options = ['Tea', 'Coffee'].map((label) => ({ label, description: label }));
  const questions = [{ question: 'Which?', header: 'Drink', multiSelect: false, options }];
  const question = await prompted(order({ tool: 'AskUserQuestion', input: { questions } }), 'question');
  expect(await answer(question, { answers: [['Coffee']] })).toMatch(/Which\?.*Coffee/);

  const { news } = await window.prompt(order({ tool: 'EnterPlanMode', input: {} }));
  await desk.write(/\.claude\/plans\/[\w-]+\.md/.exec(news)?.[0] ?? 'no plan file', 'First the cart');
  const plan = await prompted(order({ tool: 'ExitPlanMode', input: {} }), 'plan');
  expect(plan.request).toEqual({ kind: 'plan', plan: 'First the cart' });
  expect(await answer(plan, {})).toMatch(/approved/i);

  const forged = await window.prompt(
    order({ server: 'belfry', tool: 'hook', input: { event: 'StopFailure' } }),
  );
  expect(forged.news).toContain('No such tool');
});

test('the terminal answers first, cancels, shows a subagent’s dialog, and is killed', async () => {
  const desk = await connectedDesk();
  const { window, prompts, is, prompted } = await openAgent(desk);

  const first = await prompted(bash('touch first; until test -e go; do sleep 0.1; done'));
  await choose(window, DIALOG, 'Enter');
  await is('working');
  const late = (await ownerOf(desk)).answerPrompt({ prompt: first.id, decision: 'deny' });
  await expect(late).rejects.toThrow('changed nothing');
  await desk.write('shop/go', '');
  await is('idle');

  await prompted(bash('touch cancelled'));
  await choose(window, DIALOG, 'Escape');
  await is('idle');
  expect(await prompts()).toEqual([]);

  const task = { description: 'Help', prompt: bash('touch helper') };
  expect(await prompted(order({ tool: 'Agent', input: task }))).toMatchObject({
    answerable: false,
    request: { command: 'touch helper' },
  });
  await choose(window, DIALOG, 'Enter');
  await is('idle');
  expect(existsSync(join(desk.project, 'helper'))).toBe(true);

  await prompted(bash('touch killed'));
  await window.kill();
  await is('closed');
  expect(await prompts()).toEqual([]);
});

test('each state outlasts a crash of the hub, and a prompt can still be answered', async () => {
  const desk = await connectedDesk();
  const { window, seat, prompts, is, prompted, answer } = await openAgent(desk);
  async function outlasts(state: SessionState): Promise<void> {
    await is(state);
    const { failure } = (await seat()) ?? {};
    await restartHub(desk);
    await is(state, { failure });
  }

  await outlasts('idle');
  await window.type(order('limit'));
  await outlasts('failed');
  const before = await prompted(bash('touch after'));
  await outlasts('blocked');
  await expect((await ownerOf(desk)).answerPrompt({ prompt: before.id, decision: 'allow' })).rejects.toThrow(
    'no longer open',
  );
  await answer((await prompts())[0], {});
  expect(existsSync(join(desk.project, 'after'))).toBe(true);
  await window.type(order('hang'));
  await outlasts('working');
  await window.close();
  await outlasts('closed');
});

test('with the hub hung or stopped, or Belfry deleted, a turn has its dialog and no error', async () => {
  const desk = await connectedDesk();
  let { window } = await openAgent(desk);
  async function goesOnAsUsual(file: string): Promise<void> {
    await window.type(bash(`touch ${file}`));
    await window.shows(DIALOG);
    expect(existsSync(join(desk.project, file))).toBe(false);
    await Promise.all([window.nextTurn(), choose(window, DIALOG, 'Enter')]);
    expect(existsSync(join(desk.project, file))).toBe(true);
    await window.type(order('error'));
    await window.shows(new RegExp(`${file}[^]*API Error`));
    expect(await window.screen()).not.toMatch(/hook (failed|error|problem)/);
  }

  const { pid } = JSON.parse(await readFile(join(desk.data, 'hub.json'), 'utf8'));
  process.kill(pid, 'SIGSTOP');
  await goesOnAsUsual('hung');
  await killHub(desk);
  await goesOnAsUsual('stopped');
  await window.close();
  await rm(desk.data, { recursive: true });
  window = await openClaude(desk, 'claude');
  await goesOnAsUsual('deleted');
});

test('of two dialogs, the one that the terminal answers goes and the other stays', async () => {
  const desk = await connectedDesk();
  const { window, prompts, is } = await openAgent(desk);
  const helper = (file: string): ToolCall => ({
    tool: 'Agent',
    input: { description: 'Help', prompt: bash(`touch ${file}`) },
  });
  const moves = [helper('two')];
  desk.model.script = (request) => obligingAgent(request) ?? moves.shift();
  await window.type(order(helper('one')));
  await expect.poll(prompts).toHaveLength(2);

  await window.shows(DIALOG);
  const [shown, other] = /^ touch one/m.test(await window.screen()) ? ['one', 'two'] : ['two', 'one'];
  await choose(window, new RegExp(`^ touch ${shown}`, 'm'), 'Enter');
  await expect.poll(prompts).toMatchObject([{ request: { command: `touch ${other}` } }]);
  await choose(window, DIALOG, 'Enter');
  await is('idle');
});

test('with a dialog queued behind it, a command’s card goes when it begins, and the Owner’s answer is confirmed', async () => {
  const desk = await connectedDesk();
  const { window, prompts, seat } = await openAgent(desk);
  const owner = await ownerOf(desk);
  const { agent_id = '' } = (await seat()) ?? {};
  const records = async (): Promise<string[]> =>
    (await owner.listAnswers({ agent_id })).answers.map(({ decision }) => decision);
  const moves: ToolCall[] = [
    { tool: 'Bash', input: { command: 'touch begun; until test -e go; do sleep 0.1; done' } },
    { tool: 'Bash', input: { command: 'touch second' } },
  ];
  const helped = Promise.withResolvers<void>();
  desk.model.script = async (request) => {
    const ordered = obligingAgent(request);
    if (!ordered) return moves.shift();
    if (/^Do .{9}Bash/m.test(request.news)) await helped.promise;
    return ordered;
  };
  await window.type(order({ tool: 'Agent', input: { description: 'Help', prompt: bash('touch helper') } }));
  await window.shows(DIALOG);
  helped.resolve();
  await expect.poll(prompts).toMatchObject([{ queued: true }, { queued: true }]);

  await choose(window, /^ touch begun/m, 'Enter');
  await expect.poll(prompts).toMatchObject([{ request: { command: 'touch helper' } }]);
  await desk.write('shop/go', '');
  await expect.poll(prompts).toHaveLength(2);
  await owner.answerPrompt({
    prompt: (await prompts()).find(({ answerable }) => answerable)?.id ?? '',
    decision: 'allow',
  });
  await expect.poll(records).toEqual(['allow']);
  await window.close();
});

test('a window in the background is followed and answered too', async () => {
  const desk = await connectedDesk();
  await belfry(desk, 'seats');
  await desk.run('claude', '--bg', '--permission-mode', 'manual', bash('touch behind'));
  const owner = await ownerOf(desk);
  await expect.poll(() => listPrompts({ owner })).toMatchObject([{ answerable: true }]);
  await owner.answerPrompt({ prompt: (await listPrompts({ owner }))[0]?.id ?? '', decision: 'allow' });
  await expect.poll(() => seatOf(desk, 'shop-claude')).toMatchObject({ state: 'idle' });
  expect(existsSync(join(desk.project, 'behind'))).toBe(true);
});

test('a run with no terminal is refused its tool as without Belfry, and its hook is not held', async () => {
  const desk = await connectedDesk();
  await belfry(desk, 'seats');
  await desk.run('claude', '--permission-mode', 'manual', '-p', bash('touch never'));
  expect(existsSync(join(desk.project, 'never'))).toBe(false);
  const [asked, told] = desk.model.requests.map(({ at }) => at);
  // A held hook is let go after 2 seconds.
  expect((told ?? NaN) - (asked ?? NaN)).toBeLessThan(2000);
  await expect.poll(() => seatOf(desk, 'shop-claude')).toMatchObject({ state: 'closed' });
});
