import type { CreateFollower, FollowedSession, KnownSession } from '../following.ts';
import { codexHome } from './home.ts';
import { comesBack, pauseBeforeRetry } from './restarts.ts';
import { watchThreads, type Threads } from './threads.ts';
import { runOfDaemon } from './socket.ts';

/** The sessions of one Codex home, and the connection that they share. */
interface Home {
  sessions: Map<string, FollowedSession>;
  threads?: Threads;
  /** What came of the first try to connect. */
  firstTry: PromiseWithResolvers<Threads | undefined>;
  /** How many sessions have ended with their terminal while the daemon still has their thread. */
  abandoned: number;
  /** The run of the daemon that it last reached. */
  run?: number;
  over: AbortController;
}

/** Follows threads on their daemon, across its restarts. While there is none, their state is unknown. */
export const createFollower: CreateFollower = ({ env, log, stopping }) => {
  const homes = new Map<string, Home>();

  // A window that does not name its home has the usual one, whatever the hub's own variables say.
  const folderOf = ({ data }: KnownSession): string => codexHome({ ...env, CODEX_HOME: data.codex_home });

  function open(folder: string): Home {
    const home: Home = {
      sessions: new Map(),
      firstTry: Promise.withResolvers(),
      abandoned: 0,
      over: new AbortController(),
    };
    homes.set(folder, home);
    stayConnected(folder, home, log).catch(log);
    return home;
  }

  function close(home: Home, folder: string): void {
    if (homes.get(folder) === home) homes.delete(folder);
    home.over.abort();
    home.threads?.close();
  }
  stopping.addEventListener('abort', () => homes.forEach(close));

  /** Reopens a session that has ended if Codex takes it up again, and hangs up once no session is left to hear of. */
  async function seeOff(
    home: Home,
    folder: string,
    { conversation, reopen }: KnownSession,
    returning?: Promise<boolean>,
  ): Promise<void> {
    if (returning) {
      home.abandoned++;
      if (await returning) reopen();
      home.abandoned--;
    } else if (home.run !== undefined) {
      comesBack(folder, home.run, conversation, stopping).then((isBack) => isBack && reopen(), log);
    }
    if (home.sessions.size + home.abandoned === 0) close(home, folder);
  }

  function follow(session: FollowedSession): () => void {
    const folder = folderOf(session);
    const home = homes.get(folder) ?? open(folder);
    home.sessions.set(session.conversation, session);
    home.threads?.follow(session);

    return () => {
      if (home.sessions.get(session.conversation) !== session) return;
      home.sessions.delete(session.conversation);
      home.threads?.forget(session.conversation);
      seeOff(home, folder, session, home.threads?.returnOf(session.conversation)).catch(log);
    };
  }

  function watchClosed(session: KnownSession): void {
    const folder = folderOf(session);
    const home = homes.get(folder) ?? open(folder);
    const returning = home.firstTry.promise.then(
      (threads) => threads?.watchClosed(session.conversation) ?? false,
    );
    seeOff(home, folder, session, returning).catch(log);
  }

  return { follow, watchClosed };
};

async function stayConnected(folder: string, home: Home, log: (error: unknown) => void): Promise<void> {
  const { signal } = home.over;
  for (let failures = 0; !signal.aborted; failures++) {
    const threads = await watchThreads(folder, log).catch(() => undefined);
    home.firstTry.resolve(threads);
    if (threads) {
      if (signal.aborted) return threads.close();
      home.threads = threads;
      home.run = runOfDaemon(folder);
      home.sessions.forEach(threads.follow);
      await threads.closed;
      home.threads = undefined;
      for (const session of home.sessions.values()) {
        threads.forget(session.conversation);
        session.report({ state: 'unknown' });
        session.wasOpen = true;
      }
      failures = 0;
    }
    await pauseBeforeRetry(failures, signal);
  }
}
