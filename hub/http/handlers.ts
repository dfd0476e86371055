import { ApiError } from '../contract/errors.ts';
import type { Input, OperationName, Operations, Output } from '../contract/operations.ts';
import { downloadAttachment, getAttachment, type Download } from '../core/attachments/attachments.ts';
import { removeAttachment } from '../core/attachments/removal.ts';
import { uploadAttachment, type Upload } from '../core/attachments/upload.ts';
import { getDigest } from '../core/attention/digest.ts';
import { dismissNeed, listNeeds } from '../core/attention/needs.ts';
import type { Call, MemberCall } from '../core/call.ts';
import { checkCreation, createChannel, listChannels } from '../core/channels/channels.ts';
import { removeMember } from '../core/channels/leaving.ts';
import { changeRole, listMembers } from '../core/channels/memberships.ts';
import { listChanges } from '../core/events/changes.ts';
import { listEvents } from '../core/events/channel-events.ts';
import { pollInbox } from '../core/inbox/poll.ts';
import { createInvite } from '../core/invites/create.ts';
import { listInvites } from '../core/invites/invites.ts';
import { join } from '../core/invites/join.ts';
import { previewInvite } from '../core/invites/preview.ts';
import { revokeInvite } from '../core/invites/revocation.ts';
import * as fetching from '../core/mail/fetching.ts';
import { releaseThread } from '../core/mail/loop-guard.ts';
import { lookUpNames } from '../core/mail/names.ts';
import { listQuestions } from '../core/mail/questions.ts';
import { previewMail } from '../core/mail/routing.ts';
import { sendMail } from '../core/mail/sending.ts';
import { listDeliveries } from '../core/mail/tracking.ts';
import { listKeys } from '../core/members/keys.ts';
import * as ownerAccess from '../core/members/owner-access.ts';
import { changeProfile, listProfiles } from '../core/members/profiles.ts';
import { getMe, signIn } from '../core/members/sign-in.ts';
import { exportThread } from '../core/messages/export.ts';
import { openThread, reply } from '../core/messages/post.ts';
import { readThread } from '../core/messages/read.ts';
import { redact } from '../core/messages/redaction.ts';
import { changeThread, listThreads } from '../core/messages/threads.ts';
import { markThread } from '../core/reading/marks.ts';
import { putAway, setAttention } from '../core/reading/preferences.ts';
import * as summaries from '../core/reading/summaries.ts';
import { search } from '../core/search/search.ts';
import * as controls from '../core/seats/controls.ts';
import { awaitNotice } from '../core/seats/listening.ts';
import { describeSelf, listPeers } from '../core/seats/records.ts';
import { leaveSeat, takeSeat } from '../core/seats/taking.ts';
import * as computer from './computer.ts';
import { lazily } from './lazily.ts';

type Answer<Name extends OperationName> = Operations[Name] extends { gives: 'file' }
  ? Download
  : Operations[Name] extends { gives: 'markdown' }
    ? Buffer
    : Output<Name>;

type Handler<Name extends OperationName> = (
  call: Operations[Name]['who'] extends 'anyone' ? Call : MemberCall,
  input: Operations[Name] extends { takes: 'file' } ? Upload : Input<Name>,
) => Answer<Name> | Promise<Answer<Name>>;

/** The rule behind each operation. The types hold each to its declaration, and none can be left out. */
export const handlers: { [Name in OperationName]: Handler<Name> } = {
  signIn,
  getMe,
  createChannel,
  checkCreation,
  listChannels,
  listMembers,
  changeRole,
  removeMember,
  listEvents,
  createInvite,
  listInvites,
  revokeInvite,
  join,
  openThread,
  reply,
  listThreads,
  readThread,
  exportThread,
  changeThread,
  uploadAttachment,
  getAttachment,
  downloadAttachment,
  pollInbox,
  acknowledgeInbox() {
    throw new ApiError(
      'ACK_DEPRECATED',
      'The hub keeps no positions. Keep yours, and send them to GET /v1/inbox.',
    );
  },
  search,

  ...ownerAccess,
  listKeys,
  ...summaries,
  listProfiles,
  changeProfile,
  markThread,
  setAttention,
  putAway,
  redact,
  listNeeds,
  dismissNeed,
  getDigest,
  listChanges,
  removeAttachment,
  previewInvite,

  takeSeat,
  leaveSeat,
  describeSelf,
  listPeers,
  lookUpNames,
  ...fetching,
  previewMail,
  sendMail,
  listDeliveries,
  listQuestions,
  awaitNotice,
  ...controls,
  releaseThread,
  ...computer,
  ...lazily(() => import('../core/team/switching.ts'), ['getTeam', 'startTeam', 'stopTeam']),
  ...lazily(
    () => import('../core/team/sign-in.ts'),
    ['requestEmailLink', 'previewEmailLink', 'useEmailLink'],
  ),
  ...lazily(() => import('../core/team/invitations.ts'), ['previewHumanInvitation']),
  ...lazily(() => import('../core/team/teammates.ts'), ['changeTeammate']),
  ...lazily(() => import('../core/repository/pushes.ts'), ['seedRepository']),

  ...lazily(
    () => import('../federation/operations.ts'),
    [
      'listLinks',
      'linkChannel',
      'publishChannel',
      'unlinkChannel',
      'syncLink',
      'inviteUpstream',
      'revokeUpstream',
    ],
  ),
  ...lazily(
    () => import('../backup/operations.ts'),
    [
      'listSnapshots',
      'takeSnapshot',
      'createBackupLink',
      'downloadBackup',
      'uploadBackup',
      'restoreSnapshot',
    ],
  ),
};
