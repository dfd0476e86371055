// The app's origin is new with each run of the hub, and a browser stores by origin. So the app fetches its drafts and
// settings from the origin before, through a hidden frame. That origin may have served another program's page since, which
// is why it is given nothing, and why no sign-in is taken from it.

import { HANDOVER_PATH, isAppHost } from '../../hub/contract/app-origin.ts';
import { parseJson } from '../../hub/contract/json.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import { hiddenFrame } from '../ui/hidden-frame.ts';
import { readAppCookie, writeAppCookie } from './app-cookies.ts';
import { noteInstalledOrigin } from './installed.ts';
import { anonymousClient, HUB_KEY, TOKEN_KEY } from './session.ts';

/** Names the host that has what is stored. */
const COOKIE = `stored_at_${location.port}`;

const TIMEOUTS = { forLoad: 10 * SECOND, forAnswer: SECOND };

let isStoredElsewhere = false;

/** In the frame. */
export function handOver(): void {
  addEventListener('message', ({ source }) => source === parent && localStorage.clear());
  parent.postMessage(storedEntries(), '*');
}

/** Drafts and settings, and nothing of the sign-in. */
export function storedEntries(): [string, string][] {
  return Object.entries(localStorage).filter(isWorthKeeping);
}

export function keepEntries(entries: unknown[]): void {
  for (const [key, value] of entries.filter(isWorthKeeping)) localStorage.setItem(key, value);
}

/** Resolves once this origin has what the one before had stored. */
export async function takeOver(): Promise<void> {
  if (!isAppHost(location.host)) return;
  const earlier = readAppCookie(COOKIE);
  if (!earlier) {
    // Nothing is stored that is worth following until the person has done something.
    for (const type of ['input', 'pointerdown', 'keydown'])
      addEventListener(type, noteStorageIsHere, { once: true });
    return;
  }
  if (isAppHost(earlier) && earlier !== location.host) {
    // An installed app or a bookmark opens an earlier run's origin, which is about to be left.
    const hub = await anonymousClient.identifyHub().catch(() => undefined);
    isStoredElsewhere = hub?.app_url !== location.origin;
    if (isStoredElsewhere) return;
    await takeFrom(`http://${earlier}`);
  }
  noteStorageIsHere();
}

/** Goes to the same view on the origin of the hub's present run. */
export function moveTo(origin: string, hash = ''): void {
  if (!isStoredElsewhere) noteStorageIsHere();
  noteInstalledOrigin();
  location.replace(origin + location.pathname + location.search + hash);
}

function noteStorageIsHere(): void {
  if (isAppHost(location.host)) writeAppCookie(COOKIE, location.host);
}

function takeFrom(origin: string): Promise<void> {
  const frame = hiddenFrame(origin + HANDOVER_PATH);
  const listening = new AbortController();
  return new Promise<void>((resolve) => {
    function take({ source, data }: MessageEvent<unknown>): void {
      if (source !== frame.contentWindow || !Array.isArray(data)) return;
      resolve();
      keepEntries(data);
      frame.contentWindow?.postMessage('taken', origin);
    }
    addEventListener('message', take, { signal: listening.signal });
    frame.addEventListener('load', () => setTimeout(resolve, TIMEOUTS.forAnswer));
    setTimeout(resolve, TIMEOUTS.forLoad);
    document.body.append(frame);
  }).finally(() => {
    listening.abort();
    setTimeout(() => frame.remove(), TIMEOUTS.forAnswer);
  });
}

function isWorthKeeping(entry: unknown): entry is [string, string] {
  const [key, value] = Array.isArray(entry) ? (entry as unknown[]) : [];
  if (typeof key !== 'string' || typeof value !== 'string' || [TOKEN_KEY, HUB_KEY].includes(key))
    return false;
  return key === 'belfry.theme' || (key.startsWith('belfry.') && parseJson(value) !== undefined);
}
