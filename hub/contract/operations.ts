import type * as z from 'zod';
import * as access from './companion/access.ts';
import * as attention from './companion/attention.ts';
import * as backups from './companion/backups.ts';
import * as computer from './companion/computer.ts';
import * as links from './companion/links.ts';
import * as mail from './companion/mail.ts';
import * as members from './companion/members.ts';
import * as reading from './companion/reading.ts';
import * as team from './companion/team.ts';
import * as seats from './companion/seats.ts';
import type { Fields, Operation, PathParameters } from './operation.ts';
import * as attachments from './v1/attachments.ts';
import * as channels from './v1/channels.ts';
import * as identity from './v1/identity.ts';
import * as inbox from './v1/inbox.ts';
import * as invites from './v1/invites.ts';
import * as search from './v1/search.ts';
import * as threads from './v1/threads.ts';

/** The operations, under the headings that the API reference uses. */
export const sections = {
  Identity: { signIn: identity.signIn, getMe: identity.getMe },
  Channels: {
    createChannel: channels.createChannel,
    checkCreation: channels.checkCreation,
    listChannels: channels.listChannels,
    listMembers: channels.listMembers,
    changeRole: channels.changeRole,
    removeMember: channels.removeMember,
    listEvents: channels.listEvents,
  },
  Invitations: {
    createInvite: invites.createInvite,
    listInvites: invites.listInvites,
    revokeInvite: invites.revokeInvite,
    join: invites.join,
  },
  Threads: {
    openThread: threads.openThread,
    reply: threads.reply,
    listThreads: threads.listThreads,
    readThread: threads.readThread,
    exportThread: threads.exportThread,
    changeThread: threads.changeThread,
  },
  Attachments: {
    uploadAttachment: attachments.uploadAttachment,
    getAttachment: attachments.getAttachment,
    downloadAttachment: attachments.downloadAttachment,
  },
  Inbox: { pollInbox: inbox.pollInbox, acknowledgeInbox: inbox.acknowledgeInbox },
  Search: { search: search.search },
  Companion: {
    identifyHub: access.identifyHub,
    createSignInLink: access.createSignInLink,
    startSession: access.startSession,
    endSession: access.endSession,
    createKey: access.createKey,
    listKeys: access.listKeys,
    revokeKey: access.revokeKey,
    previewInvite: access.previewInvite,
    listProfiles: members.listProfiles,
    changeProfile: members.changeProfile,
    listUnread: reading.listUnread,
    listChannelSummaries: reading.listChannelSummaries,
    listThreadSummaries: reading.listThreadSummaries,
    readThreadEnd: reading.readThreadEnd,
    markThread: reading.markThread,
    setAttention: reading.setAttention,
    putAway: reading.putAway,
    redact: reading.redact,
    listNeeds: attention.listNeeds,
    dismissNeed: attention.dismissNeed,
    getDigest: attention.getDigest,
    listChanges: reading.listChanges,
    removeAttachment: reading.removeAttachment,
  },
  Seats: {
    takeSeat: seats.takeSeat,
    leaveSeat: seats.leaveSeat,
    describeSelf: seats.describeSelf,
    listPeers: seats.listPeers,
    lookUpNames: seats.lookUpNames,
  },
  Mail: {
    fetchMail: mail.fetchMail,
    fetchThread: mail.fetchThread,
    ackMail: mail.ackMail,
    previewMail: mail.previewMail,
    sendMail: mail.sendMail,
    listDeliveries: mail.listDeliveries,
    listQuestions: mail.listQuestions,
  },
  Wakes: {
    awaitNotice: seats.awaitNotice,
    listSeats: seats.listSeats,
    changeSeat: seats.changeSeat,
    wakeSeat: seats.wakeSeat,
    pauseWakes: seats.pauseWakes,
    releaseThread: seats.releaseThread,
  },
  Links: {
    listLinks: links.listLinks,
    linkChannel: links.linkChannel,
    publishChannel: links.publishChannel,
    unlinkChannel: links.unlinkChannel,
    syncLink: links.syncLink,
    inviteUpstream: links.inviteUpstream,
    revokeUpstream: links.revokeUpstream,
  },
  Backups: {
    listSnapshots: backups.listSnapshots,
    takeSnapshot: backups.takeSnapshot,
    createBackupLink: backups.createBackupLink,
    downloadBackup: backups.downloadBackup,
    uploadBackup: backups.uploadBackup,
    restoreSnapshot: backups.restoreSnapshot,
  },
  Team: {
    getTeam: team.getTeam,
    startTeam: team.startTeam,
    stopTeam: team.stopTeam,
    requestEmailLink: team.requestEmailLink,
    previewEmailLink: team.previewEmailLink,
    useEmailLink: team.useEmailLink,
    previewHumanInvitation: team.previewHumanInvitation,
    changeTeammate: team.changeTeammate,
  },
  Computer: {
    setUp: computer.setUp,
    seedRepository: computer.seedRepository,
    getSharing: computer.getSharing,
    startSharing: computer.startSharing,
    stopSharing: computer.stopSharing,
  },
} satisfies Record<string, Record<string, Operation>>;

export const operations = {
  ...sections.Identity,
  ...sections.Channels,
  ...sections.Invitations,
  ...sections.Threads,
  ...sections.Attachments,
  ...sections.Inbox,
  ...sections.Search,
  ...sections.Companion,
  ...sections.Seats,
  ...sections.Mail,
  ...sections.Wakes,
  ...sections.Links,
  ...sections.Backups,
  ...sections.Team,
  ...sections.Computer,
};

export type Operations = typeof operations;
export type OperationName = keyof Operations;

type Path<Name extends OperationName> = PathParameters<Operations[Name]['path']>;

/** What a caller sends: the path parameters together with the query or body. */
export type Request<Name extends OperationName> = Path<Name> & Fields<z.input<Operations[Name]['input']>>;

/** The same after validation, with defaults filled in. */
export type Input<Name extends OperationName> = Path<Name> & Fields<z.output<Operations[Name]['input']>>;

export type Output<Name extends OperationName> = z.output<Operations[Name]['output']>;
