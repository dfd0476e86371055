import { expect } from 'vitest';
import { updateSeats } from '../../hub/client/seats.ts';
import { newId } from '../../hub/contract/ids.ts';
import { MINUTE } from '../../hub/contract/limits.ts';
import { eventually } from '../agents/desk.ts';
import { test, times } from '../api/support.ts';
import { openWindow, script } from './support.ts';

async function statesIn({ owner }, thread, { id }) {
  const { messages } = await owner.listDeliveries({ thread });
  return messages.flatMap(({ deliveries }) =>
    deliveries.filter(({ agent_id }) => agent_id === id).map(({ state }) => state),
  );
}

test('an inbox call tells a seat of all its backlog, and only later mail wakes it', async ({ hub }) => {
  const [ann, window] = [await script(hub, 'ann'), await openWindow(hub, 'claude-code')];
  window.obliges = false;
  await hub.owner.pauseWakes({ paused: true });
  const { thread } = await ann.send({ to: ['claude'] });
  await times(24, (n) => ann.send({ thread, to: ['claude'], body: `Line ${n}` }));
  expect(await statesIn(hub, thread, window)).toEqual(Array(25).fill('stored'));

  expect(await window.client.fetchMail()).toMatchObject({
    unfetched: 5,
    unfetched_threads: [{ thread, count: 5 }],
  });
  await hub.owner.pauseWakes({ paused: false });
  expect((await statesIn(hub, thread, window)).slice(19)).toEqual(['fetched', ...Array(5).fill('notified')]);
  expect((await window.client.describeSelf()).notices).toBe(0);

  await ann.send({ thread, to: ['claude'], body: 'More' });
  await eventually(() => window.client.describeSelf()).toMatchObject({ notices: 1 });
});

test('mail that an inbox call left unfetched is told again, and then needs the human', async ({ hub }) => {
  const [ann, window] = [await script(hub, 'ann'), await openWindow(hub, 'claude-code')];
  window.obliges = false;
  await times(25, (n) => ann.send({ to: ['claude'], body: `Line ${n}` }));
  await eventually(() => window.client.describeSelf()).toMatchObject({ notices: 1 });
  await window.client.fetchMail();
  const { recheck_at } = await hub.owner.listSeats();
  expect(Date.parse(recheck_at) - hub.now()).toBeLessThanOrEqual(2 * MINUTE);

  // The watcher's timer does not follow the test's clock, so a change to the seat makes it look.
  hub.advance(2 * MINUTE);
  await window.client.describeSelf({ doing: 'Resting' });
  await eventually(() => window.client.describeSelf()).toMatchObject({ notices: 2, unfetched: 5 });
  hub.advance(6 * MINUTE);
  expect((await hub.owner.listNeeds()).needs).toMatchObject([{ kind: 'stuck', seat: { unfetched: 5 } }]);
});

test('a test wake that failed stays failed, and one that is ignored does not pass later', async ({ hub }) => {
  const bob = await script(hub, 'bob');
  const agent_id = bob.id;
  const result = () => hub.owner.getWakeTest({ agent_id });
  await hub.owner.changeSeat({ agent_id, wake_command: 'echo no such window >&2; exit 3' });
  await hub.owner.wakeSeat({ agent_id });
  const failure = { state: 'failed', problem: expect.stringContaining('no such window') };
  await eventually(result).toMatchObject(failure);
  hub.advance(MINUTE);
  await bob.client.fetchMail();
  expect(await result()).toMatchObject(failure);

  await hub.owner.changeSeat({ agent_id, wake_command: 'true' });
  await hub.owner.wakeSeat({ agent_id });
  hub.advance(3 * MINUTE);
  await bob.client.fetchMail();
  expect(await result()).toMatchObject({ state: 'unanswered' });

  await hub.owner.wakeSeat({ agent_id });
  await eventually(() => bob.client.describeSelf()).toMatchObject({ notices: 3 });
  await bob.client.fetchMail();
  expect(await result()).toMatchObject({ state: 'woke' });
});

test('held mail that a notice of other mail passed over still wakes the seat once it is released', async ({
  hub,
}) => {
  const [ann, bo] = [await script(hub, 'ann'), await script(hub, 'bo')];
  const window = await openWindow(hub, 'claude-code');
  window.obliges = false;
  const seat = () => window.client.describeSelf();
  const { thread: held } = await ann.send({ to: ['bo'] });
  for (let turn = 0; turn < 21; turn++)
    await [bo, ann][turn % 2].send({ thread: held, body: `Thanks ${turn}` });
  await ann.send({ thread: held, to: ['claude'] });

  const { thread } = await ann.send({ to: ['claude'] });
  await eventually(() => statesIn(hub, thread, window)).toEqual(['notified']);
  expect(await statesIn(hub, held, window)).toEqual(['stored']);
  await window.client.fetchThread({ thread });
  expect(await seat()).toMatchObject({ notices: 1, notice_at: null, unfetched: 1 });

  await hub.owner.releaseThread({ thread: held });
  await eventually(seat).toMatchObject({ notices: 2 });
});

test('after a long absence, reading what is listed reaches every unread thread once, newest first', async ({
  hub,
  room,
}) => {
  const { owner } = hub;
  await owner.changeProfile({ agent_id: room.admin.id, mine: true });
  const opened = [room.first, ...(await times(450, (n) => room.open(`Thread ${n}`)))];
  const [muted, revived, ...rest] = opened
    .toSorted((one, other) => one.channel_seq - other.channel_seq)
    .map(({ thread }) => thread);
  await owner.setAttention({ thread: muted, attention: 'muted' });
  await room.admin.client.reply({ thread: revived, message: newId('msg'), body: 'Again' });

  const read = [];
  for (let threads; (threads = (await owner.listUnread()).threads).length > 0;) {
    // One at first, so that the next list spans what is swept and what is not.
    const some = threads.slice(0, read.length === 0 ? 1 : 70);
    await times(some.length, (n) =>
      owner.markThread({ thread: some[n].thread, through: some[n].last_channel_seq }),
    );
    read.push(...some.map(({ thread }) => thread));
  }
  expect(read).toEqual([revived, ...rest.toReversed()]);
});

test('the unread counts agree with the threads, whatever was last done in the channel', async ({
  hub,
  room,
}) => {
  const { owner } = hub;
  const { channel_id } = room.first;
  await owner.changeProfile({ agent_id: room.admin.id, mine: true });
  const draft = () => ({ message: newId('msg'), body: 'More' });
  const answer = ({ thread }) => room.admin.client.reply({ thread, ...draft() });
  async function expectUnread(...expected) {
    const { channels } = await owner.listChannelSummaries();
    expect((await owner.listUnread()).threads.map(({ thread }) => thread)).toEqual(
      expected.map(({ thread }) => thread),
    );
    expect(channels.find((each) => each.channel_id === channel_id)?.unread_threads).toBe(expected.length);
  }

  const own = await owner.openThread({ channel_id, title: 'Mine', ...draft() });
  const muted = await room.open('Noise');
  await expectUnread(muted, room.first);
  await owner.setAttention({ thread: muted.thread, attention: 'muted' });
  await answer(muted);
  await answer(own);
  await expectUnread(own, room.first);

  const { cursor } = await owner.listChanges();
  await answer(room.first);
  await owner.markAllRead({ cursor });
  await expectUnread(room.first);
  await owner.markAllRead({ channel_id });
  await owner.setAttention({ thread: muted.thread, attention: 'normal' });
  await owner.reply({ thread: own.thread, ...draft() });
  await expectUnread();
});

test('a list of the agents is kept up to date by those that have changed', async ({ hub }) => {
  const { owner } = hub;
  const [ann] = [await script(hub, 'ann'), await script(hub, 'bob')];
  const known = await updateSeats(owner, await updateSeats(owner));
  expect(await owner.listSeats({ after: known.cursor })).toMatchObject({ seats: [], total: 2 });

  await owner.changeSeat({ agent_id: ann.id, paused: true });
  await script(hub, 'cy');
  const { seats } = await updateSeats(owner, known);
  expect(seats).toEqual((await owner.listSeats()).seats);
  expect(seats.map((seat) => known.seats.includes(seat))).toEqual([false, true, false]);

  const withLost = { ...known, seats: [...known.seats, { ...seats[0], agent_id: 'lost' }] };
  expect((await updateSeats(owner, withLost)).seats).toEqual(seats);
});
