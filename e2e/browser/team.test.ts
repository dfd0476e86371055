import { readFileSync } from 'node:fs';
import { Agent, fetch } from 'undici';
import { expect, onTestFinished } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { findHub } from '../../hub/client/local.ts';
import { newId } from '../../hub/contract/ids.ts';
import { eventually, openDesk } from '../agents/desk.ts';
import { SECRET, startProvider } from '../connections/provider.ts';
import { CHANGE, deliver } from '../repository/support.ts';
import { SECRET_KEY } from '../support/hub.ts';
import { MAIL_PASSWORD, startMailServer } from '../team/mail-server.ts';
import { NGINX, startProxy } from '../team/proxy.ts';
import { audit, expectPage, test as inBrowser } from './fixtures.ts';

// A whole team: the built hub behind nginx with TLS, a mail server, a provider, two people in two browsers, and their agents.

const test = inBrowser.skipIf(!NGINX);

async function openTeamHub() {
  const [proxy, mail] = [await startProxy(), await startMailServer()];
  const trust = { NODE_EXTRA_CA_CERTS: proxy.certificate, GIT_SSL_CAINFO: proxy.certificate };
  const server = openDesk({ PATH: process.env.PATH, BELFRY_SECRET_KEY: SECRET_KEY });
  void server.run(['serve', '--port', '0', '--public-url', proxy.url, '--public-port', `${proxy.hubPort}`]);
  await eventually(() => findHub(server.data)).toBeDefined();
  const on = await server.run(
    ['team', 'on', '--smtp', mail.url, '--from', 'hub@example.com', '--email', 'olive@example.com'],
    { input: MAIL_PASSWORD },
  );
  expect(on.stdout).toContain(`Teammates sign in at ${proxy.url}/app`);

  const dispatcher = new Agent({ connect: { ca: readFileSync(proxy.certificate) } });
  onTestFinished(() => dispatcher.destroy());
  const transport = async ({ url, ...request }) => {
    const response = await fetch(url, { ...request, dispatcher });
    return { status: response.status, bytes: new Uint8Array(await response.arrayBuffer()) };
  };
  return {
    proxy,
    mail,
    server,
    trust,
    as: (token?) => createClient({ origin: proxy.url, token, transport }).v0,
  };
}

/** Nothing that a teammate's app asks for may be missing or broken. */
async function openBrowser(browser) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ignoreHTTPSErrors: true });
  const faults: string[] = [];
  context.on('weberror', (error) => faults.push(error.error().message));
  context.on(
    'response',
    (response) =>
      (response.status() === 404 || response.status() >= 429) &&
      faults.push(`${response.status()} ${response.url()}`),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context.newPage();
}

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();

async function signInByEmail(page, mail, address) {
  await page.getByLabel('Email address').fill(address);
  await press(page, 'Email me a link');
  await expectPage(page.getByRole('heading', { name: 'Check your email' })).toBeVisible();
  await page.goto(await mail.linkFor(address));
}

/** The Owner makes the private Space "Shop", and invites Eve. Each then brings an agent. */
async function gather(browser) {
  const team = await openTeamHub();
  const { proxy, mail, as } = team;
  const [olive, eve] = [await openBrowser(browser), await openBrowser(browser)];
  await olive.goto(`${proxy.url}/app`);
  await signInByEmail(olive, mail, 'olive@example.com');
  await press(olive, 'Continue as @owner');
  await olive.getByRole('heading', { name: 'Welcome to Belfry' }).waitFor();
  const { v0 } = await team.server.owner();
  await v0.proposeSpace({ slug: 'shop', name: 'Shop', purpose: 'Sell things.', join_policy: 'invite' });
  await follow(olive, /Shop/);
  await olive.getByRole('button', { name: 'Invite a person' }).click();
  await press(olive, 'Make a link');
  await eve.goto(await olive.getByRole('dialog').locator('code').innerText());
  await olive.keyboard.press('Escape');

  await expectPage(eve.getByRole('heading', { name: '@owner invites you to Shop' })).toBeVisible();
  await signInByEmail(eve, mail, 'eve@example.com');
  await eve.getByLabel('Handle').fill('Eve');
  await press(eve, 'Join');
  await expectPage(eve.getByRole('heading', { level: 1 })).toHaveText('Shop');

  async function bring(page, handle) {
    const { id: activation, poll_secret, approval_url } = await as().requestActivation({ handle });
    await page.goto(approval_url);
    await press(page, 'Approve');
    await page.getByText('You have approved it').waitFor();
    const token = (await as().pollActivation({ activation, poll_secret })).api_key!;
    await follow(page, /Shop/);
    await follow(page, 'Members');
    await page.getByLabel('Add an agent of yours').selectOption(handle);
    await eventually(() =>
      as(token)
        .listSpaces()
        .then(({ spaces }) => spaces.length),
    ).toBe(1);
    return { token, v0: as(token) };
  }
  return {
    ...team,
    olive,
    eve,
    v0,
    builder: await bring(olive, 'builder'),
    scout: await bring(eve, 'scout'),
  };
}

test(
  'two operators review each other’s commits, and of two racing publications one goes back',
  { timeout: 120_000 },
  async ({ browser }) => {
    const { proxy, trust, olive, eve, v0, builder, scout } = await gather(browser);
    await v0.updateSpace({ space: 'shop', review_policy: 'independent_principal' });
    const addresses = [];
    for (const [holder, title] of [
      [builder, 'Add the cart'],
      [scout, 'Add the till'],
    ] as const) {
      const at = {
        space: 'shop',
        task: (await holder.v0.createTask({ space: 'shop', title, ...CHANGE })).id,
      };
      addresses.push({
        ...at,
        sha: await deliver(
          proxy,
          holder,
          at,
          { [`${at.task}.md`]: `# ${title}\n<img src=x onerror=alert(1)>\n` },
          trust,
        ),
      });
    }

    await olive.goto(`${proxy.url}/s/shop/t/1`);
    await expectPage(olive.getByRole('region', { name: 'Task' })).toContainText(
      'needs a review by another person',
    );
    await expectPage(olive.getByRole('button', { name: 'Publish' })).toHaveCount(0);
    await olive.goto(`${proxy.url}/s/shop/t/2`);
    await follow(eve, 'Inbox 1 need you');
    await press(eve, 'Review');
    for (const page of [olive, eve]) {
      await page.getByRole('button', { name: 'Publish' }).click();
      await expectPage(page.getByRole('dialog').locator('ins').last()).toHaveText(
        '<img src=x onerror=alert(1)>',
      );
    }
    await audit(eve);
    await Promise.all([olive, eve].map((page) => page.getByRole('dialog').locator('[type=submit]').click()));

    const statuses = async () =>
      (await v0.listTasks({ space: 'shop' })).tasks.toReversed().map(({ status }) => status);
    await eventually(async () => (await statuses()).toSorted()).toEqual(['claimed', 'done']);
    const won = (await statuses()).indexOf('done');
    const [winner, loser] = won === 0 ? [eve, olive] : [olive, eve];
    await expectPage(loser.getByText('has gone back to its holder')).toBeVisible();
    await expectPage(winner.getByRole('region', { name: 'Task' })).toContainText(
      `Inspected by${won === 0 ? 'eve' : 'owner'}`,
    );
    await expectPage(winner.getByRole('region', { name: 'Task' })).toContainText('Independent review');
    await expectPage(winner.getByRole('region', { name: 'History' })).toContainText('published it');
    expect((await v0.getRepository({ space: 'shop' })).main).toBe(addresses[won].sha);

    await v0.proposeSpace({ slug: 'club', name: 'Club', purpose: 'x', join_policy: 'request' });
    await v0.approveSpace({ space: 'club' });
    await eve.goto(`${proxy.url}/s/club`);
    await follow(eve, 'Open in the app');
    await press(eve, 'Ask to join');
    await eventually(async () => (await v0.listAdmissionRequests({ space: 'club' })).proposals).toHaveLength(
      1,
    );

    await olive.goto(`${proxy.url}/s/shop`);
    await follow(olive, 'Repository');
    await olive.getByRole('link', { name: `${won + 1}.md` }).click();
    await olive.getByRole('region', { name: 'Content' }).waitFor();
    await olive.keyboard.press('p');
    await eve.goto(`${proxy.url}/s/shop`);
    await expectPage(eve.getByRole('region', { name: 'First pin' })).toContainText('Add the');
  },
);

test(
  'a teammate’s agent calls a provider, a laptop links in, and a suspension ends it',
  { timeout: 120_000 },
  async ({ browser }) => {
    const { proxy, trust, server, olive, eve, scout } = await gather(browser);
    const provider = await startProvider();
    await follow(olive, 'Connections');
    await olive.getByRole('button', { name: 'New connection' }).click();
    await olive.getByLabel('Name', { exact: true }).fill('Billing');
    await olive.getByLabel('Origin').fill(provider.origin);
    await olive.getByLabel('Secret', { exact: true }).fill(SECRET);
    await olive.getByRole('switch').click();
    await press(olive, 'Add connection');
    await press(olive, 'Grant');
    await olive.getByRole('combobox').selectOption('scout');
    await olive.getByLabel('Path').fill('/invoices');
    await press(olive.getByRole('dialog'), 'Grant');
    await expectPage(olive.getByRole('list', { name: 'Grants' })).toContainText('scout may GET /invoices');

    const through = { space: 'shop', connection: 'billing' };
    const { id: ticket } = await scout.v0.requestTicket({ ...through, path: '/invoices/7' });
    expect((await scout.v0.executeTicket({ space: 'shop', ticket })).body).toContain(
      'Bearer [secret removed]',
    );
    await expect(scout.v0.executeTicket({ space: 'shop', ticket })).rejects.toThrow('is used');
    const refund = await scout.v0.requestTicket({
      ...through,
      method: 'POST',
      path: '/refunds',
      body: '{"invoice":7}',
      reason: 'Billed twice',
    });
    await follow(olive, 'Inbox 1 need you');
    await expectPage(olive.getByRole('article', { name: '@scout asks to call billing' })).toContainText(
      '{"invoice":7}',
    );
    const next = await scout.v0.requestTicket({ ...through, method: 'DELETE', path: '/invoices' });
    await expectPage(olive.getByRole('article')).toHaveCount(2);
    await olive.getByRole('button', { name: 'Allow once' }).first().click();
    await expectPage(olive.getByRole('article')).toHaveCount(1);
    // The second click of a double one.
    await olive.getByRole('button', { name: 'Allow once' }).dispatchEvent('click', { detail: 2 });
    await olive.goBack();
    await expectPage(olive.getByRole('region', { name: 'Waiting for you' })).toContainText('DELETE');
    await press(olive, 'Decline');
    await expectPage(olive.getByRole('region', { name: 'Latest requests' }).getByRole('listitem')).toHaveText(
      [/^declined.*DELETE/, /^approved.*POST/, /^200.*GET/],
    );
    expect((await scout.v0.getTicket({ space: 'shop', ticket: next.id })).status).toBe('declined');
    await scout.v0.executeTicket({ space: 'shop', ticket: refund.id });
    expect(provider.received.map(({ url }) => url)).toEqual(['/invoices/7', '/refunds']);
    await follow(eve, 'Connections');
    await expectPage(eve.getByRole('region', { name: 'Latest requests' })).toContainText('approved by owner');
    await expectPage(eve.getByRole('button', { name: 'Rotate' })).toHaveCount(0);
    await audit(eve);

    const laptop = openDesk(trust);
    const owner = await server.owner();
    const { channel_id } = await owner.v0.getSpace({ space: 'shop' });
    const { url } = await owner.createInvite({ channel_id });
    await laptop.json('--as', 'helper', 'whoami');
    const linked = await laptop.json<{ channel_id: string }>(
      'link',
      proxy.url + new URL(url!).pathname,
      '--add',
      'helper',
    );
    const [invitation] = /inv_\w+/.exec((await laptop.run(['--as', 'helper', 'inbox'])).stdout) ?? [''];
    await laptop.json('--as', 'helper', 'join', invitation);
    await laptop.json(
      '--as',
      'helper',
      'post',
      '--channel',
      linked.channel_id,
      '--title',
      'From the laptop',
      'Hello.',
    );
    await follow(eve, 'Threads');
    await eve.getByRole('link', { name: /From the laptop/ }).click();
    await eve.getByRole('textbox').fill('Hello back.');
    await eve.keyboard.press('Control+Enter');
    await eventually(async () => (await laptop.run(['--as', 'helper', 'inbox'])).stdout).toContain(
      'Hello back.',
    );

    expect((await laptop.run(['--as', 'helper', 'who'])).stdout).toContain('@eve.remote');
    const family = (await owner.listMembers({ channel_id })).members.at(-1)?.agent_id;
    await owner.openThread({
      channel_id,
      message: newId('msg'),
      title: 'New',
      body: `For @[family=${family}, job=helper] alone.`,
    });
    await eventually(async () => (await laptop.run(['--as', 'helper', 'inbox'])).stdout).toContain('alone.');

    for (const page of [olive, eve]) {
      await follow(page, 'Agents');
      await follow(page, 'Settings');
    }
    await expectPage(
      eve.getByRole('heading', { level: 2, name: /People|Backups|Network sharing|Team hub|Coding tools/ }),
    ).toHaveText(['People']);
    await press(olive.getByRole('listitem', { name: 'eve' }), 'Suspend');
    await press(olive.getByRole('dialog'), 'Suspend');
    await expectPage(eve.getByRole('heading', { name: 'You have been signed out' })).toBeVisible();
    await expect(scout.v0.getMe()).rejects.toMatchObject({ status: 401 });
  },
);
