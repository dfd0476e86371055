import * as z from 'zod';
import { nothing, time } from '../fields.ts';
import { read, SPACE, write } from './declare.ts';
import { handle } from './fields.ts';

const invitation = z.strictObject({
  id: z.string(),
  space: z.string().nullable(),
  created_by: handle,
  created_ts: time,
  expires_ts: time,
});
export type HumanInvitation = z.infer<typeof invitation>;

const creating = {
  description: 'Only on a team hub. Its URL is shown once, works once, and lasts seven days.',
  keyed: false,
  input: nothing,
  output: invitation.extend({ url: z.url() }),
};

export const inviteToSpace = write(
  `${SPACE}/invitations`,
  'Invite a human to a Space that you are in',
  creating,
);
export const inviteToHub = write(
  '/v0/invitations',
  'Invite a human to the hub, as the Owner, a Host or a server-admin',
  creating,
);

export const listHumanInvitations = read('/v0/invitations', 'List the open invitations that you can revoke', {
  who: 'member',
  input: nothing,
  output: z.strictObject({ invitations: z.array(invitation) }),
});

export const revokeHumanInvitation = write(
  '/v0/invitations/{invitation}',
  'Revoke an invitation: your own, one to a Space that you steward, or one to the hub',
  {
    method: 'DELETE',
    input: nothing,
    output: invitation,
  },
);

export const acceptHumanInvitation = write(
  '/v0/invitations/accept',
  'Use an invitation, as a human who is signed in',
  {
    input: z.strictObject({
      code: z.string().trim().max(600).describe('The URL, or what follows its #invitation=.'),
    }),
    output: invitation,
  },
);
