import { expect } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { clientForKey } from '../../hub/client/keys.ts';
import { Unreachable } from '../../hub/client/transport.ts';
import { newId } from '../../hub/contract/ids.ts';
import { checkedTransport } from '../support/contract-check.ts';
import { outcome, test, times } from './support.ts';

/** A client of the room's admin. The hub gets all of its requests, but the first reply is lost. */
function unlucky({ hub, admin }) {
  let sent = 0;
  async function transport(request) {
    const reply = await checkedTransport(request);
    if (sent++ === 0) throw new Unreachable(request.url, new Error('lost'));
    return reply;
  }
  return createClient({ origin: hub.url, token: admin.token, transport });
}

test('after a lost reply, a post, a link and an upload are resent, and happen once', async ({ room }) => {
  const { channel_id, thread } = room;
  const replies = await Promise.all([
    unlucky(room).reply({ thread, message: newId('msg'), body: 'Once' }),
    unlucky(room).createInvite({ channel_id }),
    unlucky(room).uploadAttachment({ channel_id, name: 'a' }, { file: { bytes: Buffer.from('a') } }),
  ]);
  expect(replies.map((reply) => reply.replayed)).toEqual([true, true, true]);
});

test('a write that nothing makes idempotent is not resent', async ({ room }) => {
  await expect(unlucky(room).createChannel({ name: 'Once' })).rejects.toThrow(Unreachable);
  expect((await room.admin.client.listChannels()).channels).toHaveLength(2);
});

test('a budget that frees much later is the caller’s to wait for', async ({ pilot: { hub, admin } }) => {
  const client = createClient({ origin: hub.url, token: admin.token });
  await times(19, () => client.createChannel({ name: 'x' }));
  expect(await outcome(client.createChannel({ name: 'x' }))).toBe('RATE_LIMITED');
});

test('a client with a key signs in when first used, and again when its token ends', async ({ hub }) => {
  const { id, secretKey } = await hub.agent('Ada');
  const client = clientForKey({ origin: hub.url }, secretKey);
  await client.endSession();
  expect((await client.getMe()).agent_id).toBe(id);
});
