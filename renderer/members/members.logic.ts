import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import type { Selector } from '../../hub/contract/selectors.ts';
import type { Profiles } from '../data/queries.ts';

/** An id that the hub does not know is shown as it was written. */
export function handleOf(profiles: Profiles, id: string): string {
  return profiles.get(id)?.handle ?? id;
}

/** `@shop-codex`, or `@shop-codex (reviewer)` for some of its workers. */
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

/** Agents of one project share a first word, so the last word counts too. */
export function initials(handle: string): string {
  const letters = handle.match(/(?<![\p{L}\p{N}])[\p{L}\p{N}]/gu) ?? ['?'];
  return (letters.length > 2 ? [letters[0], letters.at(-1)] : letters).join('').toUpperCase();
}

export function hueOf(handle: string): number {
  let hue = 0;
  for (const character of handle) hue = (hue * 31 + character.charCodeAt(0) * 47) % 359;
  return hue;
}
