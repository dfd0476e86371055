import { expect, test } from 'vitest';
import type { NewPrompt, PromptAnswer } from '../../hub/contract/companion/prompts.ts';
import { eventually, openDesk, threadIn, type Desk, type Outcome } from './desk.ts';

interface Listed {
  id: string;
  kind: string;
}

const window = { harness: 'claude-code', key: 'one' };

async function firstNeed(desk: Desk, kind: string): Promise<Listed> {
  return (await desk.json<Listed[]>('needs')).find((need) => need.kind === kind) as Listed;
}

/** Has a window show a prompt, and returns its id and what the window is given. */
async function ask(
  desk: Desk,
  request: NewPrompt,
  answerable = true,
): Promise<{ id: string; answer: Promise<PromptAnswer | null> }> {
  const owner = await desk.owner();
  const answer = owner.holdPrompt({ folder: desk.shop, window, request, answerable }).then(
    (held) => held.answer,
    () => null,
  );
  await eventually(async () => (await owner.listNeeds()).needs.length).toBe(1);
  return { id: (await firstNeed(desk, 'prompt')).id, answer };
}

test('a plain command says what to type, and the Owner’s commands refuse an agent’s shell', async () => {
  const desk = openDesk();
  expect(await desk.run(['tasks'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/belfry --me tasks\n.*--as NAME tasks\n.*belfry needs/),
  });
  for (const args of [['--me', 'inbox'], ['--me', 'tasks'], ['needs'], ['answer', 'abc', 'allow']]) {
    const { exitCode, stderr } = await desk.run(args, { env: { CODEX_THREAD_ID: 'one' } });
    expect({ args, exitCode, stderr }).toEqual({
      args,
      exitCode: 1,
      stderr: expect.stringContaining('agent’s shell'),
    });
  }
  expect((await desk.run(['--me', '--as', 'ci', 'who'])).stderr).toContain('cannot be given with --as');
});

test('with --me the Owner posts, reads, waits and acks as themselves', async () => {
  const desk = openDesk();
  const me = async (...args: string[]): Promise<string> => (await desk.run(['--me', ...args])).stdout;
  await desk.json('--as', 'ci', 'whoami');
  expect(await desk.json('--me', 'whoami')).toMatchObject({ kind: 'human', project: 'shop' });
  expect(await me('who')).toContain('@ci');

  const posted = await me('post', '--title', 'Build', '--to', 'ci', 'Please build.');
  expect(posted).toContain('("shop")');
  expect((await desk.run(['--as', 'ci', 'inbox'])).stdout).toMatch(/\(your user\).*\n> Please build/);
  expect((await desk.run(['--me', 'wait', '--timeout', '0'])).exitCode).toBe(4);

  const waiting = me('wait');
  await desk.json('--as', 'ci', 'reply', threadIn(posted), '--to', 'human', 'Built \x1b[2J.');
  expect(await waiting).toContain('> Built \\u001b[2J.');
  expect((await desk.run(['needs'])).stdout).toMatch(/^Nothing needs you\.\s+There is news.*needs --news$/);
  expect(await desk.json('needs', '--news')).toMatchObject([{ kind: 'mail' }]);
  expect(await me('ack')).toBe('Cleared 1 message.');
  expect(await me('inbox')).toBe('No new mail.');
  expect(await me('reply', threadIn(posted), 'Thanks.')).toContain('Posted');
  expect(await me('read', threadIn(posted))).toContain('> Thanks.');
  expect(await me('search', 'thanks')).toContain(threadIn(posted));
});

test('with --me the Owner works the board of the folder’s project, and decides only on what they read', async () => {
  const desk = openDesk();
  const { id } = await desk.json<{ id: number }>('--me', 'task', 'add', '--title', 'Fix the cart');
  const submit = (summary: string) =>
    desk.json('--as', 'ci', 'task', 'submit', `${id}`, '--proof', 'ran it', summary);
  await desk.json('--as', 'ci', 'task', 'claim');
  await submit('First try.');
  expect((await desk.run(['--me', 'tasks', `${id}`], { cwd: desk.home })).stdout).toMatch(/^Project shop:/);
  expect((await desk.run(['--me', 'tasks'], { cwd: desk.home })).stderr).toContain(
    'This folder is in no project',
  );
  expect((await desk.run(['--me', 'tasks', '99'])).stderr).toContain('No such task');

  const first = await firstNeed(desk, 'review');
  expect((await desk.run(['answer', first.id, 'reject'])).stderr).toContain('needs notes');
  await desk.json('answer', first.id, 'reject', 'Add a test.');
  await desk.json('--as', 'ci', 'tasks', `${id}`);
  await submit('Second try.');
  expect((await desk.run(['answer', first.id, 'accept'])).exitCode).toBe(1);
  expect((await desk.run(['--me', 'task', 'review', `${id}`, 'accept'])).stderr).toContain('has changed');
  await desk.json('answer', (await firstNeed(desk, 'review')).id, 'Accept');
  expect(await desk.json('--me', 'tasks', `${id}`)).toMatchObject({ status: 'done' });
});

test('a question is answered by its choice’s number, as it was listed and only once', async () => {
  const desk = openDesk();
  const asked = ['post', '--title', 'Ship?', '--to', 'human', '--choice', 'Yes', '--choice', 'No', 'Well?'];
  const thread = threadIn((await desk.run(['--as', 'ci', ...asked])).stdout);
  const early = await firstNeed(desk, 'mail');
  expect(early.id).toMatch(/^[a-z\d]{6}$/);
  await desk.json('--as', 'qa', 'reply', thread, 'The tests fail.');
  expect((await desk.run(['answer', early.id, '1'])).stderr).toContain('has changed');

  const { id } = await firstNeed(desk, 'mail');
  expect((await desk.run(['answer', ` ${id.toUpperCase()}`, '2'])).stdout).toBe('Answered: "No"');
  expect((await desk.run(['--as', 'ci', 'inbox'])).stdout).toMatch(/answering.*\n> No/);
  expect(await desk.run(['answer', id, '1'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('answered already'),
  });
});

test('a prompt is shown whole and as text, and takes allow, always, deny with a reason, or choices', async () => {
  const desk = openDesk();
  await desk.json('seats');
  const command = `echo ${'long '.repeat(500)}\x1b[2K\r\u202e\nrm -rf build`;
  const always = [{ rules: ['Bash(echo:*)'], scope: 'project' as const }];
  const permission = { kind: 'permission', tool: 'Bash', command, always } as const;

  const first = await ask(desk, permission);
  const { stdout } = await desk.run(['needs']);
  expect(stdout).toContain(`${'long '.repeat(500)}<U+001B>[2K<U+000D><U+202E>\n    > rm -rf build`);
  expect(stdout).toContain(`> Bash(echo:*)\n    belfry answer ${first.id} allow | always | deny [REASON]`);
  expect(await desk.json('seats')).toMatchObject([{ handle: 'shop-claude', state: 'blocked', task: null }]);
  expect((await desk.run(['answer', first.id, 'allow', 'only the echo'])).exitCode).toBe(2);
  await desk.json('answer', first.id, 'Deny: not that folder');
  expect(await first.answer).toEqual({ decision: 'deny', reason: 'not that folder' });

  const second = await ask(desk, permission);
  expect((await desk.run(['answer', first.id, 'allow'])).stderr).toContain('answered already');
  await desk.json('answer', second.id, 'always');
  expect(await second.answer).toEqual({ decision: 'allow', always: 0 });

  const choices = [{ label: 'Red' }, { label: 'Blue' }];
  const questions = [
    { text: 'Which?', choices, multiple: true },
    { text: 'And?', choices },
  ];
  const third = await ask(desk, { kind: 'question', questions });
  await desk.json('answer', third.id, '1, blue', 'Green, please');
  expect((await third.answer)?.answers).toEqual([['Red', 'Blue'], ['Green, please']]);

  const fourth = await ask(desk, permission, false);
  expect((await desk.run(['answer', fourth.id, 'allow'])).stderr).toContain(
    `Go to Claude Code in ${desk.shop}`,
  );
});

test('an agent that has failed is a need until it works again, and `seats` folds closed ones away', async () => {
  const desk = openDesk();
  await desk.json('seats');
  const owner = await desk.owner();
  const source = { folder: desk.shop, window };
  await owner.reportActivity({ ...source, report: { state: 'failed', failure: { code: 'usage_limit' } } });
  expect((await desk.run(['needs'])).stdout).toContain('@shop-claude has reached a usage limit');
  await owner.reportActivity({ ...source, report: { state: 'working', asked: 'Go on' } });
  expect(await desk.json('needs')).toEqual([]);
  expect((await desk.run(['seats'])).stdout).toMatch(/working for .*\n +asked "Go on"/);
  await desk.json('seat', 'shop-claude', '--command', 'exit 0');
  expect((await desk.run(['pause', 'shop-claude'])).stdout).toContain('you have paused it');
  const { stdout } = await desk.run(['--me', 'post', '--title', 'Wait', '--to', 'shop-claude', 'Wait']);
  expect(stdout).toContain('you have paused it');
  await owner.leaveSeat({ window });
  expect((await desk.run(['seats'])).stdout).toBe('1 closed, which "belfry seats --all" shows.');
});

test('with --me the Owner saves a Resource, lists connections, invites and joins', async () => {
  const desk = openDesk();
  await desk.run(['--me', 'resource', 'Plan', '--file', '-'], { input: 'Ship it.\n' });
  expect((await desk.run(['--as', 'ci', 'resource', 'Plan'])).stdout).toContain('Ship it.');
  expect((await desk.run(['--me', 'call'])).stdout).toContain('no connections');

  const owner = await desk.owner();
  const { channel_id } = await owner.createChannel({ name: 'design' });
  const linkIn = ({ stdout, stderr }: Outcome): string => /http\S+/.exec(stdout)?.[0] ?? stderr;
  const link = linkIn(await desk.run(['--me', 'invite', '--channel', 'design']));
  expect(await desk.json('--as', 'ci', 'join', link)).toMatchObject({ channel_id });
  expect(
    await desk.json('--me', 'join', linkIn(await desk.run(['--me', 'invite', '--channel', 'design']))),
  ).toMatchObject({ channel_id });
});
