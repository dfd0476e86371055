// How a browser that is signed in outlasts a restart of the hub. On the same port it has a token ready on the next run's
// origin. On another port it has none, but an open tab follows the one that `belfry open` signs in there.

import { HANDOVER_PATH, isAppHost } from '../../hub/contract/app-origin.ts';
import { parseJson } from '../../hub/contract/json.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import { hiddenFrame } from '../ui/hidden-frame.ts';
import { readAppCookie, writeAppCookie } from './app-cookies.ts';
import { keepEntries, moveTo, storedEntries } from './handover.ts';
import { connection } from './live.ts';
import { HUB_KEY, hub, redeem, TOKEN_KEY } from './session.ts';

/** Holds the token of the session that has prepared the next run. */
const PREPARED_KEY = 'belfry.prepared';
/** Names the host at which this browser last reached the hub, with a proof. Every port of localhost gets it. */
const COOKIE = 'hub_at';

/** The first screen has the computer to itself for this long. */
const QUIET_START = SECOND;
const FRAME_TIMEOUT = 30 * SECOND;

export function outlastRestarts(): void {
  if (!isAppHost(location.host)) return;
  let timer: number | undefined;
  connection.subscribe(() => {
    const { ready, away } = connection.get();
    clearTimeout(timer);
    if (away) void followToOtherPort();
    else if (ready) {
      void announceHost();
      timer = window.setTimeout(() => void prepareNextRun().catch(() => {}), QUIET_START);
    }
  });
}

/** The hub redirects the frame, so that a script that gets into this page later finds no trace of the next origin. */
async function prepareNextRun(): Promise<void> {
  const token = localStorage.getItem(TOKEN_KEY);
  if (!token || token === localStorage.getItem(PREPARED_KEY)) return;
  const { hash } = new URL((await hub().createSignInLink()).url);
  const frame = hiddenFrame(`${HANDOVER_PATH}?${hash.slice(1)}`);
  setTimeout(() => frame.remove(), FRAME_TIMEOUT);
  addEventListener('message', ({ source }) => {
    if (!source || source !== frame.contentWindow) return;
    localStorage.setItem(PREPARED_KEY, token);
    frame.remove();
  });
  document.body.append(frame);
}

/** In that frame. It asks last of all, since the hub's answer shows that every earlier request reached the hub too. */
export function storeNextToken(code: string): void {
  const store = (): void =>
    void redeem(code).then(
      (token) => {
        localStorage.setItem(TOKEN_KEY, token);
        parent.postMessage('stored', '*');
      },
      () => {},
    );
  if (document.readyState === 'complete') store();
  else addEventListener('load', store);
}

async function announceHost(): Promise<void> {
  writeAppCookie(COOKIE, `${location.host}/${await proofOf(location.host)}`);
}

/** The drafts travel in the window's name: nothing serves this origin any more, so no frame could fetch them. */
async function followToOtherPort(): Promise<void> {
  const [host = '', proof] = readAppCookie(COOKIE)?.split('/') ?? [];
  if (!isAppHost(host) || host.split(':')[1] === location.port || proof !== (await proofOf(host))) return;
  window.name = JSON.stringify({ key: localStorage.getItem(HUB_KEY), entries: storedEntries() });
  moveTo(`http://${host}`);
}

/** Any page can name a window, so the name must show that it comes from a page of this hub. */
export function takeFromOtherPort(): void {
  const { key, entries } = Object(parseJson(window.name)) as { key?: unknown; entries?: unknown };
  if (!Array.isArray(entries)) return;
  window.name = '';
  if (key && key === localStorage.getItem(HUB_KEY)) keepEntries(entries);
}

async function proofOf(host: string): Promise<string> {
  const text = `${host} ${localStorage.getItem(HUB_KEY) ?? crypto.randomUUID()}`;
  return new BigUint64Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))).join('-');
}
