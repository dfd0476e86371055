// A row is a focusable element with `data-row`. The selection is the browser's own focus, so Tab, Enter
// and screen readers agree with j and k.

export function focusedRow(): HTMLElement | null {
  return document.activeElement?.closest<HTMLElement>('[data-row]') ?? null;
}

/** With no row in focus, down starts from the top of what is in view, and up from the bottom. */
export function moveFocus(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>('[data-row]')];
  const current = focusedRow();
  const next = current ? rows[rows.indexOf(current) + step] : rows.filter(isInView).at(step === 1 ? 0 : -1);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

function isInView(row: HTMLElement): boolean {
  const view = (row.closest('[data-virtuoso-scroller]') ?? document.body).getBoundingClientRect();
  const { top, bottom } = row.getBoundingClientRect();
  return bottom > view.top && top < view.bottom;
}
