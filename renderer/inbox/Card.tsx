import { useLayoutEffect, useRef, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react';
import { useDirectory } from '../data/directory.ts';
import { handleOf } from '../members/Member.logic.ts';
import { Badge } from '../ui/Badge.tsx';
import { strokeOf } from '../ui/keystrokes.ts';
import { allRows, focusedRow, moveFocus } from '../ui/rows.ts';
import { count, inProse } from '../ui/words.ts';
import { isUnsettled, unsettle } from './settling.ts';

/** While it has focus itself, one key presses one of its `DecisionButton`s, and moves on to the next card. */
export function Card({ className = '', ...props }: ComponentProps<'article'>): ReactNode {
  // The card, while the last key pressed in it was one that can decide it.
  const decided = useRef<HTMLElement>(null);
  useLayoutEffect(() => () => passFocusOn(decided.current), []);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const card = event.currentTarget;
    decided.current = event.key === 'Enter' && event.target !== card ? card : null;
    // A key that is held down must not decide the cards that follow.
    if (event.target !== card || event.repeat) return;
    const stroke = strokeOf(event.nativeEvent);
    if (stroke === 'Enter') return card.querySelector('a')?.click();
    const button = card.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(stroke)}"]`);
    if (!button) return;
    event.preventDefault();
    if (isUnsettled(button)) return;
    decided.current = card;
    button.click();
    moveFocus(1);
    // Nor must a key that is pressed twice let an unread command run.
    const next = focusedRow();
    if (next?.matches('[data-prompt]')) unsettle(next);
  }
  return (
    <article
      data-row
      tabIndex={-1}
      className={`card group/card ${className}`}
      onKeyDown={onKeyDown}
      {...props}
    />
  );
}

/** A card that goes would take the focus with it. The next is unsettled, since the person may still be typing. */
function passFocusOn(card: HTMLElement | null): void {
  const { activeElement, body } = document;
  if (!card || (activeElement !== body && !card.contains(activeElement))) return;
  const rows = allRows();
  const next = rows[rows.indexOf(card) + 1] ?? rows[rows.indexOf(card) - 1];
  next?.focus({ preventScroll: true });
  if (next) unsettle(next);
}

export function Waiting({ agents }: { agents: string[] }): ReactNode {
  const { profiles } = useDirectory();
  if (agents.length === 0) return null;
  return (
    <span title={inProse(agents.map((id) => `@${handleOf(profiles, id)}`))} className="flex self-center">
      <Badge tone="caution">{count(agents.length, 'agent')} waiting</Badge>
    </span>
  );
}
