// What a paired device may do. The hub enforces these rules, and the app reads them to offer nothing that would be refused.

import type { OperationName } from '../operations.ts';
import type { V0Name } from '../v0/operations.ts';
import type { DeviceSwitches } from './devices.ts';
import type { ProjectSettings } from './projects.ts';
import type { AlwaysOption, PromptRequest } from './prompts.ts';

export type AnyOperationName = OperationName | `v0.${V0Name}`;

/** The settings by which a project starts agents, or lands their work, with nobody asking. */
export type ProjectRules = Pick<ProjectSettings, 'auto_start' | 'auto_review' | 'auto_land'>;

/**
 * `unpaired` needs no credential, and `paired` no switch. `pairing` needs neither, and no other listener serves it.
 * A list stands for a change to a task, and holds the rules that
 * the change can set off: where one of them is on, the change needs the switch for starting and landing.
 */
export type DeviceAccess = 'pairing' | 'unpaired' | 'paired' | keyof DeviceSwitches | (keyof ProjectRules)[];

/** An operation that is not listed is closed to every device. */
export const DEVICE_ACCESS: Partial<Record<AnyOperationName, DeviceAccess>> = {
  identifyHub: 'unpaired',
  claimPairing: 'pairing',
  awaitPairing: 'pairing',
  endSession: 'paired',

  // Reading.
  getMe: 'paired',
  listChannels: 'paired',
  listMembers: 'paired',
  listWorkers: 'paired',
  listEvents: 'paired',
  listThreads: 'paired',
  readThread: 'paired',
  exportThread: 'paired',
  getAttachment: 'paired',
  downloadAttachment: 'paired',
  find: 'paired',
  listProfiles: 'paired',
  listUnread: 'paired',
  listChannelSummaries: 'paired',
  listThreadSummaries: 'paired',
  readThreadEnd: 'paired',
  listChanges: 'paired',
  listNeeds: 'paired',
  getDigest: 'paired',
  listProjects: 'paired',
  listSeats: 'paired',
  listActivity: 'paired',
  listTurns: 'paired',
  listAnswers: 'paired',
  listStarts: 'paired',
  getStart: 'paired',
  previewMail: 'paired',
  listDeliveries: 'paired',
  listRounds: 'paired',
  getTaskDiff: 'paired',
  getCommitDiff: 'paired',
  getAlert: 'paired',
  getLanding: 'paired',
  getTokenUse: 'paired',
  'v0.getMember': 'paired',
  'v0.getSpace': 'paired',
  'v0.listSpaces': 'paired',
  'v0.listMembers': 'paired',
  'v0.listChannels': 'paired',
  'v0.listEvents': 'paired',
  'v0.getMessage': 'paired',
  'v0.getBoard': 'paired',
  'v0.getOverallBoard': 'paired',
  'v0.findTask': 'paired',
  'v0.getTask': 'paired',
  'v0.listTasks': 'paired',
  'v0.getChanges': 'paired',
  'v0.getRepository': 'paired',
  'v0.getRepositoryFile': 'paired',
  'v0.listRepositoryFiles': 'paired',
  'v0.getResource': 'paired',
  'v0.getResourceVersion': 'paired',
  'v0.listResourceVersions': 'paired',
  'v0.listResources': 'paired',
  'v0.listSpacePins': 'paired',

  // Replying, and keeping one's own lists.
  openThread: 'paired',
  reply: 'paired',
  respond: 'paired',
  uploadAttachment: 'paired',
  changeThread: 'paired',
  markThread: 'paired',
  markAllRead: 'paired',
  setAttention: 'paired',
  putAway: 'paired',
  dismissNeed: 'paired',
  restoreNeed: 'paired',
  reportPresence: 'paired',
  markSeen: 'paired',
  stopThread: 'paired',
  releaseThread: 'paired',

  // A question needs no switch. See `mayAnswer`.
  answerPrompt: 'paired',
  'v0.approveTicket': 'answers_prompts',
  'v0.declineTicket': 'answers_prompts',

  // A task that becomes ready, or goes back to its agent, starts one. So does one that is done, for those that waited.
  'v0.createTask': ['auto_start'],
  'v0.updateTask': ['auto_start', 'auto_review'],
  'v0.openTask': ['auto_start'],
  'v0.assignTask': ['auto_start'],
  'v0.claimTask': ['auto_start'],
  'v0.acceptAssignment': ['auto_start'],
  'v0.declineAssignment': ['auto_start'],
  'v0.releaseTask': ['auto_start'],
  'v0.closeTask': ['auto_start'],
  'v0.requestChanges': ['auto_start'],
  'v0.submitResult': ['auto_start', 'auto_review'],
  'v0.requestReview': ['auto_start', 'auto_review', 'auto_land'],
  'v0.overrideReview': ['auto_start', 'auto_land'],
  // See `mayAccept`.
  giveVerdict: ['auto_start'],

  startAgent: 'starts_and_lands',
  resumeAgent: 'starts_and_lands',
  stopAgent: 'starts_and_lands',
  landTask: 'starts_and_lands',
  cancelLanding: 'starts_and_lands',
  // It may run the agent's wake command.
  wakeSeat: 'starts_and_lands',
  // A pause also holds back a project's rules.
  pauseWakes: 'starts_and_lands',
  'v0.publishChange': 'starts_and_lands',
};

/** `rules` are those of the task's project, for a change to a task. */
export function mayCall(device: DeviceSwitches, name: AnyOperationName, rules?: ProjectRules): boolean {
  const access = DEVICE_ACCESS[name];
  if (Array.isArray(access)) return device.starts_and_lands || !access.some((rule) => rules?.[rule]);
  return access === 'answers_prompts' || access === 'starts_and_lands'
    ? device[access]
    : access !== undefined;
}

/** Accepting is landing where the project lands by itself, and for a change to the hub's own repository. */
export function mayAccept(device: DeviceSwitches, taskKind: string, rules?: ProjectRules): boolean {
  return device.starts_and_lands || (taskKind === 'result' && !rules?.auto_land && !rules?.auto_start);
}

/** Approving a plan lets the agent act on it, so only a question is not a permission. */
export function mayAnswer(device: DeviceSwitches, { kind }: Pick<PromptRequest, 'kind'>): boolean {
  return kind === 'question' || device.answers_prompts;
}

/** Any other scope is written to the coding tool's settings, and no device changes set-up. */
export function isAlwaysForDevices({ scope }: AlwaysOption): boolean {
  return scope === 'session';
}
