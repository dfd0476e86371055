import { useState, type ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { count } from '../ui/words.ts';
import { dismissCards } from './cards.ts';
import { isAwaited, type Dismissable } from './Inbox.logic.ts';

/** A card that comes while it is open is not among its choices, and one that leaves is dropped from them. */
export function DismissDialog({ cards, onClose }: { cards: Dismissable[]; onClose: () => void }): ReactNode {
  const [ticks, setTicks] = useState(() => new Map(cards.map((card) => [card.id, !isAwaited(card)])));
  const offered = cards.filter(({ id }) => ticks.has(id));
  const chosen = offered.filter(({ id }) => ticks.get(id));
  const isAll = chosen.length === offered.length;
  const tick = (some: Dismissable[], on: boolean): void =>
    setTicks(new Map([...ticks, ...some.map(({ id }) => [id, on] as const)]));
  return (
    <FormDialog
      title="Dismiss several cards"
      description="An agent whose question you dismiss is told that no answer is coming. Prompts, reviews and approvals are not listed here."
      action={chosen.length > 0 ? `Dismiss ${count(chosen.length, 'card')}` : 'Dismiss'}
      complete={chosen.length > 0}
      run={() => dismissCards(chosen)}
      onClose={onClose}
    >
      <div>
        <ul className="max-h-[45vh] divide-y overflow-y-auto rounded-lg border">
          {offered.map((card) => (
            <li key={card.id}>
              <label className="flex cursor-pointer items-center gap-3 px-3 py-2 hover:bg-hover">
                <input
                  type="checkbox"
                  className="size-3.5 shrink-0 cursor-pointer accent-accent"
                  checked={ticks.get(card.id)}
                  onChange={({ target }) => tick([card], target.checked)}
                />
                <Label card={card} />
              </label>
            </li>
          ))}
        </ul>
        <Button tone="quiet" className="mt-1.5" onClick={() => tick(offered, !isAll)}>
          {isAll ? 'Select none' : 'Select all'}
        </Button>
      </div>
    </FormDialog>
  );
}

function Label({ card }: { card: Dismissable }): ReactNode {
  const title = card.kind === 'mail' ? card.title : 'task' in card && card.task.title;
  return (
    <span className="min-w-0">
      {title && <bdi className="block truncate font-medium">{title}</bdi>}
      <span className={title ? 'block text-muted' : 'font-medium'}>
        {card.summary}
        {card.kind === 'mail' && card.author_state === 'closed' && ', but has closed'}
      </span>
    </span>
  );
}
