import { createClient, type Client } from '../../hub/client/client.ts';
import { Unreachable } from '../../hub/client/transport.ts';
import { ApiError } from '../../hub/contract/errors.ts';
import { FAILURE_PARAMETER } from '../../hub/contract/shell-failures.ts';
import { createStore } from '../ui/store.ts';
import { appTransport } from './transport.ts';

export type SignedOutReason = 'no-link' | 'spent-link' | 'unreachable' | 'expired' | 'restarted' | 'left';

type Session =
  | { state: 'opening' }
  | { state: 'signed-in'; token: string }
  | { state: 'signed-out'; reason: SignedOutReason };

/** Not a cookie, which the browser would send to every other port on localhost. */
export const TOKEN_KEY = 'belfry.token';

/** Holds the `hub_key` that comes with a session. */
export const HUB_KEY = 'belfry.hub';

/** The fragment with which a tab comes from the origin of the hub's last run. */
export const RESTARTED = '#restarted';

export const session = createStore<Session>({ state: 'opening' });

/** The API with no credential. */
export const anonymousClient = clientWith(undefined);
let client = anonymousClient;

/** The API, as whoever is signed in. */
export function hub(): Client {
  return client;
}

export function openSession(): void {
  void signIn();
  // A link pasted into a tab that shows the app changes only the fragment, and loads nothing.
  addEventListener('hashchange', () => {
    if (codeInUrl()) void signIn();
  });
  addEventListener('storage', ({ key }) => {
    if (key === TOKEN_KEY) takeStoredToken('expired');
  });
}

/** Fails while the hub is away: forgetting the token here would leave it valid there. */
export async function signOut(): Promise<void> {
  await client.endSession();
  localStorage.removeItem(TOKEN_KEY);
  takeStoredToken('left');
}

/** Signs out, if this error says that the hub no longer takes the token. */
export function noticeRefusal(error: unknown): void {
  const current = session.get();
  if (!(error instanceof ApiError && error.code === 'UNAUTHENTICATED') || current.state !== 'signed-in')
    return;
  if (localStorage.getItem(TOKEN_KEY) === current.token) localStorage.removeItem(TOKEN_KEY);
  takeStoredToken('expired');
  if (window.belfryDesktop) void signIn();
}

async function signIn(): Promise<void> {
  const linked = codeInUrl();
  const hasMoved = location.hash === RESTARTED;
  if (linked || hasMoved) history.replaceState(history.state, '', addressWithoutSignIn());
  try {
    const code = linked ?? (await window.belfryDesktop?.newSignInCode());
    if (!code) return takeStoredToken(hasMoved ? 'restarted' : 'no-link');
    keepToken(await redeem(code));
  } catch (error) {
    // Opening a spent link again leaves an earlier sign-in as it is.
    takeStoredToken(error instanceof ApiError && error.status < 500 ? 'spent-link' : 'unreachable');
  }
}

/** Trades a one-time code for a token. */
export async function redeem(code: string): Promise<string> {
  const { token, hub_key } = await anonymousClient.startSession({ code });
  localStorage.setItem(HUB_KEY, hub_key);
  return token;
}

export function keepToken(token: string): void {
  localStorage.setItem(TOKEN_KEY, token);
  takeStoredToken('no-link');
}

function takeStoredToken(otherwise: SignedOutReason): void {
  const token = localStorage.getItem(TOKEN_KEY) ?? undefined;
  client = clientWith(token);
  session.set(token ? { state: 'signed-in', token } : { state: 'signed-out', reason: otherwise });
}

/** The rest of the fragment belongs to the view, as an invitation does. */
function addressWithoutSignIn(): URL {
  const address = new URL(location.href);
  const fragment = new URLSearchParams(address.hash.slice(1));
  for (const name of ['code', FAILURE_PARAMETER, RESTARTED.slice(1)]) fragment.delete(name);
  address.hash = fragment.toString();
  return address;
}

export function codeInUrl(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get('code');
}

function clientWith(token: string | undefined): Client {
  // A session ends with the hub's run. The desktop app gets the next one without leaving what is on screen.
  const desktop = token ? window.belfryDesktop : undefined;
  const renewToken = desktop && (async () => redeem(await desktop.newSignInCode().catch(asUnreachable)));
  // One retry hides a dropped connection. More would only delay saying that the hub is away.
  return createClient({ origin: location.origin, token, renewToken, retries: 1, transport: appTransport });
}

/** The shell has no code to give while its hub is away. */
function asUnreachable(cause: unknown): never {
  throw new Unreachable(new URL(location.origin), cause);
}
