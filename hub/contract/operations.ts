import type * as z from 'zod';
import { accessOperations } from './companion/access.ts';
import { alertOperations } from './companion/alerts.ts';
import { attentionOperations } from './companion/attention.ts';
import { backupOperations } from './companion/backups.ts';
import { computerOperations } from './companion/computer.ts';
import { landingOperations } from './companion/landing.ts';
import { deviceOperations } from './companion/devices.ts';
import { linkOperations } from './companion/links.ts';
import { mailOperations } from './companion/mail.ts';
import { memberOperations } from './companion/members.ts';
import { planningOperations } from './companion/planning.ts';
import { awaitUsableParts, findOwnersProject } from './companion/owner-project.ts';
import { readingOperations } from './companion/reading.ts';
import { reviewOperations } from './companion/review.ts';
import { find } from './companion/search.ts';
import { seatOperations } from './companion/seats.ts';
import { secretOperations } from './companion/secrets.ts';
import { supervisingOperations } from './companion/supervising.ts';
import { startOperations } from './companion/starts.ts';
import { secretStoreOperations } from './companion/secret-store.ts';
import { teamOperations } from './companion/team.ts';
import { tokenOperations } from './companion/tokens.ts';
import { wakeOperations } from './companion/wakes.ts';
import { flatten, type Fields, type Operation, type PathParameters } from './operation.ts';
import { attachmentOperations } from './v1/attachments.ts';
import { channelOperations } from './v1/channels.ts';
import { identityOperations } from './v1/identity.ts';
import { inboxOperations } from './v1/inbox.ts';
import { inviteOperations } from './v1/invites.ts';
import { search } from './v1/search.ts';
import { threadOperations } from './v1/threads.ts';

/** The operations, under the headings that the API reference uses. */
export const sections = {
  Identity: identityOperations,
  Channels: channelOperations,
  Invitations: inviteOperations,
  Threads: threadOperations,
  Attachments: attachmentOperations,
  Inbox: inboxOperations,
  Search: { search, find },
  Access: accessOperations,
  Devices: deviceOperations,
  Companion: {
    ...memberOperations,
    ...readingOperations,
    ...attentionOperations,
    findOwnersProject,
    awaitUsableParts,
  },
  Secrets: secretOperations,
  Seats: seatOperations,
  Supervising: supervisingOperations,
  Alerts: alertOperations,
  Starting: startOperations,
  Mail: mailOperations,
  Planning: planningOperations,
  Review: reviewOperations,
  Landing: landingOperations,
  Wakes: wakeOperations,
  Tokens: tokenOperations,
  Links: linkOperations,
  Backups: backupOperations,
  Team: { ...teamOperations, ...secretStoreOperations },
  Computer: computerOperations,
} satisfies Record<string, Record<string, Operation>>;

export const operations = flatten(sections);

export type Operations = typeof operations;
export type OperationName = keyof Operations;

type Path<Name extends OperationName> = PathParameters<Operations[Name]['path']>;

/** What a caller sends: the path parameters together with the query or body. */
export type Request<Name extends OperationName> = Path<Name> & Fields<z.input<Operations[Name]['input']>>;

/** The same after validation, with defaults filled in. */
export type Input<Name extends OperationName> = Path<Name> & Fields<z.output<Operations[Name]['input']>>;

export type Output<Name extends OperationName> = z.output<Operations[Name]['output']>;
