import { expect } from 'vitest';
import { countNeeds, isNews } from '../../hub/contract/companion/news.ts';
import { test, times } from '../api/support.ts';
import type { ScratchHub } from '../support/hub.ts';
import { script, takeSeat } from './support.ts';

async function unread({ owner }: ScratchHub) {
  return (await owner.listUnread()).threads.map((thread) => `${thread.title} ${thread.unread}`);
}

async function listed({ owner }: ScratchHub) {
  return (await owner.listNeeds()).needs.map(
    (need) => `${isNews(need) ? 'news' : need.waiting.length} ${'title' in need ? need.title : need.kind}`,
  );
}

test('a channel, or everything, is marked read up to a cursor, which ends its news and no question', async ({
  hub,
}) => {
  const [ann, bob] = [await script(hub, 'ann'), await takeSeat(hub, { as: 'bob' }, 'billing')];
  const { channel_id, thread } = await ann.send({ title: 'Long' });
  await ann.send({ title: 'Told', to: ['human'], body: 'Done.' });
  await ann.send({ title: 'Asked', to: ['human'], ask: true });
  await bob.send({ title: 'Elsewhere', to: ['human'], body: 'Done.' });
  const { cursor } = await hub.owner.listChanges();
  await ann.send({ thread, to: ['human'], body: 'Later.' });
  await hub.owner.markThread({ thread, through: 1 });

  await hub.owner.markAllRead({ channel_id, cursor });
  expect(await unread(hub)).toEqual(['Long 1', 'Elsewhere 1']);
  expect(await listed(hub)).toEqual(['1 Asked', 'news Elsewhere', 'news Long']);
  await hub.owner.markAllRead({});
  expect([await unread(hub), await listed(hub)]).toEqual([[], ['1 Asked']]);
  await ann.send({ thread });
  expect(await unread(hub)).toEqual(['Long 1']);
});

test('the digest counts what is unread, and says how many threads it does not list', async ({ hub }) => {
  const ann = await script(hub, 'ann');
  const { cursor: after } = await hub.owner.listChanges();
  const [{ thread, channel_seq }] = await times(12, () => ann.send({}));
  await times(3, () => ann.send({ thread }));
  await hub.owner.markThread({ thread, through: channel_seq });
  await ann.client.changeThread({ thread, state: 'resolved' });
  expect(await hub.owner.getDigest({ after, limit: 1 })).toMatchObject({
    messages: 14,
    threads_active: 12,
    threads: [{ thread, channel_name: 'shop', messages: 3, resolved: true }],
  });
  await hub.owner.markThread({ thread, through: 1000 });
  expect(await hub.owner.getDigest({ after })).toMatchObject({ messages: 11, threads_active: 11 });
  await hub.owner.markAllRead({});
  expect(await hub.owner.getDigest({ after })).toMatchObject({ messages: 0, threads: [] });
});

test('closed and retired agents wait for nothing, and a flood of news hides no question', async ({ hub }) => {
  const [ann, retired] = [await script(hub, 'ann'), await script(hub, 'retired')];
  const window = (conversation: string) => ({
    harness: 'claude-code',
    key: `${conversation}.`,
    conversation,
  });
  for (const [title, ask] of [
    ['Anything else', false],
    ['Closed', true],
  ] as const) {
    await (await takeSeat(hub, { window: window(title) })).send({ title, to: ['human'], ask });
    await hub.owner.leaveSeat({ window: window(title) });
  }
  await retired.send({ title: 'Retired', to: ['human'], ask: true });
  await hub.owner.changeSeat({ agent_id: retired.id, retired: true });
  await ann.send({ title: 'Running', to: ['human'], ask: true });
  expect(await listed(hub)).toEqual(['1 Running', '0 Closed', 'news Anything else', 'news Retired']);

  await times(110, () => ann.send({ to: ['human'], body: 'Done.' }));
  await ann.send({ title: 'Unmarked', to: ['human'], body: 'Tell me which one to keep.' });
  const { thread } = await ann.send({ title: 'Drop it?', to: ['human'], body: 'It has 40 rows.' });
  await ann.send({ thread, to: ['human'], body: 'It has 41 now.' });
  const asking = ['1 Running', '0 Closed', '0 Unmarked', '0 Drop it?'];
  expect((await listed(hub)).slice(0, 4)).toEqual(asking);
  expect(countNeeds((await hub.owner.listNeeds()).needs)).toBe(4);
  await hub.owner.markAllRead({});
  expect(await listed(hub)).toEqual([...asking, 'news Retired']);
});
