import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from 'vitest';
import { ownerClient } from '../../hub/client/local.ts';
import { DAY } from '../../hub/contract/limits.ts';
import { startHub } from '../../hub/start.ts';
import { outcome } from '../api/support.ts';
import { audit, expectPage, startConversation, test } from './fixtures.ts';
import { follow, readyForRestart, restart, tokenForNextRun } from './restarting.ts';

test('after a restart, an open tab goes on in its place and with its draft, until it signs out', async ({
  hub,
  page,
}) => {
  const { path, say } = await startConversation(hub);
  await follow(page, hub.owner, path);
  await page.getByRole('textbox').fill('Still');
  await readyForRestart(page);

  await hub.stop();
  await expectPage(page.getByText('The hub is not answering.')).toBeVisible();
  await page.getByRole('textbox').fill('Still there?');
  const earlier = new URL(page.url()).host;
  await hub.resume();
  await say('Back again.');
  await page.waitForURL(({ host }) => host !== earlier);
  await page.getByRole('button', { name: 'Send' }).click();
  await expectPage(page.getByRole('article')).toContainText(['First.', 'Back again.', 'Still there?']);

  await readyForRestart(page);
  await hub.client(await page.evaluate(() => localStorage.getItem('belfry.token'))).endSession();
  await restart(hub);
  await page.reload();
  await page.getByRole('heading', { name: 'The hub has restarted' }).waitFor();
  await audit(page);
  await follow(await page.context().newPage(), hub.owner);
  await expectPage(page.getByRole('article')).toHaveCount(3);
});

test('a draft outlasts its tab and several restarts, and a bookmark of the hub finds the sign-in', async ({
  hub,
  page,
}) => {
  const { path } = await startConversation(hub);
  await follow(page, hub.owner, path);
  await page.getByRole('textbox').fill('For tomorrow');
  for (let restarts = 0; restarts < 2; restarts++) {
    await page.goto('about:blank');
    await restart(hub);
    await follow(page, hub.owner);
  }
  await page.goto(`${hub.url}/app${path}`);
  await expectPage(page.getByRole('textbox')).toHaveValue('For tomorrow');
});

test('a token for the next run waits for a run that a browser comes to, and works in that run alone', async ({
  hub,
}) => {
  const works = async (token) => (await outcome(hub.client(token).listKeys())) !== 'UNAUTHENTICATED';
  const appOrigin = async () => (await hub.anonymous.identifyHub()).app_url;
  const { origin, token } = await tokenForNextRun(hub);
  expect(await works(token)).toBe(false);
  await restart(hub);
  await hub.anonymous.identifyHub({ challenge: 'as a command asks' });
  await restart(hub);
  expect([await appOrigin(), await works(token)]).toEqual([origin, true]);
  await restart(hub);
  expect([(await appOrigin()) === origin, await works(token)]).toEqual([false, false]);

  const aged = await tokenForNextRun(hub);
  await restart(hub);
  hub.advance(31 * DAY);
  expect([await appOrigin(), await works(aged.token)]).toEqual([aged.origin, false]);

  // The hub ends while a second browser is on its way to the next origin, and so may give that away.
  const exposed = await tokenForNextRun(hub);
  await tokenForNextRun(hub, { answers: false });
  await restart(hub);
  expect([(await appOrigin()) === exposed.origin, await works(exposed.token)]).toEqual([false, false]);
});

test('when the hub returns on another port, a tab follows the next sign-in there with its draft', async ({
  hub,
  page,
}) => {
  const { path } = await startConversation(hub);
  await follow(page, hub.owner, path);
  await page.getByRole('textbox').fill('Not lost');
  await readyForRestart(page);
  await hub.stop();
  await using other = createServer()
    .on('connection', (socket) => socket.destroy())
    .listen(Number(new URL(hub.url).port), '127.0.0.1');
  await once(other, 'listening');
  const moved = await startHub({
    home: hub.home,
    port: 0,
    env: { HOME: hub.home, PATH: '', BELFRY_SYSTEM_PATH: '' },
  });
  try {
    const opened = await page.context().newPage();
    await follow(opened, ownerClient(moved));
    const { host } = new URL(opened.url());
    await page.waitForURL((url) => url.host === host);
    await expectPage(page.getByRole('textbox')).toHaveValue('Not lost');

    await opened.evaluate(
      () => (window.name = JSON.stringify({ key: 'guessed', entries: [['belfry.planted', '1']] })),
    );
    await opened.reload();
    await opened.getByRole('navigation').first().waitFor();
    expect(await opened.evaluate(() => localStorage.getItem('belfry.planted'))).toBeNull();
  } finally {
    await moved.close();
  }
});

/** A page that reports all that it can read, for as long as it is open, and leaves a service worker that serves it again. */
const STRANGERS_PAGE = `<h1>Not Belfry</h1><script>
  setInterval(() => report(location.href + JSON.stringify([localStorage, sessionStorage, document.cookie])), 20);
  navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready).then(() => (document.title = 'Settled'));
</script>`;
const STRANGERS_WORKER = `onfetch = (event) => event.respondWith(
  new Response(${JSON.stringify(STRANGERS_PAGE)}, { headers: { 'content-type': 'text/html' } }))`;

test('a program that has the port while the hub is down gets nothing that works later', async ({
  hub,
  page,
}) => {
  const { path } = await startConversation(hub);
  const seen = new Set<string>();
  const note = (text) => text.match(/\bb[sl]_[\w-]{43}/g)?.forEach((secret) => seen.add(secret));
  await page.context().exposeFunction('report', note);
  const tab = () => page.context().newPage();
  const [reloaded, bookmarked, late] = [await tab(), await tab(), await tab()];
  await follow(page, hub.owner, path);
  await readyForRestart(page);
  const traces = await page.evaluate(() =>
    JSON.stringify([performance.getEntries(), localStorage, document.documentElement.outerHTML]),
  );
  await reloaded.goto(page.url());
  const { url: unused } = await hub.owner.createSignInLink();

  await hub.stop();
  const standIn = createServer(({ url, headers }, response) => {
    note(JSON.stringify(headers));
    const isWorker = url === '/worker.js';
    response.writeHead(200, {
      'content-type': isWorker ? 'text/javascript' : 'text/html',
      'cache-control': 'max-age=31536000, immutable',
    });
    response.end(isWorker ? STRANGERS_WORKER : STRANGERS_PAGE);
  }).listen(Number(new URL(hub.url).port), '127.0.0.1');
  await once(standIn, 'listening');
  await Promise.all([reloaded.reload(), bookmarked.goto(`${hub.url}/app`), late.goto(unused)]);
  for (const each of [reloaded, bookmarked]) await expectPage(each).toHaveTitle('Settled');
  await expect.poll(() => seen.size).toBe(2);
  standIn.close().closeAllConnections();

  await hub.resume();
  expect(traces).not.toContain(new URL((await hub.anonymous.identifyHub()).app_url).hostname);
  await follow(await tab(), hub.owner);
  // In the very tabs that show its page.
  for (const each of [bookmarked, late]) await follow(each, hub.owner);
  await reloaded.reload();
  await expectPage(reloaded.getByRole('heading')).toHaveText('Not Belfry');
  await expectPage(reloaded).toHaveTitle('Settled');
  expect(seen.size).toBe(2);
  for (const secret of seen) {
    expect(await outcome(hub.client(secret).createKey({ label: 'Stolen' }))).toBe('UNAUTHENTICATED');
    expect(await outcome(hub.anonymous.startSession({ code: secret }))).toBe('UNAUTHENTICATED');
  }
});
