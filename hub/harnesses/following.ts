import type { HeldPrompt, NewPrompt } from '../contract/companion/prompts.ts';
import type { Reporter } from './observing.ts';

/** A session whose window is open, or has been. */
export interface KnownSession {
  conversation: string;
  /** The tool's own fields of its `SessionDetails`. */
  data: Record<string, string>;
  /** Says that the tool has taken it up again after it closed. */
  reopen: () => void;
}

/** A session whose window is open. Once it is no longer followed, only `reopen` may be called. */
export interface FollowedSession extends KnownSession, Reporter {
  /** A prompt that is opened again with the same `key`, even by a later hub, is the same prompt. */
  openPrompt: (request: NewPrompt, answerable?: boolean, key?: string) => HeldPrompt;
  /** Whether it was open before the hub started, so that its last turn is no news. */
  wasOpen: boolean;
  /** Says that the tool has ended the conversation. */
  close: () => void;
}

export interface Follower {
  /** Follows a session from inside the hub, until the function that it returns is called. */
  follow: (session: FollowedSession) => () => void;
  /** Is given each session that had closed before the hub started, in case its tool still has it. */
  watchClosed: (session: KnownSession) => void;
}

/** Makes a hub's one follower for a tool. */
export type CreateFollower = (hub: {
  env: NodeJS.ProcessEnv;
  log: (error: unknown) => void;
  stopping: AbortSignal;
}) => Follower;

/** What `doctor` finds of an interface that its tool has not published, or may change. */
export interface InterfaceCheck {
  status: 'ok' | 'note' | 'problem';
  finding: string;
  mend?: string;
}
