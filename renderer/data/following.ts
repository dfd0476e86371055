import { cache } from './cache.ts';
import { prefetchFirstScreen } from './first-queries.ts';
import { connection, followHub } from './live.ts';
import { session } from './session.ts';

/** Keeps the cache filled for whoever is signed in. It needs no screen, so it begins while their code is on its way. */
export function followSession(): void {
  let token: string | undefined;
  let following = new AbortController();
  session.subscribe(() => {
    const current = session.get();
    const next = current.state === 'signed-in' ? current.token : undefined;
    if (next === token) return;
    token = next;
    following.abort();
    cache.clear();
    following = new AbortController();
    if (token) void followHub(following.signal);
  });

  let wasReady = false;
  connection.subscribe(() => {
    const { ready } = connection.get();
    if (ready && !wasReady) prefetchFirstScreen();
    wasReady = ready;
  });
}
