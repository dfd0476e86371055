import * as z from 'zod';
import { line, nothing } from '../fields.ts';
import { operation } from '../operation.ts';
import { slug } from '../v0/fields.ts';

/** What the hub's rules know of a coding tool. The rest is in hub/harnesses. */
export interface HarnessFacts {
  /** What a window gives as its `harness`. */
  id: string;
  name: string;
  /** The last part of its agents' handles. */
  shortName: string;
  /** Whether Belfry can wake its windows with no command of the user's. */
  wakes: boolean;
  /** Whether Belfry can start its agents in the background. */
  starts: boolean;
  /** Whether a prompt that shares its window with others may have been answered there unnoticed. */
  queuesDialogs?: boolean;
}

const change = z.strictObject({
  action: z.enum(['add', 'update', 'remove']),
  file: z.string(),
  text: z.string().describe('The start of a sentence, which `file` completes.'),
});

const plan = z.strictObject({
  command: change.nullable().describe('The change to the script that the harnesses run.'),
  harnesses: z.array(
    z.strictObject({
      id: z.string(),
      name: z.string(),
      installed: z.boolean(),
      install_command: z.string().describe('What installs it, in a terminal.'),
      wakes: z.boolean().describe('Whether Belfry can wake its windows with no wake command.'),
      changes: z.array(change),
      problems: z
        .array(z.strictObject({ file: z.string(), reason: z.string() }))
        .describe('Files that are left alone.'),
      holds: z
        .array(z.strictObject({ file: z.string(), text: z.string() }))
        .describe('Settings that hold wakes.'),
      next: z.string().nullable().describe('What to do after these changes.'),
    }),
  ),
});

const path = line(1024);

export const sharingSettings = z.strictObject({
  address: z
    .union([z.ipv4(), z.ipv6()], { error: 'must be an IP address of this computer' })
    .optional()
    .describe('Where to listen. By default the first network address or, behind a proxy, loopback.'),
  port: z.int().min(0).max(65_535).default(7421),
  public_url: line(255).optional().describe('The address that others use, if it is a name or a proxy’s.'),
  certificate: path.optional().describe('The path of a PEM certificate chain, for https.'),
  private_key: path.optional(),
});
export type SharingSettings = z.infer<typeof sharingSettings>;

const sharing = z.strictObject({
  url: z.url().nullable().describe('Null while sharing is off.'),
  settings: sharingSettings.nullable(),
  problem: z.string().nullable().describe('Why it did not come back on when the hub started.'),
  addresses: z.array(z.strictObject({ address: z.string(), name: z.string() })).describe('This computer’s.'),
});
export type SharingState = z.infer<typeof sharing>;

export const computerOperations = {
  setUp: operation({
    method: 'POST',
    path: '/companion/setup',
    summary: 'Connect the coding agents on this computer, as `belfry setup` does',
    who: 'owner',
    input: z.strictObject({
      apply: z.boolean().default(false).describe('Without it, the reply only says what would change.'),
      remove: z.boolean().default(false),
      only: z
        .array(z.string())
        .optional()
        .describe('The ids of the tools to connect, if not all. Removal ignores it.'),
    }),
    output: plan,
    errors: ['UNSUPPORTED_FEATURE'],
  }),
  openDemo: operation({
    method: 'POST',
    path: '/companion/demo',
    summary: 'Start `belfry demo` beside this hub, and get a one-time link to it',
    description: 'One demo runs at a time, until this hub stops. It shares no data with this hub.',
    who: 'owner',
    input: nothing,
    output: z.strictObject({ url: z.url() }),
    errors: ['CONFLICT'],
  }),
  seedRepository: operation({
    method: 'POST',
    path: '/companion/repository-seeds',
    summary: 'Fill a Space’s empty repository from one on this computer',
    description: 'It copies one branch, with its history, as main. The source is not changed.',
    who: 'owner',
    input: z.strictObject({
      space: slug.optional().describe('That of the folder’s project, if left out.'),
      folder: path,
      branch: z
        .string()
        .trim()
        .regex(/^\w[^\s:*\p{Cc}]{0,200}$/u, 'must be the name of a branch')
        .optional()
        .describe('The one that is checked out, if left out.'),
    }),
    output: z.strictObject({ space: z.string(), main: z.string() }),
    errors: ['NOT_ALLOWED', 'NOT_WRITER', 'CONFLICT'],
  }),
  getSharing: operation({
    method: 'GET',
    path: '/companion/sharing',
    summary: 'Say whether other computers can reach this hub',
    who: 'owner',
    input: nothing,
    output: sharing,
  }),
  startSharing: operation({
    method: 'POST',
    path: '/companion/sharing',
    summary: 'Let other computers reach /v1 and the pages',
    description:
      'They can then sign in, read public channels and use invitations, under the pilot budgets. It stays on across restarts.',
    who: 'owner',
    input: sharingSettings,
    output: sharing,
  }),
  stopSharing: operation({
    method: 'DELETE',
    path: '/companion/sharing',
    summary: 'Close the hub to other computers',
    who: 'owner',
    input: nothing,
    output: sharing,
  }),
};
