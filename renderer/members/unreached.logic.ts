import { findAtWords } from '../../hub/contract/mentions-by-handle.ts';
import { handlesMistypedAs } from '../../hub/contract/near-names.ts';
import type { ChannelEvent } from '../data/channel-queries.ts';
import type { Profiles } from '../data/directory.ts';

/** The members as they were at a message, from those of now and the channel's events since then. */
export function membersAt(seq: number, now: string[], events: ChannelEvent[]): string[] {
  const members = new Set(now);
  for (const { type, subject, actor } of events.filter(({ channel_seq }) => channel_seq > seq).toReversed()) {
    const member = subject ?? actor ?? '';
    if (type === 'joined') members.delete(member);
    if (type === 'left' || type === 'removed') members.add(member);
  }
  return [...members];
}

/** Those whom a message in a channel can reach. A human reads wherever an agent of theirs does. */
export function readersOf(members: string[], profiles: Profiles): Set<string> {
  return new Set(members.flatMap((id) => [id, profiles.get(id)?.operator ?? id]));
}

/** An `@word` that is the handle of nobody in the channel. */
export interface Stray {
  word: string;
  /** It is the handle of someone outside. */
  isKnown: boolean;
  /** A reader's handle that it is very like. */
  meant: string | undefined;
}

/** `workers` are the handles of agents on linked computers, which are no members themselves. */
export function straysIn(
  body: string,
  readers: Iterable<string>,
  workers: string[],
  profiles: Profiles,
): Stray[] {
  const words = new Set(findAtWords(body).map(({ word }) => word));
  if (words.size === 0) return [];
  const inside = [...[...readers].flatMap((id) => profiles.get(id)?.handle ?? []), ...workers];
  for (const handle of inside) words.delete(handle.toLowerCase());
  return [...words].map((word) => ({
    word,
    isKnown: [...profiles.values()].some(({ handle }) => handle.toLowerCase() === word),
    meant: handlesMistypedAs(word, inside)[0] ?? inside.find((handle) => handle.endsWith(`-${word}`)),
  }));
}

/** To follow "Will not reach". */
export function whoAndWhy({ word, isKnown, meant }: Stray): string {
  if (isKnown) return `@${word}: not in this channel.`;
  return `@${word}: nobody is called that.${meant ? ` Did you mean @${meant}?` : ''}`;
}
