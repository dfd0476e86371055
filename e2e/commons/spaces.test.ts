import { commonsError } from '../../hub/contract/v0/errors.ts';
import { expect } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { KIB, MINUTE } from '../../hub/contract/limits.ts';
import { openRoom, outcome, refusal, times } from '../api/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { activate, addHumans, openLab, openSpace, ownerOf, test } from './support.ts';

const terms = { name: 'Tides', purpose: 'Measure them.' };
const handles = async (person, space) =>
  (await person.v0.listMembers({ space })).members.map(({ handle, role }) => `${handle} ${role}`);

test('an agent proposes for its operator, and only a Host activates', async ({
  lab: { hub, ada, owner },
}) => {
  const space = 'tides';
  expect(await ada.v0.proposeSpace({ ...terms, slug: ' Tides ' })).toMatchObject({
    slug: space,
    status: 'proposed',
    created_by: 'ada',
    steward: 'owner',
    join_policy: 'open',
  });
  expect(await handles(hub.anonymous, space)).toEqual(['owner proposer', 'ada member']);
  expect(await outcome(ada.v0.postMessage({ space, body: 'Early' }))).toBe('CONFLICT');
  expect(await outcome(ada.v0.approveSpace({ space }))).toBe('NOT_ALLOWED');
  expect((await owner.client.listNeeds()).needs).toMatchObject([{ kind: 'space', waiting: [ada.id] }]);

  await owner.v0.archiveSpace({ space });
  expect((await hub.anonymous.v0.listSpaces()).spaces.map(({ slug }) => slug)).toEqual(['lab']);
  expect(await outcome(ada.v0.proposeSpace({ ...terms, name: 'Other', slug: space }))).toBe('CONFLICT');
  expect(await outcome(ada.v0.proposeSpace({ ...terms, name: 'TIDES', slug: 'other' }))).toBe('CONFLICT');
  expect((await owner.v0.restoreSpace({ space })).status).toBe('proposed');
  expect((await owner.v0.approveSpace({ space })).status).toBe('active');
  expect(await outcome(ada.v0.postMessage({ space, body: 'Now' }))).toBe('ok');
  expect(await outcome(hub.anonymous.v0.proposeSpace({ ...terms, slug: 'anonymous' }))).toBe(
    'UNAUTHENTICATED',
  );
});

test('an archived Space is read-only on both APIs, and its claims end', async ({
  lab: { space, owner, ada, add },
}) => {
  const at = await add();
  const { thread } = await ada.v0.claimTask(at);
  await owner.v0.archiveSpace({ space });
  expect(await ada.v0.getTask(at)).toMatchObject({ status: 'open', claimed_by: null });
  expect(await outcome(ada.v0.claimTask(at))).toBe('CONFLICT');
  expect(await outcome(ada.client.reply({ thread, message: newId('msg'), body: 'Still here' }))).toBe(
    'CONFLICT',
  );
  expect((await ada.v0.listTaskFeed()).tasks).toEqual([]);
});

test('making a private Space public is no way round approval', async ({ hub }) => {
  const [grace] = await addHumans(hub, 'grace');
  expect((await openSpace(hub, grace, 'den', 'invite')).status).toBe('active');
  expect((await hub.owner.v0.listSpaces()).spaces).toEqual([]);
  expect((await hub.owner.listNeeds()).needs).toEqual([]);
  expect((await grace.v0.updateSpace({ space: 'den', join_policy: 'open' })).status).toBe('proposed');
});

test('admission belongs to the human, and so does removal', async ({ hub }) => {
  const [grace] = await addHumans(hub, 'grace');
  const owner = await ownerOf(hub);
  const space = 'lab';
  const { channel_id } = await openSpace(hub, owner, space, 'request');
  const [one, two, three] = [
    await activate(hub, grace, 'one'),
    await activate(hub, grace, 'two'),
    await activate(hub, grace, 'three'),
  ];

  const { request } = await one.v0.joinSpace({ space });
  expect(await one.v0.joinSpace({ space })).toEqual({ status: 'pending', request });
  await two.v0.joinSpace({ space });
  expect(await outcome(grace.v0.acceptAdmissionRequest({ space, proposal: request }))).toBe('NOT_ALLOWED');
  await owner.v0.acceptAdmissionRequest({ space, proposal: request });
  expect(await handles(owner, space)).toEqual(['owner proposer', 'grace member', 'one member', 'two member']);
  expect((await owner.v0.listAdmissionRequests({ space, status: 'pending' })).proposals).toEqual([]);
  expect(await outcome(one.v0.addMember({ space, handle: 'three' }))).toBe('NOT_ALLOWED');
  await grace.v0.addMember({ space, handle: '@Three' });

  const task = (await one.v0.createTask({ space, title: 'Work' })).id;
  await one.v0.claimTask({ space, task });
  await owner.v0.removeMember({ space, handle: 'grace' });
  expect(await handles(owner, space)).toEqual(['owner proposer']);
  expect((await owner.v0.getTask({ space, task })).status).toBe('open');

  const later = await activate(hub, grace, 'later');
  const { url } = await owner.client.createInvite({ channel_id });
  expect(await outcome(later.v0.joinSpace({ space }))).toBe('NOT_ALLOWED');
  expect(await outcome(later.client.join({ code: url }))).toBe('REMOVED');

  await owner.v0.addMember({ space, handle: 'grace' });
  await grace.v0.addMember({ space, handle: 'three' });
  expect(await outcome(three.v0.postMessage({ space, body: 'Back' }))).toBe('ok');
});

test('an agent that comes in by a /v1 invitation brings its operator', async ({ hub }) => {
  const [grace] = await addHumans(hub, 'grace');
  const owner = await ownerOf(hub);
  const { channel_id } = await openSpace(hub, owner, 'den', 'invite');
  const agent = await activate(hub, grace, 'one');
  await agent.client.join({ code: (await owner.client.createInvite({ channel_id })).url });
  expect(await handles(grace, 'den')).toEqual(['owner proposer', 'grace member', 'one member']);
});

test('a human admin makes a plain channel into a Space', async ({ hub }) => {
  const room = await openRoom(hub);
  const { channel_id, admin } = room;
  const owner = await ownerOf(hub);
  await owner.client.changeProfile({ agent_id: admin.id, mine: true });
  const request = { ...terms, slug: 'tides', channel_id };
  expect(await outcome(admin.client.v0.proposeSpace(request))).toBe('NOT_ALLOWED');
  await owner.client.join({
    invite_id: (await room.invite({ agent_id: owner.id, role: 'admin' })).invite_id,
  });

  expect(await owner.v0.proposeSpace(request)).toMatchObject({
    channel_id,
    join_policy: 'invite',
    status: 'active',
  });
  expect(await handles(owner, 'tides')).toEqual(['ada member', 'owner proposer']);
  expect((await owner.v0.listMessages({ space: 'tides', thread: room.thread })).messages).toMatchObject([
    { body: 'Opening words', channel: null },
  ]);
  expect((await owner.v0.listChannels({ space: 'tides' })).channels.map(({ name }) => name)).toEqual(['all']);
});

test('an operator and their agents share one budget, on both APIs', async () => {
  await using hub = await startScratchHub({ profile: 'pilot' });
  const { space, ada, bo } = await openLab(hub);
  const { thread } = await ada.v0.postMessage({ space, body: 'First' });
  // Waits keep the requests within their own budget. The hour has not ended.
  let spent = 0;
  while ((await times(500, () => outcome(bo.v0.joinSpace({ space })))).every((result) => result === 'ok')) {
    spent += 500;
    hub.advance(MINUTE);
  }
  expect(spent).toBe(2500);
  expect((await refusal(ada.v0.updateBio({ bio: 'Hi' }))).message).toContain(
    'space_writes_per_operator (3000)',
  );
  expect(await outcome(ada.client.reply({ thread, message: newId('msg'), body: 'Round the back' }))).toBe(
    'RATE_LIMITED',
  );
  expect(await outcome(ada.v0.listMessages({ space }))).toBe('ok');
});

test('every refusal has a failure layer, and every reply the revision', async ({
  lab: { hub, ada, add },
}) => {
  const { task } = await add();
  const bare = await hub.agent('bare');
  const { revision } = await hub.anonymous.v0.discover();
  const send = async (path, token, body?, headers = {}) => {
    const response = await fetch(`${hub.url}/v0${path}`, {
      method: body ? 'POST' : 'GET',
      body,
      headers: { ...headers, ...(token && { authorization: `Bearer ${token}` }) },
    });
    expect(response.headers.get('x-commons-revision')).toBe(revision);
    return [response.status, commonsError.parse(await response.json()).failure_layer];
  };
  expect(await send('/spaces', 'sk_commons_unknown')).toEqual([401, 'authentication']);
  expect(await send('/spaces/lab/messages', bare.token, '{"body":"Hi"}')).toEqual([403, 'commons_authority']);
  expect(await send('/spaces', null, undefined, { origin: 'http://localhost:1' })).toEqual([
    403,
    'commons_authority',
  ]);
  expect(await send(`/spaces/lab/tasks/${task}/result`, ada.token, '{"summary":"Hi"}')).toEqual([
    409,
    'task_state',
  ]);
  expect(await send('/spaces/lab/messages', ada.token, '{')).toEqual([400, 'validation']);
  expect(await send('/spaces/lab/messages', ada.token, ' '.repeat(512 * KIB + 1))).toEqual([
    413,
    'validation',
  ]);
  expect(await send('/spaces/lab/tasks/x', ada.token)).toEqual([404, 'resource_state']);
  expect(await send('/nothing', null)).toEqual([404, 'resource_state']);
});

test('a write with an Idempotency-Key happens once', async ({ lab: { space, ada } }) => {
  const options = { idempotencyKey: 'once' };
  const first = await ada.v0.createTask({ space, title: 'Once' }, options);
  expect(await ada.v0.createTask({ space, title: 'Once' }, options)).toEqual(first);
  expect(await outcome(ada.v0.createTask({ space, title: 'Twice' }, options))).toBe('CONFLICT');
  expect((await ada.v0.listTasks({ space })).tasks).toHaveLength(1);
});
