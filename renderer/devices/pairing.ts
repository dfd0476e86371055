// The phone's side of pairing.

import { Unreachable } from '../../hub/client/transport.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { anonymousClient, hub, keepToken, session } from '../data/session.ts';
import { explain } from '../ui/explain.ts';
import { createStore } from '../ui/store.ts';

export type PhonePairing =
  | { state: 'asking' }
  | { state: 'comparing'; digits: string }
  | { state: 'failed'; why: string };

export const phonePairing = createStore<PhonePairing | null>(null);

export function pairingCodeIn(link: string): string | undefined {
  const url = URL.parse(link.trim());
  return (url?.origin === location.origin && new URLSearchParams(url.hash.slice(1)).get('pair')) || undefined;
}

/** The code is taken out of the address, so that it stays in no history. */
export function watchPairingCode(): void {
  function takeCode(): void {
    const code = pairingCodeIn(location.href);
    if (!code) return;
    history.replaceState(history.state, '', location.pathname + location.search);
    void pairWith(code);
  }
  takeCode();
  addEventListener('hashchange', takeCode);
}

let attempts = 0;

export async function pairWith(code: string): Promise<void> {
  const attempt = ++attempts;
  const show = (next: PhonePairing | null): unknown => attempt === attempts && phonePairing.set(next);
  show({ state: 'asking' });
  try {
    const { token, digits } = await anonymousClient.claimPairing({ code, name: nameOfPhone() });
    show({ state: 'comparing', digits });
    if (!(await isConfirmed(token)))
      throw new ExplainedError('It was refused on your computer, or the code has expired.');
    // An earlier pairing of this browser would stay on the list with nobody to use it.
    await endEarlierPairing();
    keepToken(token);
    show(null);
  } catch (error) {
    const why =
      error instanceof Unreachable
        ? 'Your computer stopped answering. It does so once a code has expired or was cancelled.'
        : explain(error);
    show({ state: 'failed', why });
  }
}

async function endEarlierPairing(): Promise<void> {
  if (session.get().state === 'signed-in')
    await hub()
      .endSession()
      .catch(() => {});
}

/** A phone drops its connections when its screen goes off, so a few failures in a row are not the end. */
const MOST_FAILURES = 8;

async function isConfirmed(token: string): Promise<boolean> {
  for (let failures = 0; ;) {
    try {
      const { outcome } = await anonymousClient.awaitPairing({ token });
      if (outcome !== 'waiting') return outcome === 'paired';
      failures = 0;
    } catch (error) {
      if (!document.hidden && ++failures > MOST_FAILURES) throw error;
      await new Promise((resolve) => setTimeout(resolve, SECOND));
    }
  }
}

function nameOfPhone(): string {
  const [kind] = /iPhone|iPad|Android/.exec(navigator.userAgent) ?? ['Phone'];
  return kind === 'Android' ? 'Android phone' : kind;
}
