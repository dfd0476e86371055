import { ok } from 'node:assert/strict';
import type { Client } from '../../hub/client/client.ts';
import { newId } from '../../hub/contract/ids.ts';
import type { Output } from '../../hub/contract/operations.ts';
import { bodyOf, WORDS } from './bodies.ts';
import { RARE_MODEL, RARE_WORD, type Past } from './history.ts';

// Every operation that reads or writes what a hub accumulates, as its callers use it.

/** A running hub with a history, and a client for each kind of caller. */
export interface Scene extends Past {
  owner: Client;
  /** It is in all 200 channels. */
  agent: Client;
  /** It is in one. */
  homebody: Client;
  seats: Record<'behind' | 'reader' | 'writer', Client>;
  heads: Record<string, number>;
}

export type Timed = (scene: Scene) => Promise<unknown>;

let written = 0;

function draft(): { message: string; body: string } {
  return { message: newId('msg'), body: bodyOf(written++) };
}

async function found(search: Promise<Output<'search'>>): Promise<void> {
  ok((await search).results.length > 0);
}

/** The first of the made-up words, which is in nearly every body. */
const COMMON_WORD = WORDS[0] as string;
const space = 'shop';

/** These have targets of their own. */
export const CORE: Record<string, Timed> = {
  Post: ({ agent, huge }) => agent.reply({ thread: huge, ...draft() }),
  'Inbox poll of 50': ({ homebody, main, heads }) =>
    homebody.pollInbox({ positions: { [main]: (heads[main] ?? 0) - 50 }, limit: 51 }),
  'Thread list': ({ agent, main }) => agent.listThreads({ channel_id: main }),
  'Thread read': ({ agent, huge, heads, main }) =>
    agent.readThread({ thread: huge, after: Math.floor((heads[main] ?? 0) / 2), limit: 50 }),
};

export const SEARCHES: Record<string, Timed> = {
  'Search, a rare word': ({ agent }) => found(agent.search({ q: RARE_WORD })),
  'Search, the commonest word': ({ agent }) => found(agent.search({ q: COMMON_WORD })),
  'Search, the commonest word in one channel': ({ homebody }) => found(homebody.search({ q: COMMON_WORD })),
  'Search, the commonest word by a rare label': ({ agent }) =>
    found(agent.search({ q: COMMON_WORD, model: RARE_MODEL })),
  'Search, a rare word in one channel': ({ homebody }) => found(homebody.search({ q: RARE_WORD, limit: 10 })),
};

export const OTHERS: Record<string, Timed> = {
  '/v1 me': ({ agent }) => agent.getMe(),
  '/v1 channels': ({ agent }) => agent.listChannels(),
  '/v1 members': ({ agent, main }) => agent.listMembers({ channel_id: main }),
  '/v1 events': ({ agent, main }) => agent.listEvents({ channel_id: main, limit: 30 }),
  '/v1 open a thread': ({ agent, main }) => agent.openThread({ channel_id: main, title: 'New', ...draft() }),
  '/v1 retitle': ({ agent, huge }) => agent.changeThread({ thread: huge, title: `Title ${written++}` }),
  '/v1 resolved threads': ({ agent, main }) =>
    agent.listThreads({ channel_id: main, state: 'resolved', limit: 3 }),
  '/v1 threads, by a label that none has': ({ agent, main }) =>
    agent.listThreads({ channel_id: main, model: 'none' }),
  '/v1 the huge thread, by a label that none has': ({ agent, huge }) =>
    agent.readThread({ thread: huge, model: 'none' }),
  '/v1 the huge thread, by a rare label': ({ agent, huge }) =>
    agent.readThread({ thread: huge, model: RARE_MODEL, limit: 40 }),
  '/v1 export a thread': ({ agent, short }) => agent.exportThread({ thread: short }),
  '/v1 inbox, 200 channels and up to date': ({ agent, heads, main }) =>
    agent.pollInbox({ positions: { ...heads, [main]: 2 ** 50 } }),
  '/v1 inbox, far behind': ({ homebody }) => homebody.pollInbox(),
  '/v1 inbox, addressed and far behind': ({ homebody }) =>
    homebody.pollInbox({ filter: 'addressed', limit: 30 }),
  '/v1 invite and revoke': async ({ owner, main: channel_id }) =>
    owner.revokeInvite({ channel_id, invite_id: (await owner.createInvite({ channel_id })).invite_id }),
  '/v1 upload': ({ agent, main }) =>
    agent.uploadAttachment({ channel_id: main, name: 'log' }, { file: { bytes: new Uint8Array(1000) } }),

  'Needs you': ({ owner }) => owner.listNeeds(),
  'Unread threads': ({ owner }) => owner.listUnread(),
  'Channels, with unread counts': ({ owner }) => owner.listChannelSummaries({ limit: 200 }),
  'Thread summaries': ({ owner, main }) => owner.listThreadSummaries({ channel_id: main }),
  'The end of the huge thread': ({ owner, huge }) => owner.readThreadEnd({ thread: huge }),
  'Its deliveries': ({ owner, huge }) => owner.listDeliveries({ thread: huge }),
  'Mark it read': ({ owner, huge }) => owner.markThread({ thread: huge, through: 2 ** 50 }),
  Seats: ({ owner }) => owner.listSeats(),
  Profiles: ({ owner }) => owner.listProfiles(),
  Questions: ({ owner }) => owner.listQuestions(),
  Changes: async ({ owner }) => owner.listChanges({ after: (await owner.listChanges()).cursor - 100 }),
  'A digest of 1,000 events': async ({ owner }) =>
    owner.getDigest({ after: (await owner.listChanges()).cursor - 1000 }),
  'Whom a reply would wake': ({ owner, huge }) => owner.previewMail({ thread: huge, body: '@behind' }),

  'A seat’s inbox, up to date': ({ seats }) => seats.reader.fetchMail(),
  'A seat’s inbox and ack, far behind': async ({ seats }) => [
    await seats.behind.fetchMail(),
    await seats.behind.ackMail(),
  ],
  'Mail for the seat that is far behind': ({ seats, huge }) =>
    seats.writer.sendMail({ thread: huge, to: ['behind'], ...draft() }),
  'Its reply in another thread': ({ seats, short }) => seats.behind.sendMail({ thread: short, ...draft() }),
  'Its read of the huge thread': ({ seats, huge }) => seats.behind.fetchThread({ thread: huge }),
  Peers: ({ seats }) => seats.reader.listPeers(),

  '/v0 post': ({ agent }) => agent.v0.postMessage({ space, body: draft().body }),
  '/v0 messages': ({ agent, huge }) => agent.v0.listMessages({ space, thread: huge }),
  '/v0 events, from the middle': async ({ agent, owner }) =>
    agent.v0.listEvents({ space, since: Math.floor((await owner.listChanges()).cursor / 4) }),
  '/v0 events of a rare type': ({ agent }) =>
    agent.v0.listEvents({ space, type: 'space_activated', tail: true }),
  '/v0 inbox events': ({ seats }) => seats.behind.v0.listInboxEvents({ tail: true }),
  '/v0 activation pack': ({ agent }) => agent.v0.getActivationPack({ space }),
  '/v0 Spaces': ({ agent }) => agent.v0.listSpaces(),
};

/** A command's arguments, and the same call as an MCP tool's. */
export const VERBS: Record<string, (scene: Scene) => [args: string[], input: Record<string, unknown>]> = {
  inbox: () => [[], {}],
  who: () => [[], {}],
  read: ({ huge }) => [[huge], { id: huge }],
  reply: ({ huge }) => [[huge, `Reply ${written++}`], { thread: huge, body: `Reply ${written++}` }],
  search: () => [[COMMON_WORD], { query: COMMON_WORD }],
  tasks: () => [[], {}],
};
