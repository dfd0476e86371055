import { setTimeout as pause } from 'node:timers/promises';
import { awaitHub } from '../agent/context.ts';
import { findHub, ownerClient } from '../client/local.ts';
import type { AgentPart } from '../contract/companion/optional-parts.ts';
import { SECOND } from '../contract/limits.ts';

/** How long a client is kept waiting for its list of tools, by a hub that is slow. */
const PATIENCE = SECOND;

/**
 * Returns a function that says which optional parts the agents of this folder can use. From its first call until the
 * signal aborts, `onChange` hears whenever that answer is outdated. It starts no hub.
 */
export function followUsableParts(
  home: string,
  signal: AbortSignal,
  onChange: () => void,
): () => Promise<AgentPart[]> {
  const folder = process.cwd();
  let known: AgentPart[] = [];
  let following: Promise<void> | undefined;

  async function follow(): Promise<void> {
    while (!signal.aborted) {
      try {
        const hub = (await findHub(home)) ?? (await awaitHub(home, signal));
        if (!hub) return;
        const { parts } = await ownerClient(hub).awaitUsableParts({ folder, known, wait: 3600 }, { signal });
        if (note(parts)) continue;
      } catch {
        // The hub has gone, or the folder has.
      }
      await pause(SECOND, undefined, { signal }).catch(() => {});
    }
  }

  function note(parts: AgentPart[]): boolean {
    const isNew = parts.join() !== known.join();
    known = parts;
    if (isNew) onChange();
    return isNew;
  }

  async function ask(): Promise<AgentPart[]> {
    const hub = await findHub(home);
    return hub ? (await ownerClient(hub).awaitUsableParts({ folder })).parts : known;
  }

  return async () => {
    known = (await Promise.race([ask().catch(() => {}), pause(PATIENCE)])) ?? known;
    following ??= follow();
    return known;
  };
}
