import type { Output } from '../../contract/operations.ts';
import type { V0Input, V0Name, V0Operations, V0Output } from '../../contract/v0/operations.ts';
import * as keys from '../../core/actions/members/keys.ts';
import * as invitations from '../../core/actions/members/team-invitations.ts';
import { exportSpace } from '../../core/actions/spaces/exporting.ts';
import { importSpace } from '../../core/actions/spaces/importing.ts';
import * as lifecycle from '../../core/actions/spaces/lifecycle.ts';
import * as messages from '../../core/actions/spaces/messages.ts';
import { getActivationPack } from '../../core/actions/spaces/pack.ts';
import { replaceProposer } from '../../core/actions/spaces/proposer.ts';
import * as roster from '../../core/actions/spaces/roster.ts';
import { listHosts } from '../../core/channels/spaces/authority.ts';
import { updateTask } from '../../core/actions/work/task-editing.ts';
import { approveTicket, declineTicket } from '../../core/actions/work/ticket-decisions.ts';
import * as activations from '../../core/agents/directory/activations.ts';
import { activationsFor } from '../../core/agents/directory/activations.ts';
import * as registry from '../../core/agents/directory/records.ts';
import { describeMember, getMemberRecord, uploadAvatar } from '../../core/agents/directory/records.ts';
import { approveAgent, declineAgent, registerAgent } from '../../core/agents/directory/registrations.ts';
import { createWebhook, deleteWebhook, listWebhooks } from '../../core/links/webhooks.ts';
import * as rooms from '../../core/messages/spaces/rooms.ts';
import {
  createConnection,
  deleteConnection,
  listConnections,
  updateConnection,
} from '../../core/work/connections/connections.ts';
import { executeTicket, listExecutions } from '../../core/work/connections/executions.ts';
import * as grants from '../../core/work/connections/grants.ts';
import * as tickets from '../../core/work/connections/tickets.ts';
import { listEvents, listInboxEvents } from '../../core/work/feed.ts';
import { proposalsOf, proposeChannel, proposePin } from '../../core/work/proposals.ts';
import { publishChange, submitChange } from '../../core/work/repository/delivery.ts';
import { requestChanges, requestInspection } from '../../core/work/repository/inspection.ts';
import {
  getChanges,
  getRepository,
  getRepositoryFile,
  listRepositoryFiles,
} from '../../core/work/repository/reading.ts';
import * as resourceEditing from '../../core/work/resources/editing.ts';
import { listSpacePins, setSpacePins } from '../../core/work/resources/pins.ts';
import * as resources from '../../core/work/resources/resources.ts';
import * as boards from '../../core/work/tasks/board.ts';
import * as claims from '../../core/work/tasks/claims.ts';
import { closeTask } from '../../core/work/tasks/closing.ts';
import * as editing from '../../core/work/tasks/editing.ts';
import * as tasks from '../../core/work/tasks/reading.ts';
import * as results from '../../core/work/tasks/results.ts';
import * as review from '../../core/work/tasks/review.ts';
import type { AsyncHandler, Handler } from '../handler.ts';

// The handlers of /v0. The types hold each to its declaration, and none can be left out.

/** Bytes are JSON already. */
type Answer<Name extends V0Name> = V0Output<Name> | Uint8Array;

export const asyncHandlers = {
  uploadAvatar,
  getActivationPack,
  importSpace,
  exportSpace,
  setSpacePins,
  listSpacePins,
  getRepository,
  listRepositoryFiles,
  getRepositoryFile,
  getChanges,
  submitChange,
  publishChange,
  createConnection,
  updateConnection,
  deleteConnection,
  executeTicket,
  listExecutions,
} satisfies { [Name in V0Name]?: AsyncHandler<V0Operations[Name], V0Input<Name>, Answer<Name>> };

function inV0({ key_id, label, created_at }: Output<'revokeKey'>): V0Output<'revokeKey'> {
  return { id: key_id, label, created_ts: created_at };
}

const [channelProposals, pinProposals, admissions] = [
  proposalsOf('channel'),
  proposalsOf('pin'),
  proposalsOf('admission'),
];

export const handlers: {
  [Name in Exclude<V0Name, keyof typeof asyncHandlers>]: Handler<
    V0Operations[Name],
    V0Input<Name>,
    V0Output<Name>
  >;
} = {
  ...registry,
  ...activations,
  registerAgent,
  approveAgent,
  declineAgent,
  getMe: (call) => describeMember(call, call.member),
  getMember: getMemberRecord,
  listActivations: (call) => ({ activations: activationsFor(call) }),
  createKey(call, input) {
    const made = keys.createKey(call, input);
    return { ...inV0(made), key: made.key };
  },
  listKeys: (call) => ({ keys: keys.listKeys(call).keys.map(inV0) }),
  revokeKey: (call, { key }) => inV0(keys.revokeKey(call, { key_id: key })),

  ...lifecycle,
  ...roster,
  replaceProposer,
  listHosts,
  ...messages,
  ...rooms,
  ...editing,
  ...claims,
  ...results,
  ...review,
  updateTask,
  closeTask,
  ...tasks,
  ...boards,
  requestInspection,
  requestChanges,
  ...resources,
  ...resourceEditing,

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
  createWebhook,
  listWebhooks,
  deleteWebhook,
  createInboxWebhook: createWebhook,
  listInboxWebhooks: (call) => listWebhooks(call, {}),
  deleteInboxWebhook: deleteWebhook,
  listConnections,
  ...grants,
  ...tickets,
  approveTicket,
  declineTicket,
  ...invitations,
};
