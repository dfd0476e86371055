// A row is a focusable element with `data-row`. The selection is the browser's own focus, so Tab, Enter
// and screen readers agree with j and k.

export function focusedRow(): HTMLElement | null {
  return document.activeElement?.closest<HTMLElement>('[data-row]') ?? null;
}

export function allRows(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('[data-row]')];
}

/** With no row in focus, it starts from the one that is singled out, or from the edge of what is in view. */
export function moveFocus(step: 1 | -1): void {
  const rows = allRows();
  const current = focusedRow();
  const inView = rows.filter(isInView);
  const first = inView.find((row) => row.matches('[aria-current]')) ?? inView.at(step === 1 ? 0 : -1);
  const next = current ? rows[rows.indexOf(current) + step] : first;
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

function isInView(row: HTMLElement): boolean {
  const view = (row.closest('[data-virtuoso-scroller]') ?? document.body).getBoundingClientRect();
  const { top, bottom } = row.getBoundingClientRect();
  return bottom > view.top && top < view.bottom;
}

/** A ref that acts once on its element. A windowed list hides its rows until it has scrolled to where it starts. */
export function onceShown(act: (element: HTMLElement) => void): (element: HTMLElement | null) => void {
  let isDone = false;
  return function check(element) {
    if (isDone || !element?.isConnected) return;
    isDone = getComputedStyle(element).visibility === 'visible';
    if (isDone) act(element);
    else requestAnimationFrame(() => check(element));
  };
}
