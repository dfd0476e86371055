import { taskCard } from './task-cards.tsx';
import type { Need } from '../../hub/contract/companion/attention.ts';
import { isNews } from '../../hub/contract/companion/news.ts';
import { useDirectory } from '../data/directory.ts';
import { inProse } from '../ui/words.ts';
import { handleOf } from '../members/Member.logic.ts';
import { SPACE_CARDS } from './space-cards.tsx';
import { HUB_CARDS } from './hub-cards.tsx';
import { AGENT_CARDS } from './agent-cards.tsx';
import { FAILURE_CARD } from './failure-card.tsx';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Avatar } from '../members/Member.tsx';
import { DecisionButton } from '../ui/DecisionButton.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Card, Waiting } from './Card.tsx';
import { type CardContext, type CardKind, type Cards, dismissCards, type Wording } from './cards.ts';
import type { NeedOf } from './Inbox.logic.ts';
import { mayDecide } from './on-device.ts';

const CARDS: Cards<CardKind> = { ...AGENT_CARDS, ...FAILURE_CARD, ...HUB_CARDS, ...SPACE_CARDS };

function wordingOf<Kind extends CardKind>(kind: Kind, need: NeedOf<Kind>, context: CardContext): Wording {
  return CARDS[kind](need, context);
}

export function DecisionCard({ need }: { need: Exclude<Need, { kind: 'mail' | 'prompt' }> }): ReactNode {
  const directory = useDirectory();
  const { profiles } = directory;
  const isDecidable = mayDecide(need, directory);
  const mention = (...ids: string[]): string => inProse(ids.map((id) => `@${handleOf(profiles, id)}`));
  const context = { navigate: useNavigate(), mention };
  const wording = 'task' in need ? taskCard(need, context) : wordingOf(need.kind, need, context);
  const { about: About, title, detail, more, action, refusal } = wording;
  const [dismissLabel, dismiss] = refusal ?? ['Dismiss', () => dismissCards([need])];
  const decide = useMutation({ mutationFn: async (run: () => unknown) => run() });
  return (
    <Card aria-label={title} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3">
      {typeof About === 'string' ? (
        <Avatar id={About} />
      ) : (
        <span
          className={`grid size-7 place-items-center rounded-md ${isNews(need) ? 'bg-pressed text-muted' : 'bg-caution-wash text-caution'}`}
        >
          <About />
        </span>
      )}
      <div className="min-w-0 flex-1 basis-56 wrap-anywhere">
        <h3 className="flex flex-wrap gap-x-2 text-base font-semibold">
          <bdi>{title}</bdi>
          <Waiting agents={need.waiting} />
        </h3>
        <p className="text-muted">{detail}</p>
        <Problem error={decide.error} className="mt-1" />
      </div>
      {isDecidable ? (
        <div className="ml-auto flex gap-2">
          <DecisionButton
            shortcut="x"
            tone="quiet"
            disabled={decide.isPending}
            onClick={() => decide.mutate(dismiss)}
          >
            {dismissLabel}
          </DecisionButton>
          {action && (
            <DecisionButton shortcut="1" disabled={decide.isPending} onClick={() => decide.mutate(action[1])}>
              {action[0]}
            </DecisionButton>
          )}
        </div>
      ) : (
        <p className="ml-auto text-xs text-muted">Decide this on your computer.</p>
      )}
      {(isDecidable || need.kind !== 'restored') && more}
    </Card>
  );
}
