import { ApiError } from '../../contract/errors.ts';
import type { Input, OperationName, Operations, Output } from '../../contract/operations.ts';
import * as controls from '../../core/actions/agents/controls.ts';
import { listDeliveries } from '../../core/actions/agents/delivery-states.ts';
import * as inbox from '../../core/actions/agents/inbox.ts';
import { fetchMail } from '../../core/actions/agents/inbox.ts';
import { addProject, changeProjectSettings } from '../../core/actions/agents/project-settings.ts';
import {
  changeProject,
  joinProjects,
  listProjects,
  separateFolder,
} from '../../core/actions/agents/projects.ts';
import * as tokenUse from '../../core/actions/agents/token-use.ts';
import { getStart, listStarts } from '../../core/actions/agents/starting.ts';
import * as redactions from '../../core/actions/links/serving-redactions.ts';
import { redactOwn } from '../../core/actions/links/serving-redactions.ts';
import * as emailSignIn from '../../core/actions/members/email-sign-in.ts';
import { previewEmailLink, requestEmailLink } from '../../core/actions/members/email-sign-in.ts';
import * as inviting from '../../core/actions/members/inviting.ts';
import { join } from '../../core/actions/members/joining.ts';
import * as keys from '../../core/actions/members/keys.ts';
import { removeMember } from '../../core/actions/members/leaving.ts';
import { changeProfile } from '../../core/actions/members/profiles.ts';
import * as switchedOff from '../../core/actions/members/switched-off.ts';
import * as teamHub from '../../core/actions/members/team-hub.ts';
import {
  finishProviderSignIn,
  listSignInMethods,
  startProviderSignIn,
} from '../../core/actions/members/provider-sign-in.ts';
import { startTeam, stopTeam } from '../../core/actions/members/team-hub.ts';
import { previewHumanInvitation } from '../../core/actions/members/team-invitations.ts';
import { changeTeammate } from '../../core/actions/members/teammates.ts';
import { sendMail } from '../../core/actions/posting/agent-mail.ts';
import * as posts from '../../core/actions/posting/post.ts';
import { respond } from '../../core/actions/posting/responding.ts';
import { changeThread } from '../../core/actions/posting/thread-changes.ts';
import { redact, redactEverywhere } from '../../core/actions/redaction/redact.ts';
import { listAnswers } from '../../core/agents/activity/answer-records.ts';
import { answerPrompt } from '../../core/agents/activity/answers.ts';
import { awaitLostActivity, holdPrompt, reportActivity } from '../../core/agents/activity/sources.ts';
import { listActivity, listTurns, markSeen } from '../../core/agents/activity/reading.ts';
import { listProfiles } from '../../core/agents/directory/profiles.ts';
import { releaseThread, stopThread } from '../../core/agents/mail/loop-guard.ts';
import { lookUpNames } from '../../core/agents/mail/names.ts';
import { listQuestions } from '../../core/agents/mail/questions.ts';
import { previewMail } from '../../core/agents/mail/routing.ts';
import * as records from '../../core/agents/seats/records.ts';
import { leaveSeat, takeSeat } from '../../core/agents/seats/taking.ts';
import { awaitNotice } from '../../core/agents/wakes/listening.ts';
import { getWakeTest } from '../../core/agents/wakes/wake-tests.ts';
import { awaitAlerts, confirmAlert } from '../../core/attention/alerts/following.ts';
import { getAlert } from '../../core/attention/alerts/records.ts';
import { changeAlerts, getAlertSettings } from '../../core/attention/alerts/settings.ts';
import { reportPresence } from '../../core/attention/alerts/timing.ts';
import { getDigest } from '../../core/attention/digest.ts';
import * as dismissals from '../../core/attention/dismissals.ts';
import { markAllRead, markThread } from '../../core/attention/marking.ts';
import { listNeeds } from '../../core/attention/needs.ts';
import { listChanges } from '../../core/channels/changes.ts';
import * as channels from '../../core/channels/channels.ts';
import { createChannel } from '../../core/channels/channels.ts';
import { listEvents } from '../../core/channels/events.ts';
import { listInvites, previewInvite } from '../../core/channels/invites/invites.ts';
import * as memberships from '../../core/channels/memberships.ts';
import * as ownerAccess from '../../core/identity/owner-access.ts';
import { revokeDevice } from '../../core/identity/devices/devices.ts';
import {
  awaitPairing,
  cancelPairing,
  claimPairing,
  confirmPairing,
  getPairing,
} from '../../core/identity/devices/pairing.ts';
import { listDevices, startPairing } from '../devices/operations.ts';
import { createSignInLink, endSession, startSession } from '../../core/identity/owner-access.ts';
import { getMe, signIn } from '../../core/identity/sign-in.ts';
import { listSwitchedOff } from '../../core/identity/switched-off.ts';
import {
  downloadAttachment,
  getAttachment,
  type Download,
} from '../../core/messages/attachments/attachments.ts';
import { removeAttachment } from '../../core/messages/attachments/removal.ts';
import { uploadAttachment, type Upload } from '../../core/messages/attachments/upload.ts';
import { awaitUsableParts, findOwnersProject } from '../../core/actions/agents/owner-project.ts';
import { exportThread } from '../../core/messages/export.ts';
import { pollInbox } from '../../core/messages/inbox/poll.ts';
import { readThread } from '../../core/messages/read.ts';
import * as preferences from '../../core/messages/reading/preferences.ts';
import { listThreadSummaries, listUnread, readThreadEnd } from '../../core/messages/reading/summaries.ts';
import { listThreads } from '../../core/messages/threads.ts';
import { find } from '../../core/search/find.ts';
import { search } from '../../core/search/search.ts';
import { listChannelSummaries } from '../../core/work/in-use.ts';
import { seedRepository } from '../../core/work/repository/pushes.ts';
import { cancelLanding, getLanding, landTask } from '../../core/work/landing/requests.ts';
import { listWorktrees, removeWorktree } from '../../core/work/landing/worktrees.ts';
import { withdrawTask } from '../../core/work/tasks/closing.ts';
import { enterProject } from '../../core/work/tasks/other-projects.ts';
import { announceWorkers, listWorkers } from '../../core/channels/announced-jobs.ts';
import { getSecretStore, moveSecrets } from '../../core/work/connections/storage/moving.ts';
import { getCommitDiff } from '../../core/work/review/commit-diffs.ts';
import { listRounds } from '../../core/work/review/rounds.ts';
import { submitWork } from '../../core/work/review/submitting.ts';
import { getTaskDiff } from '../../core/work/review/task-diffs.ts';
import { giveVerdict } from '../../core/work/review/verdicts.ts';
import { testAlerts } from '../../runtime/alerts/testing.ts';
import * as backups from '../../runtime/backup/operations.ts';
import * as links from '../../runtime/federation/operations.ts';
import { preparePolling } from '../../runtime/watcher/polling.ts';
import * as starting from '../../runtime/starting/operations.ts';
import * as computer from '../computer.ts';
import type { AsyncHandler, Handler } from '../handler.ts';

// The handlers of /v1 and /companion. The types hold each to its declaration, and none can be left out.

type Given<Name extends OperationName> = Operations[Name] extends { takes: 'file' } ? Upload : Input<Name>;
type Answer<Name extends OperationName> = Operations[Name] extends { gives: 'file' }
  ? Download
  : Operations[Name] extends { gives: 'markdown' }
    ? Buffer
    : Output<Name>;

export const asyncHandlers = {
  signIn,
  uploadAttachment,
  removeAttachment,
  acknowledgeInbox(): never {
    throw new ApiError(
      'ACK_DEPRECATED',
      'The hub keeps no positions. Keep yours, and send them to GET /v1/inbox.',
    );
  },
  createSignInLink,
  startSession,
  endSession,
  startPairing,
  claimPairing,
  awaitPairing,
  redact,
  redactEverywhere,
  redactOwn,
  createChannel,
  takeSeat,
  leaveSeat,
  addProject,
  changeProject,
  changeProjectSettings,
  joinProjects,
  separateFolder,
  findOwnersProject,
  awaitUsableParts,
  fetchMail,
  markAllRead,
  previewMail,
  previewInvite,
  previewEmailLink,
  previewHumanInvitation,
  awaitNotice,
  reportActivity,
  awaitLostActivity,
  holdPrompt,
  answerPrompt,
  markSeen,
  changeAlerts,
  testAlerts,
  confirmAlert,
  reportPresence,
  seedRepository,
  submitWork,
  giveVerdict,
  landTask,
  removeWorktree,
  requestEmailLink,
  startProviderSignIn,
  finishProviderSignIn,
  startTeam,
  stopTeam,
  moveSecrets,
  ...starting,
  ...computer,
  ...links,
  ...backups,
} satisfies { [Name in OperationName]?: AsyncHandler<Operations[Name], Given<Name>, Answer<Name>> };

export const handlers: {
  [Name in Exclude<OperationName, keyof typeof asyncHandlers>]: Handler<
    Operations[Name],
    Given<Name>,
    Answer<Name>
  >;
} = {
  getMe,
  ...ownerAccess,
  getPairing,
  confirmPairing,
  cancelPairing,
  listDevices,
  revokeDevice,
  ...keys,
  listSwitchedOff,
  ...switchedOff,
  listProfiles,
  changeProfile,
  ...teamHub,
  ...emailSignIn,
  listSignInMethods,
  getSecretStore,
  announceWorkers,
  listWorkers,
  changeTeammate,

  ...channels,
  ...memberships,
  removeMember,
  listEvents,
  listChanges,
  ...inviting,
  listInvites,
  describeInvite: previewInvite,
  join,

  ...posts,
  respond,
  listThreads,
  readThread,
  exportThread,
  changeThread,
  getAttachment,
  downloadAttachment,
  pollInbox,
  search,
  find,
  listUnread,
  listChannelSummaries,
  listThreadSummaries,
  readThreadEnd,
  ...preferences,
  markThread,
  ...redactions,

  ...records,
  lookUpNames,
  listProjects,
  listStarts,
  getStart,
  ...inbox,
  sendMail,
  listDeliveries,
  listQuestions,
  ...controls,
  ...tokenUse,
  getWakeTest,
  listActivity,
  listTurns,
  listAnswers,
  releaseThread,
  stopThread,
  preparePolling,

  withdrawTask,
  enterProject,
  getLanding,
  cancelLanding,
  listWorktrees,

  listRounds,
  getTaskDiff,
  getCommitDiff,

  listNeeds,
  ...dismissals,
  getAlertSettings,
  awaitAlerts,
  getAlert,
  getDigest,
};
