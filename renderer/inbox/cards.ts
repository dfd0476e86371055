import type { TaskNeed } from '../../hub/contract/companion/work-needs.ts';
import { isAwaited, needsIn, type Decision, type NeedOf } from './Inbox.logic.ts';
import type { Need } from '../../hub/contract/companion/attention.ts';
import type { NavigateFunction } from 'react-router';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Output } from '../../hub/contract/operations.ts';
import { cache } from '../data/cache.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { notifyWithUndo } from '../ui/Notices.tsx';
import { count } from '../ui/words.ts';

/** Mail is shown by `QuestionCard` or `NewsCard`, prompts by `PromptCard`, and tasks by `taskCard`. */
export type CardKind = Exclude<Need['kind'], 'mail' | 'prompt' | TaskNeed['kind']>;

export interface CardContext {
  navigate: NavigateFunction;
  /** Members' ids as "@one and @other". */
  mention: (...ids: string[]) => string;
}

/** For each kind, the function that words a card from the hub's facts. */
export type Cards<Kinds extends CardKind> = {
  [Kind in Kinds]: (need: NeedOf<Kind>, context: CardContext) => Wording;
};

/** What a card says, and what its buttons do. */
export interface Wording {
  /** A member's id, or an icon. */
  about: string | LucideIcon;
  title: string;
  detail: ReactNode;
  /** Shown below the rest. */
  more?: ReactNode;
  /** What the key 1 does. */
  action?: [label: string, run: () => unknown];
  /** What the key x does, if not merely dismiss. */
  refusal?: [label: string, run: () => unknown];
}

/** The ids of the cards that Undo is bringing back. */
export const returning = new Set<string>();

/** Takes cards off the list, and offers to put them back. */
export async function dismissCards(cards: Decision[]): Promise<void> {
  const needs = cards.flatMap(needsIn);
  const id = needs.map((need) => need.id);
  await hub().dismissNeed({ id });
  const askers = needs.filter((need) => need.kind === 'mail' && need.question?.open && isAwaited(need));
  const done = cards.length > 1 ? `Dismissed ${count(cards.length, 'card')}.` : 'Dismissed.';
  const told = `${askers.length > 1 ? 'The agents are' : 'The agent is'} told that no answer is coming.`;
  notifyWithUndo(askers.length > 0 ? `${done} ${told}` : done, () => {
    for (const card of cards) returning.add(card.id);
    return hub().restoreNeed({ id });
  });

  // A thread with nothing unread but this mail would otherwise come back under Unread.
  const mail = needs.filter((need) => need.kind === 'mail');
  const threads = cache.getQueryData<Output<'listUnread'>>(keys.unread)?.threads ?? [];
  const finished = threads.filter(({ thread, unread, last_channel_seq }) => {
    const own = mail.filter((each) => each.thread === thread);
    return own.length >= unread && own.some(({ channel_seq }) => channel_seq === last_channel_seq);
  });
  await Promise.all(
    finished.map(({ thread, last_channel_seq }) => hub().markThread({ thread, through: last_channel_seq })),
  );
}
