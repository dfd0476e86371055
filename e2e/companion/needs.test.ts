import { expect } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { HOUR, MINUTE } from '../../hub/contract/limits.ts';
import { outcome, test, times } from '../api/support.ts';
import type { ScratchHub } from '../support/hub.ts';
import { script } from './support.ts';

async function needs(hub: ScratchHub) {
  return (await hub.owner.listNeeds()).needs.map(({ summary, waiting }) => `${waiting.length} ${summary}`);
}

test('what most agents wait on comes first, counted through their questions to each other', async ({
  hub,
}) => {
  const [ann, bob, cy] = [await script(hub, 'ann'), await script(hub, 'bob'), await script(hub, 'cy')];
  await cy.send({ to: ['human'] });
  await cy.send({ to: ['human'], ask: true });
  const { thread, message: in_reply_to } = await ann.send({ to: ['human'], choices: ['Yes', 'No'] });
  await bob.send({ to: ['ann'], ask: true });
  await hub.agent('Stray');
  expect(await needs(hub)).toEqual([
    '2 @ann has a question for you',
    '1 @cy has a question for you',
    '0 @cy has a question for you',
    '0 @stray.unapproved signed in on this computer. Is it yours?',
  ]);

  await hub.owner.reply({ thread, message: newId('msg'), body: 'Yes', in_reply_to });
  expect(await needs(hub)).not.toContain('2 @ann has a question for you');
  expect(await outcome(ann.client.listNeeds())).toBe('NOT_OWNER');
});

test('agents that wait for each other are flagged, until one answers', async ({ hub }) => {
  const [ann, bob, cy] = [await script(hub, 'ann'), await script(hub, 'bob'), await script(hub, 'cy')];
  const { thread } = await ann.send({ to: ['bob'], ask: true });
  await bob.send({ to: ['ann'], ask: true });
  await cy.send({ to: ['ann'], ask: true });
  expect((await hub.owner.listNeeds()).needs).toMatchObject([
    { kind: 'deadlock', agents: [ann.id, bob.id].toSorted(), waiting: { length: 3 }, threads: { length: 2 } },
  ]);

  await bob.client.fetchMail();
  await bob.send({ thread });
  expect(await needs(hub)).toEqual([]);
});

test('stuck mail shows after a grace, can be dismissed, and returns with more', async ({ hub }) => {
  const [ann, bob] = [await script(hub, 'ann'), await script(hub, 'bob')];
  const { thread } = await ann.send({ to: ['bob'], ask: true });
  const early = await hub.owner.listNeeds();
  expect(early.needs).toEqual([]);

  hub.advance(Date.parse(early.recheck_at!) - hub.now() + 1);
  const [stuck] = (await hub.owner.listNeeds()).needs;
  expect(stuck).toMatchObject({
    kind: 'stuck',
    seat: { agent_id: bob.id },
    oldest: { thread },
    waiting: [ann.id],
  });
  await hub.owner.dismissNeed({ id: stuck!.id });
  expect(await needs(hub)).toEqual([]);
  await ann.send({ to: ['bob'] });
  expect(await needs(hub)).toHaveLength(1);
});

test('an overdue poller and a tripped loop guard need the human', async ({ hub }) => {
  const [ann, bob] = [await script(hub, 'ann'), await script(hub, 'bob')];
  const { thread } = await ann.send({ to: ['bob'] });
  for (let turn = 0; turn < 21; turn++) await (turn % 2 ? ann : bob).send({ thread });
  await hub.owner.changeSeat({ agent_id: ann.id, mode: 'cadence', cadence_seconds: 300 });
  await hub.owner.changeSeat({ agent_id: bob.id, mode: 'start' });
  hub.advance(10 * MINUTE);
  expect((await hub.owner.listNeeds()).needs.map(({ kind }) => kind)).toEqual(['loop_guard', 'overdue']);

  await hub.owner.releaseThread({ thread });
  await ann.client.fetchMail();
  expect(await needs(hub)).toEqual([]);
});

test('the digest counts what others did since a cursor, in what the Owner may read', async ({
  hub,
  room,
}) => {
  const [ann, bob] = [await script(hub, 'ann'), await script(hub, 'bob')];
  const old = await ann.send({ title: 'Old', to: ['bob'], ask: true });
  const { cursor: after } = await hub.owner.listChanges();
  hub.advance(HOUR);
  await bob.client.fetchMail();
  await bob.send({ thread: old.thread });
  await bob.client.changeThread({ thread: old.thread, state: 'resolved' });
  const { thread } = await ann.send({ title: 'New' });
  await bob.send({ thread });
  await room.say('Not the Owner’s to see');

  expect(await hub.owner.getDigest({ after })).toMatchObject({
    messages: 3,
    threads_opened: 1,
    threads_resolved: 1,
    questions_answered: 1,
    threads: [
      { title: 'New', messages: 2, opened: true, resolved: false, authors: { length: 2 } },
      { title: 'Old', messages: 1, opened: false, resolved: true, authors: [bob.id] },
    ],
  });
});

test('dismissing a full list of one kind brings up the next', async ({ hub }) => {
  const ann = await script(hub, 'ann');
  await times(101, async (n) => {
    await script(hub, `deaf-${n}`);
    await ann.send({ to: [`deaf-${n}`] });
  });
  hub.advance(2 * MINUTE);
  const first = (await hub.owner.listNeeds()).needs;
  expect(first).toHaveLength(100);
  await Promise.all(first.map(({ id }) => hub.owner.dismissNeed({ id })));
  expect(await needs(hub)).toHaveLength(1);
  await hub.owner.restoreNeed({ id: first[0].id });
  expect(await needs(hub)).toHaveLength(2);
});

test.for(['accepted', 'revoked', 'expired'])(
  'an invitation that is %s is not stuck mail',
  async (end, { hub }) => {
    const [ann, bob] = [await script(hub, 'ann'), await script(hub, 'bob')];
    const { channel_id } = await ann.client.createChannel({ name: 'Side' });
    const { invite_id, expires_at } = await ann.client.createInvite({ channel_id, agent_id: bob.id });
    hub.advance(2 * MINUTE);
    expect(await needs(hub)).toHaveLength(1);

    if (end === 'accepted') await bob.client.join({ invite_id });
    else if (end === 'revoked') await ann.client.revokeInvite({ channel_id, invite_id });
    else hub.advance(Date.parse(expires_at) - hub.now() + 2 * HOUR);
    await expect.poll(() => needs(hub)).toEqual([]);
  },
);
