import { useState, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { Virtuoso } from 'react-virtuoso';
import { onceShown } from './rows.ts';

interface ListProps<Row> {
  label: string;
  rows: readonly Row[];
  keyOf: (row: Row) => string | number;
  /** Called when the last row comes into view. */
  onEnd?: () => void;
  children: (row: Row) => ReactNode;
}

/** For each entry of the history, the row that was opened there and how far below the list's top it stood. */
const opened = new Map<string, { key: string | number; top: number }>();

/** Fills the rest of the screen, and draws only the rows in view. Back returns to the row that was opened. */
export function List<Row>({ label, rows, keyOf, onEnd, children }: ListProps<Row>): ReactNode {
  const location = useLocation();
  const visit = location.key + location.pathname;
  const [place] = useState(() => {
    const { key, top = 0 } = opened.get(visit) ?? {};
    const index = rows.findIndex((row) => keyOf(row) === key);
    return index === -1 ? undefined : { key, start: { index, offset: -top }, focus: onceShown(focusRow) };
  });

  function remember(row: Row, element: HTMLElement): void {
    const listTop = element.closest('[data-virtuoso-scroller]')?.getBoundingClientRect().top ?? 0;
    opened.set(visit, { key: keyOf(row), top: element.getBoundingClientRect().top - listTop });
  }

  return (
    <Virtuoso
      role="region"
      aria-label={label}
      className="flex-1 -outline-offset-2"
      data={rows}
      initialTopMostItemIndex={place?.start ?? 0}
      increaseViewportBy={400}
      computeItemKey={(_, row) => keyOf(row)}
      endReached={() => onEnd?.()}
      itemContent={(_, row) => (
        <div
          ref={keyOf(row) === place?.key ? place.focus : undefined}
          className="border-b md:px-1"
          onClickCapture={({ currentTarget }) => remember(row, currentTarget)}
        >
          {children(row)}
        </div>
      )}
    />
  );
}

function focusRow(element: HTMLElement): void {
  element.querySelector<HTMLElement>('[data-row]')?.focus({ preventScroll: true });
}
