import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import type { Mail, ThreadSummary } from '../../hub/contract/companion/reading.ts';
import type { Invitation } from '../../hub/contract/v1/inbox.ts';
import type { Overview, Profiles } from '../data/queries.ts';

/** The hub answers and dismisses mail by thread, so one thread's mail is one decision. */
export interface Question {
  messages: Mail[];
  latest: Mail;
}

export interface Inbox {
  strangers: MemberProfile[];
  questions: Question[];
  invitations: Invitation[];
  /** How many decisions wait for the person. Threads that are merely unread do not count. */
  needs: number;
  unread: ThreadSummary[];
}

export function arrangeInbox({ mail, invitations, unread }: Overview, profiles: Profiles): Inbox {
  const strangers = [...profiles.values()].filter((profile) => profile.awaits_owner);
  const byThread = new Map<string, Question>();
  for (const latest of mail) {
    byThread.set(latest.thread, {
      messages: [...(byThread.get(latest.thread)?.messages ?? []), latest],
      latest,
    });
  }
  return {
    strangers,
    questions: [...byThread.values()],
    invitations,
    needs: strangers.length + byThread.size + invitations.length,
    unread: unread.filter(({ thread }) => !byThread.has(thread)),
  };
}
