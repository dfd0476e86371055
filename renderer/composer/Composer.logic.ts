import { MAX_BODY_BYTES } from '../../hub/contract/limits.ts';
import type { Directory } from '../members/directory.ts';

const NEAR_LIMIT = 0.8 * MAX_BODY_BYTES;

/** How full the message is, once that is worth saying. */
export function sizeNote(body: string): { text: string; over: boolean } | null {
  const bytes = new TextEncoder().encode(body).length;
  if (bytes < NEAR_LIMIT) return null;
  const over = bytes > MAX_BODY_BYTES;
  const size = `${bytes.toLocaleString('en')} of ${MAX_BODY_BYTES.toLocaleString('en')} bytes`;
  return { text: over ? `Too long: ${size}` : size, over };
}

/** The ids for `to`: those being answered, then each `@handle` outside code. The hub itself reads only ids. */
export function recipients(body: string, answering: string[], { me, profiles }: Directory): string[] {
  const prose = body.replace(/```[^]*?```|`[^`\n]*`/g, ' ');
  const handles = new Set(prose.toLowerCase().match(/(?<=(?<![\w/])@)[\w-]+/g));
  const named = [...profiles.values()].filter(({ handle }) => handles.has(handle.toLowerCase()));
  return [...new Set([...answering, ...named.map(({ agent_id }) => agent_id)])].filter((id) => id !== me);
}
