// The Owner's sign-in links and sessions on this computer. Each is good for one run of the hub, since a browser sends it to
// whoever has the port afterwards.

import { randomBytes } from 'node:crypto';
import { appOrigin } from '../../../contract/app-origin.ts';
import { DAY, MINUTE } from '../../../contract/limits.ts';
import { timestamp } from '../clock.ts';
import { digest, newSecret } from '../crypto.ts';
import type { Timekeeper } from '../timekeeper.ts';
import { discardNextRun, saveNextRun, takeNextRun, type NextRun } from './next-run.ts';

const KINDS = {
  session: { prefix: 'bs_', lifetime: 30 * DAY },
  /** Not a bearer token: it can only be traded for a session. */
  link: { prefix: 'bl_', lifetime: 15 * MINUTE },
};

type Kind = keyof typeof KINDS;

interface Issued {
  token: string;
  expires_at: string;
}

export interface OwnerSessions {
  /**
   * Where this run serves the app. The first call takes up the name and the sessions that an earlier run left, so they
   * outlast any number of runs in which no browser comes.
   */
  appOrigin(hubOrigin: string, time: Timekeeper): string;
  issue(kind: Kind, time: Timekeeper): Issued;
  has(kind: Kind, token: string, time: Timekeeper): boolean;
  /** Returns whether there was one to end. */
  end(token: string): boolean;
  /** The origin of the next run, and the code with which a page there gets its token. */
  offerNextRun(hubOrigin: string): { origin: string; code: string };
  /** A session for the next run, if this is the code of the latest offer. */
  acceptNextRun(code: string, time: Timekeeper): Issued | undefined;
  /** Ends every session that was issued for the next run. */
  cancelNextRun(): void;
}

export function createOwnerSessions(home: string): OwnerSessions {
  const expiries = new Map<string, number>();
  let appName: string | undefined;
  let next: NextRun | undefined;
  let offered: string | undefined;

  function resume(hubOrigin: string, { now, steady }: Timekeeper): string | undefined {
    const left = takeNextRun(home, hubOrigin);
    for (const [hash, expiry] of Object.entries(left?.sessions ?? {}))
      expiries.set(hash, steady() + Math.min(expiry - now(), KINDS.session.lifetime));
    return left?.appName;
  }

  return {
    appOrigin: (hubOrigin, time) => appOrigin(hubOrigin, (appName ??= resume(hubOrigin, time) ?? newName())),
    issue(kind, { now, steady }) {
      const { prefix, lifetime } = KINDS[kind];
      const token = newSecret(prefix);
      expiries.set(digest(token), steady() + lifetime);
      return { token, expires_at: timestamp(now, lifetime) };
    },
    has(kind, token, { steady }) {
      if (!token.startsWith(KINDS[kind].prefix)) return false;
      const hash = digest(token);
      if ((expiries.get(hash) ?? 0) <= steady()) expiries.delete(hash);
      return expiries.has(hash);
    },
    end: (token) => expiries.delete(digest(token)),
    offerNextRun(hubOrigin) {
      // If the hub ended before the page there had answered, the browser could give the name to another program.
      discardNextRun(home);
      next ??= { hubOrigin, appName: newName(), sessions: {} };
      const code = newSecret(KINDS.link.prefix);
      offered = digest(code);
      return { origin: appOrigin(hubOrigin, next.appName), code };
    },
    acceptNextRun(code, { now }) {
      if (!next || digest(code) !== offered) return undefined;
      offered = undefined;
      const { prefix, lifetime } = KINDS.session;
      const token = newSecret(prefix);
      next.sessions[digest(token)] = now() + lifetime;
      saveNextRun(home, next);
      return { token, expires_at: timestamp(now, lifetime) };
    },
    cancelNextRun() {
      next = undefined;
      discardNextRun(home);
    },
  };
}

function newName(): string {
  return randomBytes(8).toString('hex');
}
