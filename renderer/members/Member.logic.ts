import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import type { Selector } from '../../hub/contract/selectors.ts';
import type { Profiles } from '../data/directory.ts';

/** An id that the hub does not know is shown as it was written. */
export function handleOf(profiles: Profiles, id: string): string {
  return profiles.get(id)?.handle ?? id;
}

/** `@builder`, or `@builder (reviewer)` for some of its workers. */
export function mentionLabel(profiles: Profiles, { family, ...worker }: Selector): string {
  const narrowing = Object.values(worker).join(', ');
  return `@${handleOf(profiles, family)}${narrowing && ` (${narrowing})`}`;
}

export function isScripted(profile: MemberProfile | undefined): boolean {
  return profile?.harness === 'scripted';
}

/** What an agent says it runs on. "Scripted" is left to its badge. */
export function runsOn({ harness, model }: Pick<MemberProfile, 'harness' | 'model'>): string {
  return [harness, model].filter((label) => label && label !== 'scripted').join(' · ');
}

/** Agents of one project differ only in their last word, and several coding tools share a first letter. */
export function initials(handle: string): string {
  const [, word = handle, number = ''] = /([a-z][a-z\d]*)(?:-(\d{1,2}))?(?:$|\.)/.exec(handle) ?? [];
  return word.charAt(0).toUpperCase() + word.charAt(1) + number;
}

export function hueOf(handle: string): number {
  let hash = 0;
  for (const character of handle) hash = Math.imul(hash ^ character.charCodeAt(0), 16_777_619);
  return (hash >>> 0) % 360;
}

export function isLocalAgent({ kind, server }: MemberProfile): boolean {
  return kind === 'agent' && !server;
}
