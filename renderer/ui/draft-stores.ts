// What is typed and not yet sent. It outlives navigation, failures and a restart, and every tab shows the same.

import { parseJson } from '../../hub/contract/json.ts';
import { createStore, type Store } from './store.ts';

export interface DraftKind<Draft> {
  /** Undefined for what is not a draft of this kind. */
  read: (stored: unknown) => Draft | undefined;
  blank: () => Draft;
  isBlank: (draft: Draft) => boolean;
}

const PREFIX = 'belfry.draft.';

/** `reload` takes what another tab has stored, and does not store it again: that tab may have typed on since. */
const open = new Map<string, Store<unknown> & { reload: () => void }>();

addEventListener(
  'storage',
  ({ key }) => key?.startsWith(PREFIX) && open.get(key.slice(PREFIX.length))?.reload(),
);
// A page that Back brings out of the browser's cache has heard nothing meanwhile.
addEventListener('pageshow', ({ persisted }) => persisted && open.forEach(({ reload }) => reload()));

/** A place always has the same kind of draft. */
export function draftStore<Draft>(place: string, kind: DraftKind<Draft>): Store<Draft> {
  if (!open.has(place)) {
    const key = PREFIX + place;
    const load = (): Draft => kind.read(parseJson(localStorage.getItem(key) ?? '')) ?? kind.blank();
    const store = createStore<unknown>(load());
    open.set(place, {
      ...store,
      set(draft) {
        save(key, kind.isBlank(draft as Draft) ? undefined : draft);
        store.set(draft);
      },
      reload: () => store.set(load()),
    });
  }
  return open.get(place) as Store<Draft>;
}

export function textDraft(place: string): Store<string> {
  return draftStore(place, {
    read: (stored) => (typeof stored === 'string' ? stored : undefined),
    blank: () => '',
    isBlank: (text) => text === '',
  });
}

/** The places that start so, and have had a draft. */
export function placesOfDrafts(start: string): string[] {
  const stored = Object.keys(localStorage).flatMap((key) =>
    key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
  );
  return [...new Set([...stored, ...open.keys()])].filter((place) => place.startsWith(start));
}

/** A draft that held a secret could post it again. */
export function redactDrafts(secret: string): void {
  const redacted = (draft: unknown): unknown =>
    JSON.parse(JSON.stringify(draft ?? null), (_, value: unknown) =>
      typeof value === 'string' ? value.replaceAll(secret, '[redacted]') : value,
    );
  for (const place of placesOfDrafts('')) {
    const store = open.get(place);
    if (store) store.set(redacted(store.get()));
    else save(PREFIX + place, redacted(parseJson(localStorage.getItem(PREFIX + place) ?? '')));
  }
}

/** The next person to sign in on this browser may be someone else. */
export function dropDrafts(): void {
  open.clear();
  for (const place of placesOfDrafts('')) save(PREFIX + place, undefined);
}

function save(key: string, draft: unknown): void {
  try {
    if (draft === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(draft));
  } catch {
    // Storage is full. The draft still lasts as long as this window.
  }
}
