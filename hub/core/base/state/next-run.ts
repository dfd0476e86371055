// A signed-in browser stores a token for the hub's next run, on the origin that that run will have. A program that takes the
// port in between cannot ask the browser for that origin, because its name is a secret until the next run has the port.
// This file carries the name from one run to the next.

import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { syncPath } from '../../../store/sync.ts';

const FILE = 'next-run.json';

const nextRun = z.object({
  /** A program that has this port while the hub has another could learn the name, and read the tokens. */
  hubOrigin: z.string(),
  appName: z.string(),
  /** When each token expires, by its hash. */
  sessions: z.record(z.string(), z.number()),
});
export type NextRun = z.infer<typeof nextRun>;

/** A file that a crash cuts short costs only a new sign-in. */
export function saveNextRun(home: string, next: NextRun): void {
  writeFileSync(join(home, FILE), JSON.stringify(next), { mode: 0o600 });
}

/** Once this returns, no later run uses the name, even after a power cut. */
export function discardNextRun(home: string): void {
  if (!existsSync(join(home, FILE))) return;
  rmSync(join(home, FILE));
  syncPath(home);
}

/** What an earlier run left for a hub at this origin. It is given out once. */
export function takeNextRun(home: string, hubOrigin: string): NextRun | undefined {
  try {
    const next = nextRun.parse(JSON.parse(readFileSync(join(home, FILE), 'utf8')));
    if (next.hubOrigin !== hubOrigin) return undefined;
    discardNextRun(home);
    return next;
  } catch {
    return undefined;
  }
}
