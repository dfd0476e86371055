import { expect, test } from 'vitest';
import { optionsOf } from '../../hub/cli/need-answers.ts';
import { showNeed } from '../../hub/cli/need-views.ts';
import { findHub } from '../../hub/client/local.ts';
import type { Need } from '../../hub/contract/companion/attention.ts';
import { newId } from '../../hub/contract/ids.ts';
import { openDesk } from './desk.ts';

const place = { title: 'The cart', thread: newId('th') };
const task = { id: 7, space: 'shop', title: 'Fix it', kind: 'result', depends_on: [], version: 1 };
const work = { task, abandoned: [] };
const commit = { sha: 'abc', branch: 'main' };
const unread = (seat: object) => ({ seat: { handle: 'ann', ...seat }, oldest: place });

/** For each kind: the fields that a terminal reads, some of what it says of them, and the answers that it offers. */
const CARDS: Record<Need['kind'], [fields: object, says: string, answers: string]> = {
  mail: [
    { ...place, body: 'Red?', attachments: [], later: [], question: { open: true, choices: ['Yes'] } },
    '> Red?\n1. "Yes"',
    'ANSWER | dismiss',
  ],
  prompt: [
    { prompt: { answerable: true, request: { kind: 'plan', plan: 'Paint it' } } },
    'Plan:\n> Paint it',
    'allow | deny [REASON]',
  ],
  agent_failed: [{ handle: 'ann', failure: { detail: 'No model' } }, '> No model', 'dismiss'],
  start_failed: [
    { start: { task: 7, problem: 'No trust' } },
    'task 7.\n> No trust',
    'retry [PROMPT] | dismiss',
  ],
  stuck: [unread({ outlook: { code: 'unanswered' } }), 'is in "The cart"', 'wake | dismiss'],
  overdue: [unread({ resumable: true }), 'belfry seat ann', 'resume | dismiss'],
  loop_guard: [place, `belfry --me read ${place.thread}`, 'continue | stop | dismiss'],
  deadlock: [{ threads: [place] }, `"The cart" ${place.thread}`, 'dismiss'],
  stranger: [{ member: {} }, 'see its channels', 'yes | no | dismiss'],
  registration: [{ member: {} }, 'only once you approve', 'approve | decline | dismiss'],
  activation: [{ activation: { local: false } }, 'from another computer', 'approve | decline | dismiss'],
  token_budget: [{ project: 'shop', budget: 2e6, used: 2e6 }, '', 'raise [3M] | dismiss'],
  restored: [{ switched_off: 1 }, 'belfry key enable NAME', 'dismiss'],
  setup_outdated: [{ harnesses: [{ name: 'Codex' }] }, 'windows of Codex', 'dismiss'],
  alert_failed: [{ problem: 'Refused' }, '> Refused', 'dismiss'],
  link_lost: [{ channel_name: 'far' }, 'history of "far"', 'dismiss'],
  notice: [{ notice: { address: 'a@example.com', reason: 'Full' } }, 'reason given: "Full"', 'dismiss'],
  ticket: [
    {
      ticket: {
        member: 'ann',
        status: 'pending',
        method: 'PUT',
        origin: 'https://example.com',
        path: '/a',
        headers: {},
      },
    },
    '@ann asks for PUT https://example.com/a',
    'allow | deny | dismiss',
  ],
  proposal: [{ channel_name: 'shop', proposal: { name: 'docs' } }, 'docs', 'accept | decline | dismiss'],
  space: [{ space: { name: 'Shop', purpose: 'Sell' } }, 'could read it', 'approve | archive | dismiss'],
  invitation: [{ invitation: { channel_name: 'far', role: 'writer' } }, 'as writer', 'join | dismiss'],
  snapshot_failed: [{ problem: 'Disk full' }, '> Disk full', 'dismiss'],
  review: [
    { ...work, commit, task: { ...task, result: { summary: 'Mended' } } },
    '> Mended',
    'accept [NOTES] | reject NOTES | land | dismiss',
  ],
  land: [
    { ...work, commit, landing: { branch: 'main', problem: { code: 'conflict' } } },
    'conflict with what is now on main',
    'land | dismiss',
  ],
  offer: [work, 'Task 7 in shop', 'accept | decline | dismiss'],
  suggestion: [work, 'belfry --me tasks 7', 'dismiss'],
  silent_claim: [work, 'Fix it', 'release | dismiss'],
  expired_claim: [work, 'Fix it', 'dismiss'],
  abandoned_blocker: [
    { task, abandoned: [{ task: 6, reason: 'Not needed' }] },
    'waits for task 6',
    'continue | dismiss',
  ],
  task_news: [{ ...work, note: 'Well done' }, '> Well done', 'dismiss'],
  empty_repository: [work, 'belfry repository seed shop', 'dismiss'],
};

const cards = Object.entries(CARDS).map(([kind, [fields, says, answers]]) => {
  const common = { id: kind, kind, summary: 'A summary', since: new Date().toISOString(), waiting: [] };
  return { kind, says, answers, need: { ...common, ...fields } as Need };
});

test.each(cards)(
  '`belfry needs` says what a $kind card is, and how to settle it',
  ({ need, says, answers }) => {
    const text = showNeed(need).replace(/^ +/gm, '');
    expect(text).toContain(says);
    expect(text.split('\n').at(-1)).toBe(`belfry answer ${text.split(' ')[0]} ${answers}`);
  },
);

test('every other command that a card or its answer names is one that `belfry` takes', async () => {
  const desk = openDesk();
  await desk.json('--me', 'whoami');
  const texts = cards.flatMap(({ need }) => [
    showNeed(need),
    ...Object.values(optionsOf(need)).map(({ done }) => done),
  ]);
  const commands = new Set(texts.join('\n').match(/(?<=belfry )(?!answer )[^"\n]+/g));
  expect(commands).toContain('key enable NAME');
  const typed: Record<string, string[]> = {
    THREAD: [place.thread],
    INVITE_URL: [`${(await findHub(desk.data))!.url}/i/none`],
    setup: ['setup', '--dry-run'],
  };
  const run = (command: string) =>
    desk.run(['--json', ...command.split(' ').flatMap((word) => typed[word] ?? word)]);
  const WRONG = /"code":"(USAGE|NO_SEAT)"/;
  for (const command of ['tasks 7', 'key nope', 'backup --nope'])
    expect((await run(command)).stdout).toMatch(WRONG);

  // What a command names is not on this hub, so the hub may refuse it. The command line must not.
  for (const command of commands) {
    const { stdout, stderr } = await run(command);
    expect.soft(stdout, `belfry ${command}: ${stderr}`).not.toMatch(WRONG);
  }
});
