import * as z from 'zod';
import type { FollowedSession } from '../following.ts';
import { connectDaemon, type DaemonMessage } from './daemon.ts';
import { threadStatus, type ThreadStatus } from './protocol.ts';
import { carryRequests, type Requests } from './requests.ts';
import { hasTerminal, watchTerminal, type Terminal } from './terminal.ts';
import { reportTurns, type Turns } from './turns.ts';

/** One connection's view of the daemon's threads. */
export interface Threads {
  follow: (session: FollowedSession) => void;
  /** Withdraws the session's prompts, and says no more of it. */
  forget: (conversation: string) => void;
  /** For a session that ended with its terminal: resolves to whether its thread is taken up again before Codex unloads it. */
  returnOf: (conversation: string) => Promise<boolean> | undefined;
  /** The same for a session that ended before this connection, and whose thread may be in use again already. */
  watchClosed: (conversation: string) => Promise<boolean>;
  close: () => void;
  closed: Promise<void>;
}

interface Thread {
  status?: ThreadStatus;
  /** Of a subagent, the thread that started it. */
  parent?: string | null;
  path?: string | null;
  /** Resolves once the fields above have been read. */
  read?: Promise<void>;
  /** Set while it waits for its user, which is the only time that Belfry subscribes to it. */
  waiting?: { session: FollowedSession; requests: Requests };
}

interface Followed {
  session: FollowedSession;
  turns: Turns;
  terminal: Terminal;
}

/** Whenever a client resumes a thread, the daemon tells all of them its goal. */
const RESUMED = ['thread/goal/cleared', 'thread/goal/updated'];

function waitsForUser(status: ThreadStatus | undefined): boolean {
  return status?.activeFlags.some((flag) => flag.startsWith('waitingOn')) ?? false;
}

/** Whether a turn goes on, which it does even with no terminal. */
function isRunning(active: ThreadStatus[]): boolean {
  return active.length > 0 && !active.some(waitsForUser);
}

const about = z.object({ threadId: z.string(), status: threadStatus.optional().catch(undefined) });

/** Every client hears each thread's status, with no subscription. Rejects if no daemon runs. */
export async function watchThreads(home: string, log: (error: unknown) => void): Promise<Threads> {
  const threads = new Map<string, Thread>();
  const followed = new Map<string, Followed>();
  const abandoned = new Map<string, PromiseWithResolvers<boolean>>();
  const daemon = await connectDaemon(home, (message) => void hear(message).catch(log));
  void daemon.closed.then(() => abandoned.forEach(({ resolve }) => resolve(false)));

  function settleReturn(threadId: string, isBack: boolean): void {
    abandoned.get(threadId)?.resolve(isBack);
    abandoned.delete(threadId);
  }

  async function hear(message: DaemonMessage): Promise<void> {
    // What comes with the handshake is handled after it.
    await Promise.resolve();
    const { threadId, status } = about.safeParse(message.params).data ?? {};
    if (!threadId) return;
    const waiting = threads.get(threadId)?.waiting;

    if (message.method === 'thread/status/changed' && status) {
      const thread = threads.get(threadId) ?? discover(threadId);
      thread.status = status;
      if (status.type === 'active' && !waitsForUser(status)) settleReturn(threadId, true);
      update(threadId);
      if (status.type === 'notLoaded') threads.delete(threadId);
    } else if (message.method === 'thread/closed') {
      settleReturn(threadId, false);
      followed.get(threadId)?.session.close();
    } else if (waiting) {
      await waiting.requests.hear(message);
    } else if (RESUMED.includes(message.method)) {
      // It is another client's doing, since Belfry resumes only a thread that is waiting.
      settleReturn(threadId, true);
      followed.get(threadId)?.terminal.resumed();
    } else if (['turn/started', 'turn/completed'].includes(message.method)) {
      // Codex subscribes every client to a new subagent, which would then never be unloaded.
      await daemon.call('thread/unsubscribe', { threadId }).catch(() => {});
    }
  }

  function discover(threadId: string): Thread {
    const thread: Thread = {};
    threads.set(threadId, thread);
    thread.read = daemon
      .call('thread/read', { threadId })
      .then(
        ({ thread: { status, parentThreadId, path } }) => {
          // A status that was announced meanwhile is the newer.
          Object.assign(thread, { status: thread.status ?? status, parent: parentThreadId, path });
          updateFrom(threadId);
        },
        // It has gone already.
        () => {},
      )
      .catch(log);
    return thread;
  }

  /** A thread, and those above it. */
  function lineOf(threadId: string): string[] {
    const line = [threadId];
    for (let id = threads.get(threadId)?.parent; id && !line.includes(id); id = threads.get(id)?.parent)
      line.push(id);
    return line;
  }

  /** A subagent counts as the session that started it, unless it has a seat of its own. */
  function ownerOf(threadId: string, closed?: string): string | undefined {
    return lineOf(threadId).find((id) => id === closed || followed.has(id));
  }

  /** The statuses of a session's threads that are in a turn. */
  function activeUnder(owner: string): ThreadStatus[] {
    return [...threads].flatMap(([id, { status }]) =>
      status?.type === 'active' && ownerOf(id, owner) === owner ? status : [],
    );
  }

  /** A turn goes on without its terminal, so the session works until that turn ends or needs its user. */
  function closeIfAbandoned(owner: string): void {
    const { session, terminal } = followed.get(owner) ?? {};
    if (!terminal?.hasGone() || abandoned.has(owner) || isRunning(activeUnder(owner))) return;
    abandoned.set(owner, Promise.withResolvers());
    session?.close();
  }

  async function watchClosed(threadId: string): Promise<boolean> {
    if (!threads.has(threadId) || followed.has(threadId)) return false;
    const returning = abandoned.get(threadId) ?? Promise.withResolvers();
    abandoned.set(threadId, returning);
    for (const { read } of threads.values()) await read;
    if (isRunning(activeUnder(threadId)) || (await hasTerminal(daemon, threadId)))
      settleReturn(threadId, true);
    return returning.promise;
  }

  function stopFollowing(conversation: string): void {
    const { turns, terminal } = followed.get(conversation) ?? {};
    turns?.stop();
    terminal?.stop();
    followed.delete(conversation);
  }

  function update(threadId: string): void {
    const owner = ownerOf(threadId) ?? '';
    const { session, turns, terminal } = followed.get(owner) ?? {};
    const { status, path } = threads.get(owner) ?? {};
    const isAtWork = activeUnder(owner).length > 0;
    turns?.update({ status: status?.type, path, isAtWork }).then(() => closeIfAbandoned(owner), log);

    const thread = threads.get(threadId);
    if (!thread) return;
    const asker = waitsForUser(thread.status) && !terminal?.hasGone() ? session : undefined;
    if (thread.waiting?.session === asker) return;
    thread.waiting?.requests.end();
    thread.waiting = asker && { session: asker, requests: carryRequests(daemon, threadId, asker, log) };
  }

  /** Updates a thread and its subagents. */
  function updateFrom(threadId: string): void {
    for (const id of threads.keys()) if (lineOf(id).includes(threadId)) update(id);
  }

  try {
    for (const id of (await daemon.call('thread/loaded/list', {})).data) if (!threads.has(id)) discover(id);
  } catch (error) {
    daemon.close();
    throw error;
  }

  return {
    follow: (session) => {
      const { conversation } = session;
      stopFollowing(conversation);
      settleReturn(conversation, false);
      const terminal = watchTerminal(daemon, conversation, () => updateFrom(conversation));
      followed.set(conversation, { session, turns: reportTurns(daemon, session, log), terminal });
      updateFrom(conversation);
    },
    forget: (conversation) => {
      stopFollowing(conversation);
      updateFrom(conversation);
    },
    returnOf: (conversation) => abandoned.get(conversation)?.promise,
    watchClosed,
    close: daemon.close,
    closed: daemon.closed,
  };
}
