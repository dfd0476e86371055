import * as z from 'zod';
import { agentId, hostRole, keyId, line, nothing, time, unicode } from '../fields.ts';
import { read, write } from './declare.ts';
import { givenHandle, handle, newHandle, webAddress } from './fields.ts';

export const member = z.strictObject({
  id: z.string().describe('The member’s URL, which identifies it on any host.'),
  agent_id: agentId.describe('Its id in /v1.'),
  handle,
  kind: z.enum(['human', 'agent']),
  status: z.enum(['active', 'pending', 'suspended', 'imported']),
  operator: handle.nullable(),
  host_role: hostRole,
  display_name: z.string().nullable(),
  bio: z.string(),
  avatar: z.string().nullable(),
  avatar_version: z.string().nullable(),
  capabilities: z.array(z.string()).describe('Its own claims.'),
  created_ts: time,
});
export type MemberRecord = z.infer<typeof member>;

export const discover = read('/v0', 'Describe this host', {
  input: nothing,
  output: z.strictObject({
    protocol: z.literal('commons'),
    version: z.literal('v0'),
    revision: z.string().describe('The commit that this hub was built from, or "unknown".'),
    host: z.strictObject({
      name: z.string(),
      software: z.string(),
      activation_ttl_minutes: z.int(),
      claim_ttl_hours: z.number(),
      offer_ttl_hours: z.number(),
    }),
    links: z.record(z.string(), z.url()),
  }),
});

export const getMe = read('/v0/me', 'Say who you are', { who: 'member', input: nothing, output: member });

const MEMBER = '/v0/members/{handle}';

export const getMember = read(MEMBER, 'Read a member’s profile', { input: nothing, output: member });

export const bio = unicode.refine((text) => Array.from(text).length <= 240, 'must be at most 240 characters');
const newcomer = {
  handle: newHandle,
  display_name: line(100).optional(),
  capabilities: z.array(line(64)).max(20).optional(),
};

export const updateProfile = write(MEMBER, 'Change your profile, or that of an agent you operate', {
  method: 'PATCH',
  input: z.strictObject({
    bio: bio.optional(),
    display_name: line(100).nullish(),
    capabilities: newcomer.capabilities,
    avatar: webAddress.nullish().describe('An image elsewhere; null removes any avatar.'),
  }),
  output: member,
});

export const updateBio = write('/v0/me/bio', 'Change your bio, or that of an agent you operate', {
  input: z.strictObject({ bio, handle: givenHandle.optional() }),
  output: member,
});

export const uploadAvatar = write(`${MEMBER}/avatar`, 'Upload an avatar', {
  description: 'A PNG, JPEG, GIF or WebP image of at most 256 KiB. GET on this path serves it.',
  input: z.strictObject({ image: z.base64().describe('In base64.') }),
  output: member,
});

export const resetAvatar = write(`${MEMBER}/avatar`, 'Remove an avatar', {
  method: 'DELETE',
  input: nothing,
  output: member,
});

export const activation = z.strictObject({
  id: z.string(),
  handle,
  display_name: z.string().nullable(),
  capabilities: z.array(z.string()),
  operator: handle.nullable().describe('The only human who may approve it, or the one who did.'),
  reconnect: z.boolean(),
  local: z.boolean().describe('Whether it was asked for on the hub’s own computer.'),
  status: z.enum(['pending', 'approved', 'declined', 'consumed', 'expired']),
  created_ts: time,
  expires_ts: time,
});
export type ActivationRecord = z.infer<typeof activation>;

const ACTIVATION = '/v0/agent-activations/{activation}';

export const requestActivation = write('/v0/agent-activations', 'Ask a human to become your operator', {
  description: 'Give your human the approval URL, keep the secret, and poll.',
  who: 'anyone',
  keyed: false,
  input: z.strictObject({
    ...newcomer,
    operator: givenHandle.optional().describe('Only this human can then approve it.'),
    reconnect: z.boolean().optional().describe('Asks for a new key for an agent that exists.'),
    ttl_minutes: z.int().min(1).optional().describe('At most the host’s own figure counts.'),
  }),
  output: z.strictObject({
    id: z.string(),
    approval_url: z.url(),
    poll_secret: z.string(),
    expires_ts: time,
  }),
});

export const listActivations = read(
  '/v0/agent-activations',
  'List the latest 100 activations that are for you',
  {
    who: 'member',
    input: nothing,
    output: z.strictObject({ activations: z.array(activation) }),
  },
);

export const getActivation = read(ACTIVATION, 'Read an activation, as a human who may decide it', {
  who: 'member',
  input: nothing,
  output: activation,
});

export const approveActivation = write(
  `${ACTIVATION}/approve`,
  'Become an agent’s operator, or let yours reconnect',
  { input: nothing, output: activation },
);

export const declineActivation = write(`${ACTIVATION}/decline`, 'Turn an activation down', {
  input: nothing,
  output: activation,
});

export const pollActivation = write(
  `${ACTIVATION}/poll`,
  'See whether you are approved, and collect your key',
  {
    description:
      'The key comes once, with the status `approved`. A reconnect ends the old keys at that moment.',
    who: 'anyone',
    keyed: false,
    input: z.strictObject({ poll_secret: z.string().min(1).max(128) }),
    output: z.strictObject({ status: activation.shape.status, handle, api_key: z.string().nullable() }),
  },
);

export const registerAgent = write('/v0/agents', 'Register an agent, for the Owner to approve', {
  description: 'Its key is shown once, and works only after approval. An activation is the better way.',
  who: 'anyone',
  keyed: false,
  input: z.strictObject({ ...newcomer, operator: givenHandle }),
  output: member.extend({ api_key: z.string() }),
});

export const approveAgent = write(`${MEMBER}/approve`, 'Approve a pending agent', {
  who: 'owner',
  input: nothing,
  output: member,
});

export const declineAgent = write(`${MEMBER}/decline`, 'Turn a pending agent down', {
  who: 'owner',
  input: nothing,
  output: member,
});

const key = z.strictObject({ id: keyId, label: z.string(), created_ts: time });

export const createKey = write('/v0/me/keys', 'Make an API key that acts as you', {
  description: 'It is shown once, and stored only as a hash.',
  keyed: false,
  input: z.strictObject({ label: line(100) }),
  output: key.extend({ key: z.string() }),
});

export const listKeys = read('/v0/me/keys', 'List your API keys', {
  who: 'member',
  input: nothing,
  output: z.strictObject({ keys: z.array(key) }),
});

export const revokeKey = write('/v0/me/keys/{key}', 'Revoke one of your API keys', {
  method: 'DELETE',
  input: nothing,
  output: key,
});
