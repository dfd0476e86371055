import type { Need } from '../../hub/contract/companion/attention.ts';
import { isNews } from '../../hub/contract/companion/news.ts';

export type NeedOf<Kind extends Need['kind']> = Need & { kind: Kind };

interface Answerable {
  /** The hub no longer lists it. It stays on screen for what has been typed into it. */
  gone?: boolean;
}

export type Question = NeedOf<'mail'> & Answerable;
export type OpenPrompt = NeedOf<'prompt'> & Answerable;

/** One author's news in one thread. */
export interface NewsMail {
  kind: 'news';
  id: string;
  /** Oldest first. */
  messages: NeedOf<'mail'>[];
  latest: NeedOf<'mail'>;
}

/** What one card shows. */
export type Decision = Question | OpenPrompt | NewsMail | Exclude<Need, { kind: 'mail' | 'prompt' }>;

/** The cards for what needs the person, in the hub's order, and those for the news, with the latest first. */
export function cardsOf(listed: Need[]): Record<'needs' | 'news', Decision[]> {
  const { needs = [], news = [] } = Object.groupBy(listed, (need) => (isNews(need) ? 'news' : 'needs'));
  const latestFirst = news.toSorted((one, other) => other.since.localeCompare(one.since));
  const groups = Map.groupBy(latestFirst, (need) =>
    need.kind === 'mail' ? `${need.thread} ${need.author}` : need.id,
  );
  return {
    needs,
    news: [...groups].flatMap(([id, group]): Decision[] => {
      const messages = group
        .filter((need) => need.kind === 'mail')
        .toSorted((one, other) => one.channel_seq - other.channel_seq);
      const latest = messages.at(-1);
      return latest ? [{ kind: 'news', id, messages, latest }] : group;
    }),
  };
}

export function needsIn(card: Decision): Need[] {
  return card.kind === 'news' ? card.messages : [card];
}

/** These can be dismissed several at a time. The rest are prompts, reviews and approvals, each decided by itself. */
const DISMISSABLE = [
  'mail',
  'agent_failed',
  'start_failed',
  'snapshot_failed',
  'alert_failed',
  'link_lost',
  'notice',
  'setup_outdated',
  'stuck',
  'overdue',
  'deadlock',
  'silent_claim',
  'expired_claim',
  'task_news',
] as const satisfies Need['kind'][];

export type Dismissable = NeedOf<(typeof DISMISSABLE)[number]>;

export function isDismissable(card: Decision): card is Dismissable {
  return DISMISSABLE.some((kind) => kind === card.kind);
}

/** Whether an agent that is still there has asked it, or waits on it. */
export function isAwaited(need: Need): boolean {
  return need.kind === 'mail' ? need.author_state !== 'closed' : need.waiting.length > 0;
}

/**
 * What to show in place of `shown`. While the person is at the cards, none moves and new ones come last, so that
 * a click lands on the card that it was aimed at. A card that they have typed into stays until that text is dealt with.
 */
export function nextShown(
  shown: Decision[],
  listed: Decision[],
  { holdStill, hasDraft }: { holdStill: boolean; hasDraft: (card: Question | OpenPrompt) => boolean },
): Decision[] {
  const byId = new Map(listed.map((decision) => [decision.id, decision]));
  const kept = shown.flatMap(
    (old): Decision | Decision[] =>
      byId.get(old.id) ??
      ((old.kind === 'mail' || old.kind === 'prompt') && hasDraft(old) ? { ...old, gone: true } : []),
  );
  if (!holdStill) return [...kept.filter(({ id }) => !byId.has(id)), ...listed];
  const known = new Set(kept.map(({ id }) => id));
  return [...kept, ...listed.filter(({ id }) => !known.has(id))];
}
