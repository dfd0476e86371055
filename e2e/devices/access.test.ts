import { expect } from 'vitest';
import { DEVICE_ACCESS } from '../../hub/contract/companion/device-access.ts';
import { PATH_PARAMETER, type Operation } from '../../hub/contract/operation.ts';
import { operations } from '../../hub/contract/operations.ts';
import { v0Operations } from '../../hub/contract/v0/operations.ts';
import { outcome, refusal, test } from '../api/support.ts';
import { openSession } from '../companion/sessions.ts';
import { openShop } from '../landing/shop.ts';
import { setRules } from './rules.ts';
import { BOTH_OFF, BOTH_ON, overTls, pairPhone, phoneClient } from './support.ts';

const EVERY_OPERATION: [string, Operation][] = [
  ...Object.entries<Operation>(operations),
  ...Object.entries<Operation>(v0Operations).map(([name, each]): [string, Operation] => [`v0.${name}`, each]),
];

const names = (list: string) => list.split(/\s+/);

// Written apart from the hub's own table, so that opening an operation that changes anything takes two decisions.
const WITH_NO_TOKEN = names('identifyHub claimPairing awaitPairing');
const WRITES =
  names(`claimPairing awaitPairing endSession previewMail reportPresence openThread reply respond uploadAttachment
  changeThread markThread markAllRead setAttention putAway dismissNeed restoreNeed markSeen stopThread releaseThread answerPrompt giveVerdict
  v0.createTask v0.updateTask v0.openTask v0.assignTask v0.claimTask v0.acceptAssignment v0.declineAssignment v0.releaseTask
  v0.closeTask v0.requestChanges v0.submitResult v0.requestReview v0.overrideReview`);
const WITH_PROMPTS = names('v0.approveTicket v0.declineTicket');
const WITH_STARTS = names(
  'startAgent resumeAgent stopAgent wakeSeat pauseWakes landTask cancelLanding v0.publishChange',
);
const NEVER_READ =
  /key|invit|activation|backup|snapshot|link|webhook|connection|team|sharing|device|pairing|switched|export$|alerts$/i;

/** The operations that get past the listener's own check. Their input is empty, and their ids name nothing. */
async function admitted(origin: string, token?: string): Promise<[string, Operation][]> {
  const passed: [string, Operation][] = [];
  // It unpairs the phone.
  const inOrder = EVERY_OPERATION.toSorted(
    ([one], [other]) => +(one === 'endSession') - +(other === 'endSession'),
  );
  for (const [name, operation] of inOrder) {
    const { status, bytes } = await overTls({
      method: operation.method,
      url: new URL(operation.path.replace(PATH_PARAMETER, '999'), origin),
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
    expect(status, name).toBeLessThan(500);
    const isRefused =
      status === 401 ||
      (status === 403 && /phone (cannot|was paired without)/.test(new TextDecoder().decode(bytes)));
    if (!isRefused) passed.push([name, operation]);
  }
  return passed;
}

const sortedNames = (all: [string, Operation][]) => all.map(([name]) => name).toSorted();

test.for([
  [false, false],
  [true, false],
  [false, true],
  [true, true],
])(
  'every operation, with prompts %s and starting %s',
  async ([answers_prompts, starts_and_lands], { hub }) => {
    const { url, token } = await pairPhone(hub, { answers_prompts, starts_and_lands });
    const passed = await admitted(url, token);
    const [reads, writes] = [true, false].map((isRead) =>
      passed.filter(([, { method }]) => (method === 'GET') === isRead),
    );
    expect(sortedNames(writes)).toEqual(
      [
        ...WRITES,
        ...(answers_prompts ? WITH_PROMPTS : []),
        ...(starts_and_lands ? WITH_STARTS : []),
      ].toSorted(),
    );
    expect(sortedNames(reads)).toEqual(
      sortedNames(EVERY_OPERATION.filter(([name, { method }]) => method === 'GET' && name in DEVICE_ACCESS)),
    );
    expect(reads.filter(([, { path }]) => NEVER_READ.test(path))).toEqual([]);
  },
);

test('with no token only pairing is served, and with any other token than a phone’s nothing', async ({
  hub,
}) => {
  const { url } = await pairPhone(hub);
  expect(sortedNames(await admitted(url))).toEqual(WITH_NO_TOKEN.toSorted());
  expect(await admitted(url, hub.token)).toEqual([]);
  expect(await outcome(phoneClient(url, (await hub.agent('ada')).token).getMe())).toBe('UNAUTHENTICATED');
});

test('a phone gets no git, page or /mcp, and its token works on no other listener', async ({ hub }) => {
  const { url, token } = await pairPhone(hub);
  const headers = { authorization: `Bearer ${token}` };
  for (const route of [
    'POST /mcp',
    'GET /git/shop.git/info/refs?service=git-upload-pack',
    'POST /git/shop.git/git-receive-pack',
    'GET /docs',
    'GET /join.md',
    'GET /v0/openapi.json',
    'GET /s/shop',
  ]) {
    const [method, path] = route.split(' ');
    expect((await overTls({ method, url: new URL(path, url), headers })).status, route).toBe(404);
  }
  const shared = await hub.owner.startSharing({ address: '127.0.0.1', port: 0 });
  for (const origin of [hub.url, shared.url]) {
    expect((await fetch(`${origin}/v1/me`, { headers })).status).toBe(401);
    expect((await fetch(`${origin}/mcp`, { method: 'POST', headers })).status).toBe(401);
    expect((await fetch(`${origin}/companion/pairing-claims`, { method: 'POST' })).status).toBe(404);
  }
});

test('without the switch a phone answers questions, and no permission or plan by any route', async ({
  hub,
}) => {
  const { client } = await pairPhone(hub, { ...BOTH_ON, answers_prompts: false });
  const agent = await openSession(hub);
  for (const request of [undefined, { kind: 'plan', plan: 'Delete it all.' }] as const) {
    const { id: prompt, answer, withdraw } = await agent.ask(request);
    for (const decision of ['allow', 'deny'] as const)
      expect(await outcome(client.answerPrompt({ prompt, decision }))).toBe('NOT_FOR_DEVICE');
    const need = (await client.listNeeds()).needs.find(
      (each) => each.kind === 'prompt' && each.prompt.id === prompt,
    );
    await client.dismissNeed({ id: need!.id });
    withdraw();
    expect(await answer).toBeNull();
  }
  const question = await agent.ask({ kind: 'question', questions: [{ text: 'Which?', choices: [] }] });
  await client.answerPrompt({ prompt: question.id, decision: 'allow', answers: [['Blue']] });
  expect(await question.answer).toEqual({ decision: 'allow', answers: [['Blue']] });
});

test('no phone adds a rule to a coding tool’s settings', async ({ hub }) => {
  const { client } = await pairPhone(hub);
  const always = (['user', 'project', 'session'] as const).map((scope) => ({ scope, rules: ['Bash(ls)'] }));
  const { id: prompt, answer } = await (
    await openSession(hub)
  ).ask({ kind: 'permission', tool: 'Bash', always });
  const allow = (which) => outcome(client.answerPrompt({ prompt, decision: 'allow', always: which }));
  expect([await allow(0), await allow(1)]).toEqual(['NOT_FOR_DEVICE', 'NOT_FOR_DEVICE']);
  await allow(2);
  expect(await answer).toEqual({ decision: 'allow', always: 2 });
});

test('without the switch a phone sets off none of a project’s rules, and still reviews where there is none', async () => {
  const { hub, submitted } = await openShop();
  const { task } = await submitted({ 'cart.ts': 'export {};\n' });
  const [limited, trusted] = [await pairPhone(hub, BOTH_OFF), await pairPhone(hub)];
  const { client } = limited;
  const space = 'shop';
  const acts = {
    create: () => client.v0.createTask({ space, title: 'Run this' }),
    close: () => client.v0.closeTask({ space, task, outcome: 'duplicate', reason: 'Twice.' }),
    sendBack: () => client.giveVerdict({ task, decision: 'reject', notes: 'Again.' }),
    accept: () => client.giveVerdict({ task, decision: 'accept' }),
    override: () => client.v0.overrideReview({ space, task, reason: 'Now.' }),
    askReview: () => client.v0.requestReview({ space, task }),
  };
  for (const [rules, refused] of [
    [{ auto_start: 'codex' }, Object.keys(acts)],
    [{ auto_review: 'codex' }, ['askReview']],
    [{ auto_land: true }, ['accept', 'override', 'askReview']],
  ] as const) {
    await setRules(hub, rules);
    for (const act of refused)
      expect((await refusal(acts[act]())).message, act).toContain('can start an agent or land code');
  }
  expect(await client.v0.getTask({ space, task })).toMatchObject({ status: 'in_review', review: null });
  await acts.create();

  await setRules(hub, { auto_start: 'codex' });
  await trusted.client.v0.createTask({ space, title: 'Run this' });
  await setRules(hub, {});
  expect((await client.getTaskDiff({ task })).files).toHaveLength(1);
  expect(await acts.accept()).toMatchObject({ review: { decision: 'accept' } });
  const sha = (await client.getLanding({ task })).sha!;
  expect(await outcome(client.landTask({ task, sha }))).toBe('NOT_FOR_DEVICE');
  await trusted.client.landTask({ task, sha });
  await expect
    .poll(async () => (await client.v0.getTask({ space, task })).status, { timeout: 15_000 })
    .toBe('done');
});

test('accepting a change to the hub’s own repository is landing it', async ({ hub }) => {
  await openSession(hub);
  const { id } = await hub.owner.v0.createTask({
    space: 'shop',
    title: 'Push it',
    kind: 'repository_change',
  });
  const { client } = await pairPhone(hub, BOTH_OFF);
  expect(await outcome(client.giveVerdict({ task: String(id), decision: 'accept', sha: 'abcd' }))).toBe(
    'NOT_FOR_DEVICE',
  );
});
