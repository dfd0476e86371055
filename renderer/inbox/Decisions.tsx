import { useEffect, useState, type ReactNode } from 'react';
import { cache } from '../data/cache.ts';
import { needsQuery } from '../data/first-queries.ts';
import { loadable } from '../ui/loadable.tsx';
import { returning } from './cards.ts';
import { nextShown, type Decision } from './Inbox.logic.ts';
import { useSettling } from './settling.ts';
import { useClickGuard } from './useClickGuard.ts';

let cardCode: typeof import('./CardList.tsx') | undefined;

/** Cards need Markdown, the composer and the dialogs of review, which are a third of the inbox's code. */
const CardList = loadable(async () => (cardCode = await import('./CardList.tsx')).CardList);

/** As soon as the hub lists a card, which is usually before anything is drawn. */
export function loadCardsWhenListed(): void {
  const stop = cache.getQueryCache().subscribe(() => {
    if (!cache.getQueryData(needsQuery.queryKey)?.needs.length) return;
    stop();
    void CardList.load();
  });
}

/** False until a screen that opens with cards has their code, so that it is drawn whole. It never turns false again. */
export function useCardsReady(listed: unknown[] | undefined): boolean {
  const [isReady, setReady] = useState(cardCode !== undefined);
  if (!isReady && listed?.length === 0) setReady(true);
  useEffect(() => {
    if (listed?.length) void CardList.load().then(() => setReady(true));
  }, [listed]);
  return isReady;
}

/** The cards to show for what the hub lists, and the function to call when the person is at them. */
export function useShown(listed: Decision[]): [Decision[], (holdStill: boolean) => void] {
  const [holdStill, setHoldStill] = useState(false);
  const [{ from, shown }, setShown] = useState({ from: listed, shown: listed });
  if (from !== listed) {
    const next = nextShown(shown, listed, {
      holdStill: holdStill && !listed.some(({ id }) => returning.has(id)),
      hasDraft: (card) => cardCode?.hasDraft(card) ?? false,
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
  useEffect(() => {
    const card = list.current?.children[shown.findIndex(({ id }) => returning.has(id))];
    for (const { id } of shown) returning.delete(id);
    if (card instanceof HTMLElement && !document.activeElement?.matches('input, textarea')) card.focus();
  }, [list, shown]);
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
      {shown.length > 0 && <CardList shown={shown} />}
      {children}
    </div>
  );
}
