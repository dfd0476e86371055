import type { Mention } from '../../hub/contract/mentions.ts';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';

/** Code, which is skipped, or an `@handle` that is no part of an address. */
const CODE_OR_HANDLE = /```[^]*?(?:```|$)|`[^`\n]*`|(?<![\w/])@(?<handle>[\w-]+(?:\.[\w-]+)?)/g;

/** Where a text names any of these members by `@handle`. The hub itself reads only ids. */
export function findHandles(text: string, members: Iterable<MemberProfile>): Mention[] {
  if (!text.includes('@')) return [];
  const ids = new Map(Array.from(members, ({ handle, agent_id }) => [handle.toLowerCase(), agent_id]));
  return [...text.matchAll(CODE_OR_HANDLE)].flatMap(({ 0: whole, index, groups }) => {
    const family = ids.get(groups?.handle?.toLowerCase() ?? '');
    return family ? [{ selector: { family }, start: index, end: index + whole.length }] : [];
  });
}
