// Asking for a channel, a pin or admission. Each waits for a human, and is decided once.

import { conflict, notAllowed, notFound } from '../../contract/errors.ts';
import type { SpaceEventType } from '../../contract/events.ts';
import type { V0Input, V0Output } from '../../contract/v0/operations.ts';
import type { ProposalRecord } from '../../contract/v0/proposals.ts';
import { MAX_PINS } from '../../contract/v0/terms.ts';
import { nextNumber } from '../../store/settings.ts';
import type { Actor, Call, MemberCall, TxActor, TxCall } from '../base/call.ts';
import { timestamp } from '../base/clock.ts';
import { END, pager } from '../base/cursors.ts';
import type { Hub, TxHub } from '../base/hub.ts';
import { updateRow } from '../base/rows.ts';
import { unpackList } from '../base/stored-lists.ts';
import type { Access } from '../channels/access.ts';
import { admit, findMembership } from '../channels/memberships.ts';
import { enterSpace, isParticipant, isStewardOrHost, readableSpace } from '../channels/spaces/authority.ts';
import { logInSpace, requireActive, spaceOf, type Space } from '../channels/spaces/spaces.ts';
import { getMember, handleOf, hostRoleOf, principalOf } from '../identity/members.ts';
import { checkRoomIsNew, openRoom } from '../messages/spaces/rooms.ts';
import { replacePins } from './resources/pins.ts';
import { resourceIn } from './resources/resources.ts';

/** A row of `proposals`. */
export interface Proposal extends Pick<
  ProposalRecord,
  'id' | 'kind' | 'status' | 'name' | 'purpose' | 'resource' | 'rationale' | 'reason'
> {
  channel_id: string;
  member_id: string;
  decided_by: string | null;
  created_at: string;
  decided_at: string | null;
}

type Kind = Proposal['kind'];

const EVENTS: Record<Kind, Record<Proposal['status'], SpaceEventType>> = {
  channel: {
    pending: 'channel_proposed',
    accepted: 'channel_proposal_accepted',
    declined: 'channel_proposal_declined',
  },
  pin: { pending: 'pin_proposed', accepted: 'pin_proposal_accepted', declined: 'pin_proposal_declined' },
  admission: {
    pending: 'admission_requested',
    accepted: 'admission_accepted',
    declined: 'admission_declined',
  },
};

export function describeProposal(hub: Hub, proposal: Proposal): ProposalRecord {
  const { channel_id, member_id, decided_by, created_at, decided_at, ...plain } = proposal;
  const { handle, operator_id } = getMember(hub.store, member_id);
  return {
    ...plain,
    space: spaceOf(hub, channel_id).slug,
    name: plain.name ?? hub.store.value('SELECT name FROM resources WHERE id = ?', plain.resource) ?? null,
    created_by: handle,
    operator: operator_id && handleOf(hub, operator_id),
    decided_by: decided_by && handleOf(hub, decided_by),
    created_ts: created_at,
    decided_ts: decided_at,
  };
}

/** With no id, it gets the next. */
export function insertProposal(hub: TxHub, proposal: Omit<Proposal, 'id'> & { id: number | null }): number {
  return hub.store.run(
    `INSERT INTO proposals VALUES (coalesce(@id, ${nextNumber('(SELECT max(id) FROM proposals)')}), @channel_id, @kind, @member_id, @name, @purpose, @resource, @rationale, @status,
                                   @decided_by, @reason, @created_at, @decided_at)`,
    { ...proposal },
  ).lastInsertRowid;
}

function pendingIn(hub: Hub, { channel_id }: Space, kind: Kind): Proposal[] {
  return hub.store.all(
    `SELECT * FROM proposals WHERE channel_id = ? AND kind = ? AND status = 'pending'`,
    channel_id,
    kind,
  );
}

type Terms = Pick<Proposal, 'rationale'> & Partial<Pick<Proposal, 'name' | 'purpose' | 'resource'>>;

function propose(call: TxCall, space: Space, kind: Kind, terms: Terms): ProposalRecord {
  const { hub, member } = call;
  const own = pendingIn(hub, space, kind).find(({ member_id }) => member_id === member.id);
  if (own)
    throw conflict(`Your ${kind} proposal ${own.id} is still pending, and you may have one at a time.`);
  const proposal = {
    name: null,
    purpose: null,
    resource: null,
    ...terms,
    channel_id: space.channel_id,
    kind,
    member_id: member.id,
    status: 'pending',
    decided_by: null,
    reason: null,
    created_at: timestamp(hub.clock),
    decided_at: null,
  } as const;
  const id = insertProposal(hub, { ...proposal, id: null });
  logInSpace(call, space.channel_id, EVENTS[kind].pending, {
    subject: `proposal:${id}`,
    payload: { proposal: id, ...terms },
  });
  return describeProposal(hub, { ...proposal, id });
}

export function proposeChannel(
  call: TxCall,
  { space: slug, ...terms }: V0Input<'proposeChannel'>,
): ProposalRecord {
  const { space } = enterSpace(call, slug);
  checkRoomIsNew(call.hub, space, terms);
  return propose(call, space, 'channel', terms);
}

export function proposePin(call: TxCall, { space: slug, ...terms }: V0Input<'proposePin'>): ProposalRecord {
  const { space } = enterSpace(call, slug);
  const { id } = resourceIn(call.hub, space, terms.resource);
  if (unpackList(space.pins).includes(id)) throw conflict('That Resource is pinned already.');
  if (pendingIn(call.hub, space, 'pin').some(({ resource }) => resource === id))
    throw conflict('That Resource is proposed already.');
  return propose(call, space, 'pin', terms);
}

/** Asking again changes nothing. Returns the request's id. */
export function requestAdmission(call: TxCall, space: Space, rationale: string): number {
  const own = pendingIn(call.hub, space, 'admission').find(({ member_id }) => member_id === call.member.id);
  return (own ?? propose(call, space, 'admission', { rationale })).id;
}

function settle(
  call: TxActor,
  proposal: Proposal,
  status: 'accepted' | 'declined',
  reason: string | null = null,
): ProposalRecord {
  const { hub, member } = call;
  const { id, kind, channel_id, member_id } = proposal;
  const decision = { status, reason, decided_by: member.id, decided_at: timestamp(hub.clock) };
  updateRow(hub, 'proposals', id, decision);
  logInSpace(call, channel_id, EVENTS[kind][status], {
    subject: `proposal:${id}`,
    payload: { proposal: id, member: member_id, reason },
  });
  return describeProposal(hub, { ...proposal, ...decision });
}

/** A member who was let in another way waits no longer. */
export function settleRequestsOf(call: TxActor, space: Space, memberId: string): void {
  for (const request of pendingIn(call.hub, space, 'admission')) {
    if (request.member_id === memberId) settle(call, request, 'accepted');
  }
}

/** For a Resource that is being deleted. */
export function endProposalsToPin(call: TxActor, space: Space, resource: string): void {
  for (const proposal of pendingIn(call.hub, space, 'pin')) {
    if (proposal.resource === resource) settle(call, proposal, 'declined', 'The Resource was deleted.');
  }
  const sql = `UPDATE proposals SET resource = NULL WHERE channel_id = ? AND kind = 'pin' AND resource = ?`;
  call.hub.store.run(sql, space.channel_id, resource);
}

/** Channels are for stewards and Hosts, pins for Hosts, and admission for stewards or an admitted operator. */
export function mayDecide(actor: Actor, access: Access, { kind, member_id }: Proposal): boolean {
  const { hub, member } = actor;
  if (kind === 'channel') return isStewardOrHost(actor, access);
  if (kind === 'pin') return hostRoleOf(hub, member) !== null;
  return (
    access.isAdmin ||
    (getMember(hub.store, member_id).operator_id === member.id &&
      isParticipant(hub, access.space as Space, member))
  );
}

const DECIDERS: Record<Kind, string> = {
  channel: 'an admin of this project, the Owner or a Host',
  pin: 'the Owner or a Host',
  admission: 'an admin of this project',
};

const ON_ACCEPT: Record<Kind, (call: TxCall, space: Space, proposal: Proposal) => void> = {
  channel(call, space, { name, purpose }) {
    const terms = { name: name ?? '', purpose: purpose ?? '' };
    checkRoomIsNew(call.hub, space, terms);
    openRoom(call, space.channel_id, { kind: 'named', ...terms });
  },
  pin(call, space, { resource }) {
    const pins = new Set([...unpackList<string>(space.pins), resource ?? '']);
    if (pins.size > MAX_PINS)
      throw conflict(`The front page holds at most ${MAX_PINS} pins. Remove one first.`);
    replacePins(call, space, [...pins]);
  },
  admission(call, space, proposal) {
    const { hub } = call;
    const channelId = space.channel_id;
    const humanOf = ({ member_id }: Proposal): string => principalOf(getMember(hub.store, member_id));
    const ofSameHuman = pendingIn(hub, space, 'admission').filter(
      (other) => humanOf(other) === humanOf(proposal),
    );
    for (const { member_id: memberId } of [proposal, ...ofSameHuman]) {
      if (!findMembership(hub, channelId, memberId)) admit(hub, { channelId, memberId, role: 'member' });
    }
    for (const request of ofSameHuman) settle(call, request, 'accepted');
  },
};

interface Decisions {
  list: (call: Call, input: V0Input<'listPinProposals'>) => V0Output<'listPinProposals'>;
  accept: (call: TxCall, input: V0Input<'acceptPinProposal'>) => ProposalRecord;
  decline: (call: TxCall, input: V0Input<'declinePinProposal'>) => ProposalRecord;
}

/** The operations that every kind has. */
export function proposalsOf(kind: Kind): Decisions {
  function undecided(call: MemberCall, input: V0Input<'acceptPinProposal'>): [Space, Proposal] {
    const access = readableSpace(call, input.space);
    const sql = 'SELECT * FROM proposals WHERE id = ? AND channel_id = ? AND kind = ?';
    const proposal = call.hub.store.get<Proposal>(sql, Number(input.proposal), access.channel.id, kind);
    if (!proposal) throw notFound('proposal');
    if (!mayDecide(call, access, proposal)) throw notAllowed(`Only ${DECIDERS[kind]} can decide that.`);
    requireActive(access.space);
    if (proposal.status !== 'pending') throw conflict(`That proposal was ${proposal.status} already.`);
    return [access.space, proposal];
  }

  return {
    list(call, input) {
      const { channel_id } = readableSpace(call, input.space).space;
      const { last = END, fetch, page } = pager(input, kind, channel_id, input.status);
      const found = call.hub.store.all<Proposal>(
        'SELECT * FROM proposals WHERE channel_id = ? AND kind = ? AND id < ? AND status = coalesce(?, status) ORDER BY id DESC LIMIT ?',
        channel_id,
        kind,
        last,
        input.status ?? null,
        fetch,
      );
      const { rows, next_cursor } = page(found, ({ id }) => id);
      return { proposals: rows.map((row) => describeProposal(call.hub, row)), next_cursor };
    },
    accept(call, input) {
      const [space, proposal] = undecided(call, input);
      const accepted = settle(call, proposal, 'accepted');
      ON_ACCEPT[kind](call, space, proposal);
      return accepted;
    },
    decline: (call, input) => settle(call, undecided(call, input)[1], 'declined', input.reason),
  };
}
