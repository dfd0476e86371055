// Apart from Member.logic.ts, since finding handles takes the Markdown parser.

import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import type { Mention } from '../../hub/contract/mentions.ts';
import { findAtWords } from '../../hub/contract/mentions-by-handle.ts';
import type { Selector } from '../../hub/contract/selectors.ts';
import { workerHandle } from '../../hub/contract/worker-handles.ts';
import type { Profiles } from '../data/directory.ts';

/** A member or, with a job, one of its workers. */
type Named = Pick<MemberProfile, 'agent_id' | 'handle'> & { job?: string };

/** The handles by which a message could have named these recipients. */
export function namesOf(profiles: Profiles, recipients: Selector[]): Named[] {
  return recipients.flatMap(({ family, job }): Named[] => {
    const member = profiles.get(family);
    if (!member) return [];
    return job ? [member, { agent_id: family, handle: workerHandle(job, member.handle), job }] : [member];
  });
}

/** Where a text names any of these by `@handle`. */
export function findHandles(text: string, members: Iterable<Named>): Mention[] {
  const words = findAtWords(text);
  if (words.length === 0) return [];
  const byHandle = new Map(Array.from(members, (member) => [member.handle.toLowerCase(), member]));
  return words.flatMap(({ word, start, end }) => {
    const { agent_id: family, job } = byHandle.get(word) ?? {};
    return family ? [{ selector: { family, ...(job && { job }) }, start, end }] : [];
  });
}
