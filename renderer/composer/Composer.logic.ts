import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import { MAX_BODY_BYTES } from '../../hub/contract/limits.ts';
import { findMentions } from '../../hub/contract/mentions.ts';
import { distinct, type Selector } from '../../hub/contract/selectors.ts';
import type { Worker } from '../data/channel-queries.ts';
import type { Directory } from '../data/directory.ts';
import { findHandles } from '../members/handles.logic.ts';

const NEAR_LIMIT = 0.8 * MAX_BODY_BYTES;
const MOST_COMPLETIONS = 6;

/** How full the message is, once that is worth saying. */
export function sizeNote(body: string): { text: string; over: boolean } | null {
  const bytes = new TextEncoder().encode(body).length;
  if (bytes < NEAR_LIMIT) return null;
  const over = bytes > MAX_BODY_BYTES;
  const size = `${bytes.toLocaleString('en')} of ${MAX_BODY_BYTES.toLocaleString('en')} bytes`;
  return { text: over ? `Too long: ${size}` : size, over };
}

/** The ids for `to`: those being answered, then each `@handle`. */
export function addressees(body: string, answering: string[], { me, profiles }: Directory): string[] {
  const named = findHandles(body, profiles.values()).map(({ selector }) => selector.family);
  return [...new Set([...answering, ...named])].filter((id) => id !== me);
}

/** Everyone whom the hub will take the message to be for: it adds the ids and the workers that the body holds. */
export function recipients(body: string, to: string[], workers: Worker[] = []): Selector[] {
  const named = findHandles(
    body,
    workers.map(({ family, ...worker }) => ({ agent_id: family, ...worker })),
  );
  return distinct([...to, ...[...findMentions(body), ...named].map(({ selector }) => selector)]);
}

/** The `@handle` that the caret is in, with the part before the caret as `typed`. */
export function handleAt(body: string, caret: number): { start: number; end: number; typed: string } | null {
  const typed = /(?<![\w/`])@([\w-]*(?:\.[\w-]+)?)$/.exec(body.slice(0, caret))?.[1];
  if (typed === undefined) return null;
  const rest = /^[\w-]* ?/.exec(body.slice(caret))?.[0] ?? '';
  return { start: caret - typed.length - 1, end: caret + rest.length, typed };
}

/** Those whose handle starts with what was typed, then those who have it anywhere in handle or name. */
export function completions(typed: string, members: MemberProfile[]): MemberProfile[] {
  const wanted = typed.toLowerCase();
  const starts = ({ handle }: MemberProfile): number => Number(handle.toLowerCase().startsWith(wanted));
  return members
    .filter(({ handle, name }) => `${handle} ${name ?? ''}`.toLowerCase().includes(wanted))
    .toSorted((a, b) => starts(b) - starts(a) || a.handle.localeCompare(b.handle))
    .slice(0, MOST_COMPLETIONS);
}
