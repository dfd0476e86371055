import type { Need } from '../../hub/contract/companion/attention.ts';
import { matterOf } from '../../hub/contract/desktop.ts';

export type NeedOf<Kind extends Need['kind']> = Need & { kind: Kind };

/** The hub answers and dismisses mail by thread, so one thread's mail is one decision. */
export interface Question {
  kind: 'question';
  id: string;
  /** Oldest first. */
  messages: NeedOf<'mail'>[];
  latest: NeedOf<'mail'>;
  waiting: string[];
}

export type Decision = Question | Exclude<Need, { kind: 'mail' }>;

/** In the hub's order. A thread stands where its most urgent message does. */
export function decisionsOf(needs: Need[]): Decision[] {
  const groups = Map.groupBy(needs, matterOf);
  return [...groups].flatMap(([id, group]): Decision[] => {
    const messages = group
      .filter((need) => need.kind === 'mail')
      .toSorted((one, other) => one.channel_seq - other.channel_seq);
    const latest = messages.at(-1);
    if (!latest) return group.filter((need) => need.kind !== 'mail');
    return [
      {
        kind: 'question',
        id,
        messages,
        latest,
        waiting: [...new Set(group.flatMap(({ waiting }) => waiting))],
      },
    ];
  });
}
