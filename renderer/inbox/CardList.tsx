import type { ReactNode } from 'react';
import { isBlank } from '../composer/drafts.ts';
import { DecisionCard } from './DecisionCard.tsx';
import { NewsCard } from './NewsCard.tsx';
import { PromptCard, promptsTypedInto } from './PromptCard.tsx';
import { answerDraft, QuestionCard } from './QuestionCard.tsx';
import type { Decision, OpenPrompt, Question } from './Inbox.logic.ts';

const MOST_CARDS = 30;

export function CardList({ shown }: { shown: Decision[] }): ReactNode {
  return (
    <>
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
    </>
  );
}

export function hasDraft(card: Question | OpenPrompt): boolean {
  return card.kind === 'prompt' ? promptsTypedInto.has(card.id) : !isBlank(answerDraft(card).get());
}
