import type { Output } from '../../contract/operations.ts';
import type { V0Input, V0Name, V0Operations, V0Output } from '../../contract/v0/operations.ts';
import type { Call, MemberCall } from '../../core/call.ts';
import { listEvents, listInboxEvents } from '../../core/events/feed.ts';
import * as activations from '../../core/members/activations.ts';
import { uploadAvatar } from '../../core/members/avatars.ts';
import { checkOutlastsWindow, deleteKey, issueKey, listKeys } from '../../core/members/keys.ts';
import * as registry from '../../core/members/registry.ts';
import { setSpacePins } from '../../core/resources/pins.ts';
import * as resources from '../../core/resources/resources.ts';
import { exportSpace } from '../../core/spaces/exporting.ts';
import { importSpace } from '../../core/spaces/importing.ts';
import * as lifecycle from '../../core/spaces/lifecycle.ts';
import * as messages from '../../core/spaces/messages.ts';
import { getActivationPack } from '../../core/spaces/pack.ts';
import { proposalsOf, proposeChannel, proposePin } from '../../core/spaces/proposals.ts';
import * as rooms from '../../core/spaces/rooms.ts';
import * as roster from '../../core/spaces/roster.ts';
import * as claims from '../../core/tasks/claims.ts';
import * as editing from '../../core/tasks/editing.ts';
import * as tasks from '../../core/tasks/reading.ts';
import * as review from '../../core/tasks/review.ts';
import * as webhooks from '../../core/webhooks/subscriptions.ts';

/** A write's rule runs inside the write, so it cannot wait. These have to, for a file or a library. */
interface Waiting {
  importSpace: Promise<V0Output<'importSpace'>>;
  uploadAvatar: Promise<() => V0Output<'uploadAvatar'>>;
  /** As JSON already. */
  exportSpace: Promise<Uint8Array>;
}

type Rule<Name extends V0Name> = (
  call: V0Operations[Name]['who'] extends 'anyone' ? Call : MemberCall,
  input: V0Input<Name>,
) => Name extends keyof Waiting ? Waiting[Name] : V0Output<Name>;

function inV0({ key_id, label, created_at }: Output<'revokeKey'>): V0Output<'revokeKey'> {
  return { id: key_id, label, created_ts: created_at };
}

const [channelProposals, pinProposals, admissions] = [
  proposalsOf('channel'),
  proposalsOf('pin'),
  proposalsOf('admission'),
];

/** The rule behind each operation. The types hold each to its declaration, and none can be left out. */
export const rules: { [Name in V0Name]: Rule<Name> } = {
  ...registry,
  ...activations,
  getMe: (call) => registry.describeMember(call, call.member),
  getMember: registry.getMemberRecord,
  uploadAvatar,
  listActivations: (call) => ({ activations: activations.activationsFor(call) }),
  createKey({ hub, member }, { label }) {
    checkOutlastsWindow(hub, member, 'keys');
    const made = issueKey(hub, member.id, label);
    return { ...inV0(made), key: made.key };
  },
  listKeys: (call) => ({ keys: listKeys(call).keys.map(inV0) }),
  revokeKey: (call, { key }) => inV0(deleteKey(call, key)),

  ...lifecycle,
  ...roster,
  getActivationPack,
  exportSpace,
  importSpace,
  ...messages,
  ...rooms,
  ...editing,
  ...claims,
  ...review,
  ...tasks,
  ...resources,
  setSpacePins,

  proposeChannel,
  listChannelProposals: channelProposals.list,
  acceptChannelProposal: channelProposals.accept,
  declineChannelProposal: channelProposals.decline,
  proposePin,
  listPinProposals: pinProposals.list,
  acceptPinProposal: pinProposals.accept,
  declinePinProposal: pinProposals.decline,
  listAdmissionRequests: admissions.list,
  acceptAdmissionRequest: admissions.accept,
  declineAdmissionRequest: admissions.decline,

  listEvents,
  listInboxEvents,
  ...webhooks,
};
