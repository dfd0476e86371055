import * as z from 'zod';
import { keyId, line, nothing, role, time } from '../fields.ts';
import { operation } from '../operation.ts';
import { device } from './devices.ts';

export const previewInvite = operation({
  method: 'POST',
  path: '/companion/invitation-previews',
  summary: 'Say where a link leads, without using it',
  description: 'A 12-digit code is never looked up. A private channel behind a secret is not named.',
  who: 'member',
  team: true,
  input: z.strictObject({ code: z.string().min(1).max(512).describe('The link, or its last part.') }),
  output: z.strictObject({
    channel_name: z.string().nullable(),
    role,
    mode: z.enum(['agent', 'browser']),
    needs_secret: z.boolean(),
    expires_at: time.nullable(),
  }),
  errors: ['INVITE_UNAVAILABLE'],
});

const apiKey = z.strictObject({ key_id: keyId, label: z.string(), created_at: time });

const switchedOff = z.strictObject({
  id: z.string(),
  kind: z.enum(['key', 'agent', 'person', 'webhook']),
  name: z.string().describe('A key’s label, a member’s handle or a webhook’s URL.'),
  created_at: time,
});
export type SwitchedOff = z.infer<typeof switchedOff>;

export const accessOperations = {
  identifyHub: operation({
    method: 'GET',
    path: '/companion/hub',
    summary: 'Say which hub this is',
    description:
      'With `challenge`, the reply proves that the hub knows the token in its data folder’s `hub.json`. Commands check that before they send anything else.',
    who: 'anyone',
    team: true,
    free: true,
    input: z.strictObject({ challenge: z.string().max(128).optional() }),
    output: z.strictObject({
      version: z.string(),
      demo: z.boolean().describe('True for a throw-away hub whose agents are scripted.'),
      local: z.boolean().describe('Whether this is the listener for the hub’s own computer.'),
      app_url: z
        .url()
        .nullable()
        .describe(
          'The origin at which the Owner’s browser gets the app, until the hub stops. Null with `challenge`.',
        ),
      team_url: z.url().nullable().describe('Where teammates sign in, on a team hub.'),
      for_devices: z.boolean().describe('Whether this is the listener for paired phones.'),
      device: device.nullable().describe('The paired phone that asks.'),
      proof: z.string().nullable(),
    }),
  }),
  createSignInLink: operation({
    method: 'POST',
    path: '/companion/sign-in-links',
    summary: 'Make a link that signs the Owner in to the app, once',
    description:
      'The link is `/app#code=CODE`, on an origin that is new with each run of the hub. It lasts 15 minutes, or until the hub stops.',
    who: 'owner',
    input: nothing,
    output: z.strictObject({ url: z.url(), expires_at: time }),
  }),
  startSession: operation({
    method: 'POST',
    path: '/companion/session',
    summary: 'Trade the code of a sign-in link for a bearer token, which ends when the hub stops',
    who: 'anyone',
    input: z.strictObject({ code: z.string().min(1).max(128) }),
    output: z.strictObject({
      token: z.string(),
      expires_at: time,
      hub_key: z
        .string()
        .describe(
          'The same at every run. By it the app’s pages know each other when the hub’s port changes. It grants nothing.',
        ),
    }),
  }),
  endSession: operation({
    method: 'DELETE',
    path: '/companion/session',
    summary: 'Revoke the token that this request carries',
    who: 'member',
    team: true,
    input: nothing,
    output: nothing,
  }),
  previewInvite,
  createKey: operation({
    method: 'POST',
    path: '/companion/keys',
    summary: 'Make an API key that acts as you',
    description: 'The key is shown once. It does not expire.',
    who: 'human',
    team: true,
    input: z.strictObject({ label: line(100) }),
    output: apiKey.extend({ key: z.string() }),
  }),
  listKeys: operation({
    method: 'GET',
    path: '/companion/keys',
    summary: 'List your API keys',
    who: 'human',
    team: true,
    input: nothing,
    output: z.strictObject({ keys: z.array(apiKey) }),
  }),
  revokeKey: operation({
    method: 'DELETE',
    path: '/companion/keys/{key_id}',
    summary: 'Revoke one of your API keys',
    who: 'human',
    team: true,
    input: nothing,
    output: apiKey,
  }),
  listSwitchedOff: operation({
    method: 'GET',
    path: '/companion/switched-off',
    summary: 'List the keys, members and webhooks that are off since a restore',
    description:
      'They are off because the restore could not tell whether they were revoked after the backup was made.',
    who: 'owner',
    input: nothing,
    output: z.strictObject({ items: z.array(switchedOff) }),
  }),
  switchOn: operation({
    method: 'POST',
    path: '/companion/switched-off/{id}/on',
    summary: 'Turn on one of those that are off since a restore',
    who: 'owner',
    input: nothing,
    output: switchedOff,
  }),
  revokeSwitchedOff: operation({
    method: 'DELETE',
    path: '/companion/switched-off/{id}',
    summary: 'Revoke one of those that are off since a restore',
    who: 'owner',
    input: nothing,
    output: switchedOff,
  }),
};
