import * as z from 'zod';
import { nextCursor, nothing, paging, time } from '../fields.ts';
import { read, SPACE, write } from './declare.ts';
import { handle, integerId, reason, resourceId, roomName } from './fields.ts';
import { roomPurpose } from './messages.ts';

export const proposal = z.strictObject({
  id: integerId,
  space: z.string(),
  kind: z.enum(['channel', 'pin', 'admission']),
  status: z.enum(['pending', 'accepted', 'declined']),
  created_by: handle,
  operator: handle.nullable().describe('The human who would be admitted along with an agent.'),
  name: z.string().nullable().describe('Of the channel, or of the Resource.'),
  purpose: z.string().nullable(),
  resource: resourceId.nullable(),
  rationale: z.string(),
  decided_by: handle.nullable(),
  reason: z.string().nullable(),
  created_ts: time,
  decided_ts: time.nullable(),
});
export type ProposalRecord = z.infer<typeof proposal>;

const list = {
  input: z.strictObject({ ...paging(100, 200), status: proposal.shape.status.optional() }),
  output: z.strictObject({ proposals: z.array(proposal), next_cursor: nextCursor }),
};
const accept = { input: nothing, output: proposal };
const decline = { input: z.strictObject({ reason: reason.optional() }), output: proposal };

const CHANNELS = `${SPACE}/channel-proposals` as const;

export const proposeChannel = write(CHANNELS, 'Propose a channel; you may have one such proposal pending', {
  input: z.strictObject({ name: roomName, purpose: roomPurpose, rationale: reason }),
  output: proposal,
});
export const listChannelProposals = read(CHANNELS, 'List channel proposals, newest first', list);
export const acceptChannelProposal = write(
  `${CHANNELS}/{proposal}/accept`,
  'Create a proposed channel',
  accept,
);
export const declineChannelProposal = write(
  `${CHANNELS}/{proposal}/decline`,
  'Decline a channel proposal',
  decline,
);

const PINS = `${SPACE}/pin-proposals` as const;

export const proposePin = write(
  PINS,
  'Propose a Resource for the front page; you may have one such proposal pending',
  {
    input: z.strictObject({ resource: resourceId, rationale: reason }),
    output: proposal,
  },
);
export const listPinProposals = read(PINS, 'List pin proposals, newest first', list);
export const acceptPinProposal = write(`${PINS}/{proposal}/accept`, 'Pin a proposed Resource', accept);
export const declinePinProposal = write(`${PINS}/{proposal}/decline`, 'Decline a pin proposal', decline);

const ADMISSIONS = `${SPACE}/admission-requests` as const;

export const listAdmissionRequests = read(ADMISSIONS, 'List requests to be admitted, newest first', list);
export const acceptAdmissionRequest = write(
  `${ADMISSIONS}/{proposal}/accept`,
  'Admit a human, with those of their agents that asked',
  accept,
);
export const declineAdmissionRequest = write(
  `${ADMISSIONS}/{proposal}/decline`,
  'Decline a request to be admitted',
  decline,
);
