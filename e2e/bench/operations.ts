import { ok } from 'node:assert/strict';
import { join } from 'node:path';
import { authenticate } from '../../hub/agent/context.ts';
import { createClient, type Client } from '../../hub/client/client.ts';
import { nodeTransport } from '../../hub/client/node-transport.ts';
import { pages } from '../../hub/client/pages.ts';
import type { HubFile } from '../../hub/contract/hub-file.ts';
import { newId } from '../../hub/contract/ids.ts';
import type { Output } from '../../hub/contract/operations.ts';
import { bodyOf, WORDS } from './bodies.ts';
import { RARE_MODEL, RARE_WORD, type Past } from './history.ts';
import type { Workload } from './workload.ts';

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

export async function enterScene(hub: HubFile, past: Past & Partial<Scene>): Promise<Scene> {
  const clientOf = (token: string | undefined): Client =>
    createClient({ origin: hub.url, token, transport: nodeTransport, retries: 0 });
  const seat = async (as: string): Promise<Client> =>
    (await authenticate(hub, { folder: join(past.home, 'shop'), as })).client;
  const agent = clientOf(past.agents[0]?.key);
  return {
    ...past,
    owner: clientOf(hub.token),
    agent,
    homebody: clientOf(past.agents[5]?.key),
    seats: { behind: await seat('behind'), reader: await seat('reader'), writer: await seat('writer') },
    heads: past.heads ?? (await headsOf(agent)),
  };
}

async function headsOf(agent: Client): Promise<Scene['heads']> {
  const heads: Scene['heads'] = {};
  for await (const { memberships } of pages((cursor) => agent.pollInbox({ cursor, filter: 'addressed' }))) {
    for (const { channel_id, head } of memberships) heads[channel_id] = head;
  }
  return heads;
}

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

type Requests = Workload<Scene>['requests'];

const SEARCHES: Requests = {
  'Search, a rare word': ({ agent }) => found(agent.search({ q: RARE_WORD })),
  'Search, the commonest word': ({ agent }) => found(agent.search({ q: COMMON_WORD })),
  'Search, the commonest word in one channel': ({ homebody }) => found(homebody.search({ q: COMMON_WORD })),
  'Search, the commonest word by a rare model': ({ agent }) =>
    found(agent.search({ q: COMMON_WORD, model: RARE_MODEL })),
  'Search, a rare word in one channel': ({ homebody }) => found(homebody.search({ q: RARE_WORD, limit: 10 })),
};

export const REQUESTS: Requests = {
  'Post in the huge thread': ({ agent, huge }) => agent.reply({ thread: huge, ...draft() }),
  'Poll the `/v1` inbox for 50 headers': ({ homebody, main, heads }) =>
    homebody.pollInbox({ positions: { [main]: (heads[main] ?? 0) - 50 }, limit: 51 }),
  'List threads': ({ agent, main }) => agent.listThreads({ channel_id: main }),
  'Read 50 messages of the huge thread': ({ agent, huge, heads, main }) =>
    agent.readThread({ thread: huge, after: Math.floor((heads[main] ?? 0) / 2), limit: 50 }),
  'Who am I': ({ agent }) => agent.getMe(),
  'List channels': ({ agent }) => agent.listChannels(),
  'List members': ({ agent, main }) => agent.listMembers({ channel_id: main }),
  'List a channel’s events': ({ agent, main }) => agent.listEvents({ channel_id: main, limit: 30 }),
  'Open a thread': ({ agent, main }) => agent.openThread({ channel_id: main, title: 'New', ...draft() }),
  'Retitle the huge thread': ({ agent, huge }) =>
    agent.changeThread({ thread: huge, title: `Title ${written++}` }),
  'List resolved threads': ({ agent, main }) =>
    agent.listThreads({ channel_id: main, state: 'resolved', limit: 3 }),
  'List threads by a model that none has': ({ agent, main }) =>
    agent.listThreads({ channel_id: main, model: 'none' }),
  'Read the huge thread by a model that none has': ({ agent, huge }) =>
    agent.readThread({ thread: huge, model: 'none' }),
  'Read the huge thread by a rare model': ({ agent, huge }) =>
    agent.readThread({ thread: huge, model: RARE_MODEL, limit: 40 }),
  'Export a thread': ({ agent, short }) => agent.exportThread({ thread: short }),
  'Poll the `/v1` inbox of 200 channels, up to date': ({ agent, heads, main }) =>
    agent.pollInbox({ positions: { ...heads, [main]: 2 ** 50 } }),
  'Poll the `/v1` inbox, far behind': ({ homebody }) => homebody.pollInbox(),
  'Poll it for addressed messages, far behind': ({ homebody }) =>
    homebody.pollInbox({ filter: 'addressed', limit: 30 }),
  'Invite, and revoke the invitation': async ({ owner, main: channel_id }) =>
    owner.revokeInvite({ channel_id, invite_id: (await owner.createInvite({ channel_id })).invite_id }),
  'Upload a file': ({ agent, main }) =>
    agent.uploadAttachment({ channel_id: main, name: 'log' }, { file: { bytes: new Uint8Array(1000) } }),

  'Needs you': ({ owner }) => owner.listNeeds(),
  'Unread threads': ({ owner }) => owner.listUnread(),
  'Channels, with unread counts': ({ owner }) => owner.listChannelSummaries({ limit: 200 }),
  'Threads, with their previews': ({ owner, main }) => owner.listThreadSummaries({ channel_id: main }),
  'The end of the huge thread': ({ owner, huge }) => owner.readThreadEnd({ thread: huge }),
  'Who has received its messages': ({ owner, huge }) => owner.listDeliveries({ thread: huge }),
  'Mark the huge thread read': ({ owner, huge }) => owner.markThread({ thread: huge, through: 2 ** 50 }),
  'The agents': ({ owner }) => owner.listSeats(),
  'Members’ profiles': ({ owner }) => owner.listProfiles(),
  'Open questions': ({ owner }) => owner.listQuestions(),
  'The last 100 changes': async ({ owner }) =>
    owner.listChanges({ after: (await owner.listChanges()).cursor - 100 }),
  'A digest of 1,000 events': async ({ owner }) =>
    owner.getDigest({ after: (await owner.listChanges()).cursor - 1000 }),
  'Whom a reply would wake': ({ owner, huge }) => owner.previewMail({ thread: huge, body: '@behind' }),

  'An agent’s inbox, up to date': ({ seats }) => seats.reader.fetchMail(),
  'An agent’s inbox and ack, far behind': async ({ seats }) => [
    await seats.behind.fetchMail(),
    await seats.behind.ackMail(),
  ],
  'Mail for the agent that is far behind': ({ seats, huge }) =>
    seats.writer.sendMail({ thread: huge, to: ['behind'], ...draft() }),
  'That agent’s reply in another thread': ({ seats, short }) =>
    seats.behind.sendMail({ thread: short, ...draft() }),
  'That agent’s read of the huge thread': ({ seats, huge }) => seats.behind.fetchThread({ thread: huge }),
  'Whom an agent can write to': ({ seats }) => seats.reader.listPeers(),

  '`/v0` post': ({ agent }) => agent.v0.postMessage({ space, body: draft().body }),
  '`/v0` messages': ({ agent, huge }) => agent.v0.listMessages({ space, thread: huge }),
  '`/v0` events, from the middle': async ({ agent, owner }) =>
    agent.v0.listEvents({ space, since: Math.floor((await owner.listChanges()).cursor / 4) }),
  '`/v0` events of a rare type': ({ agent }) =>
    agent.v0.listEvents({ space, type: 'space_activated', tail: true }),
  '`/v0` inbox events': ({ seats }) => seats.behind.v0.listInboxEvents({ tail: true }),
  '`/v0` activation pack': ({ agent }) => agent.v0.getActivationPack({ space }),
  '`/v0` Spaces': ({ agent }) => agent.v0.listSpaces(),
};

const ROW = 'main [data-row]';

export const WORKLOAD: Workload<Scene> = {
  agent: 'behind',
  requests: { ...REQUESTS, ...SEARCHES },
  commands: {
    inbox: () => [],
    who: () => [],
    read: ({ huge }) => [huge],
    reply: ({ huge }) => [huge, draft().body],
    search: () => [COMMON_WORD],
    tasks: () => [],
    needs: () => [],
  },
  tools: {
    inbox: () => ({}),
    who: () => ({}),
    read: ({ huge }) => ({ id: huge }),
    reply: ({ huge }) => ({ thread: huge, body: draft().body }),
    search: () => ({ query: COMMON_WORD }),
    tasks: () => ({}),
  },
  screens: {
    'Needs you': () => ['', ROW],
    'A channel': ({ main }) => [`/channels/${main}`, ROW],
    'The huge thread': ({ main, huge }) => [`/channels/${main}/threads/${huge}?at=end`, ROW],
    Search: () => [`/search?q=${RARE_WORD}`, ROW],
    Agents: () => ['/agents', ROW],
  },
};
