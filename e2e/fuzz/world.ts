import { openRoom, type Room } from '../api/support.ts';
import { openLab, PIXEL, type Lab } from '../commons/support.ts';
import { script } from '../companion/support.ts';
import { deliver } from '../repository/support.ts';
import type { sealedEnvironment } from '../starting/workshop.ts';
import type { ScratchHub } from '../support/hub.ts';
import type { Known } from './values.ts';

/** A hub with something of every kind on it. */
export interface World {
  hub: ScratchHub;
  computer: ReturnType<typeof sealedEnvironment>;
  lab: Lab;
  room: Room;
  known: Known;
  /** Callers of every standing. */
  tokens: (string | undefined)[];
  /** A message's id in /v0. */
  messageId: number;
  resource: string;
  /** One that is issued, and one that waits for approval. */
  tickets: string[];
  /** A repository task in review. */
  change: { space: string; task: number; sha: string };
}

export interface FuzzRequest {
  /** Of the listener for paired phones, for an operation that only it serves. */
  origin?: string;
  token?: string | undefined;
  path?: Record<string, unknown>;
  input?: unknown;
  file?: Uint8Array<ArrayBuffer>;
}

/** Sets up what an operation needs, and gives one valid request for it. */
export type Recipe = (world: World, seatToken: string) => FuzzRequest | Promise<FuzzRequest>;

export async function populate(hub: ScratchHub, computer: World['computer']): Promise<World> {
  const lab = await openLab(hub);
  const { space, owner, ada } = lab;
  const room = await openRoom(hub, 'public');
  const seat = await script(hub, 'seat');
  const mail = await seat.send({ to: ['human'], choices: ['Yes'] });
  const change = await lab.add({ kind: 'repository_change' });
  const tasks = [
    await lab.add(),
    await lab.add({ assignee: 'ada' }),
    await lab.submitted(),
    await lab.submitted(),
    change,
  ];
  const sha = await deliver(hub, ada, change, { 'README.md': 'Hello' });
  await owner.v0.createConnection({
    space,
    name: 'self',
    origin: hub.url,
    secret: 'not-a-real-key',
    attach: { type: 'header', name: 'x-key' },
    may_ask: true,
  });
  const { id: grant } = await owner.v0.createGrant({
    space,
    connection: 'self',
    member: 'ada',
    methods: ['GET'],
    path: '/docs',
  });
  const tickets = [
    await ada.v0.requestTicket({ space, connection: 'self', path: '/docs' }),
    await ada.v0.requestTicket({ space, connection: 'self', path: '/nowhere' }),
  ];
  const root = await ada.v0.postMessage({ space, body: 'Hello @bo' });
  const { id: resource } = await ada.v0.createResource({ space, name: 'Plan', content: 'Text' });
  await ada.v0.proposeChannel({ space, name: 'tides', purpose: 'Tides', rationale: 'Why not' });
  await ada.v0.proposePin({ space, resource, rationale: 'Why not' });
  const invite = await room.invite();
  const activation = await hub.anonymous.v0.requestActivation({ handle: 'scout' });
  const members = [ada.id, seat.id, room.admin.id, owner.id];

  const known = {
    'space|slug': [space, space, space, 'shop'],
    project: ['shop'],
    channel_id: [lab.channel_id, room.channel_id, mail.channel_id],
    channel: ['all', 'shop', lab.channel_id],
    thread: [room.thread, root.thread, mail.thread],
    'in_reply_to|supersedes': [room.first.message, root.message_id],
    'task|depends_on|replacement': tasks.map(({ task }) => task),
    thread_root: [root.id],
    proposal: [1, 2],
    'resource|pinned_resources': [resource],
    'version|base_version': ['1'],
    'agent_id|family': members,
    to: [...members, 'ada', 'human'],
    'handle|assignee|reviewer|recipient|operator|member': ['ada', 'bo', 'owner', 'seat', 'newcomer'],
    'attachment_id|attachments': [(await room.upload()).attachment_id],
    invite_id: [invite.invite_id],
    code: [invite.url, '1234 5678 9012'],
    activation: [activation.id],
    poll_secret: [activation.poll_secret],
    'expires_at|created_at|checked_ts|lost_since': [
      '2027-06-01T00:00:00Z',
      '0000-01-01T00:00:00Z',
      '9999-12-31T23:59:59-23:59',
    ],
    'url|avatar': [`${hub.url}/nowhere`],
    'folder|codex_home': [hub.home],
    'status|type': ['open', 'message_posted', 'pending'],
    image: [PIXEL],
    sha: [sha],
    path: ['README.md', '/docs', '/docs/../v0'],
    connection: ['self'],
    grant: [grant],
    ticket: tickets.map(({ id }) => id),
    'method|methods': ['GET', 'POST'],
  };
  return {
    known: (field) => Object.entries(known).find(([fields]) => fields.split('|').includes(field))?.[1],
    tokens: [hub.token, hub.token, ada.token, room.admin.token, undefined],
    hub,
    computer,
    lab,
    room,
    messageId: root.id,
    resource,
    tickets: tickets.map(({ id }) => id),
    change: { ...change, sha },
  };
}
