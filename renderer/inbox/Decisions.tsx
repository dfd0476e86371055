import { useState, type ReactNode } from 'react';
import { isBlank } from '../composer/drafts.ts';
import { DecisionCard } from './DecisionCard.tsx';
import { nextShown, type Decision } from './Inbox.logic.ts';
import { NewsCard } from './NewsCard.tsx';
import { PromptCard, promptsTypedInto } from './PromptCard.tsx';
import { answerDraft, QuestionCard } from './QuestionCard.tsx';
import { useSettling } from './settling.ts';
import { useClickGuard } from './useClickGuard.ts';

const MOST_CARDS = 30;

/** The cards to show for what the hub lists, and the function to call when the person is at them. */
export function useShown(listed: Decision[]): [Decision[], (holdStill: boolean) => void] {
  const [holdStill, setHoldStill] = useState(false);
  const [{ from, shown }, setShown] = useState({ from: listed, shown: listed });
  if (from !== listed) {
    const next = nextShown(shown, listed, {
      holdStill,
      hasDraft: (card) =>
        card.kind === 'prompt' ? promptsTypedInto.has(card.id) : !isBlank(answerDraft(card).get()),
    });
    setShown({ from: listed, shown: next });
  }
  return [shown, setHoldStill];
}

export function Decisions({
  isNew,
  shown,
  onEngage,
  children,
}: {
  /** Whether the list itself appears on a screen that the person was already looking at. */
  isNew?: boolean;
  shown: Decision[];
  onEngage: (engaged: boolean) => void;
  /** Follows the cards. */
  children?: ReactNode;
}): ReactNode {
  const clickGuard = useClickGuard();
  const list = useSettling(isNew);
  return (
    <div
      ref={list}
      {...clickGuard}
      className="space-y-2.5 empty:hidden"
      onPointerEnter={() => onEngage(true)}
      onFocus={() => onEngage(true)}
      onPointerLeave={({ currentTarget }) => onEngage(currentTarget.matches(':focus-within'))}
      onBlur={({ currentTarget }) => onEngage(currentTarget.matches(':hover'))}
    >
      {shown
        .slice(0, MOST_CARDS)
        .map((each) =>
          each.kind === 'news' ? (
            <NewsCard key={each.id} news={each} />
          ) : each.kind === 'mail' ? (
            <QuestionCard key={each.id} question={each} />
          ) : each.kind === 'prompt' ? (
            <PromptCard key={each.id} need={each} />
          ) : (
            <DecisionCard key={each.id} need={each} />
          ),
        )}
      {shown.length > MOST_CARDS && (
        <p className="text-center text-muted">
          {shown.length - MOST_CARDS} more will appear as you deal with these.
        </p>
      )}
      {children}
    </div>
  );
}
