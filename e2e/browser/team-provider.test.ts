import getPort from 'get-port';
import { expect, onTestFinished } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { findHub } from '../../hub/client/local.ts';
import { eventually, openDesk } from '../agents/desk.ts';
import { startInfisical } from '../connections/infisical.ts';
import { messagesIn, startLaptop } from '../links/world.ts';
import { script } from '../companion/support.ts';
import { SECRET_KEY } from '../support/hub.ts';
import { MAIL_PASSWORD, startMailServer } from '../team/mail-server.ts';
import { CLIENT, startSignInProvider } from '../team/provider.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

// Team hubs with no mail server, in Chromium, against a real OpenID Connect provider.

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();

async function signInAs(page, account) {
  await press(page, /^Continue with 127/);
  await page.getByLabel('Account').fill(account);
  await press(page, 'Sign in');
}

async function newPage(browser) {
  const context = await browser.newContext({ reducedMotion: 'reduce' });
  onTestFinished(() => context.close());
  return context.newPage();
}

async function join(browser, invitation, handle) {
  const page = await newPage(browser);
  await page.goto(invitation);
  await signInAs(page, `${handle}@example.com`);
  await page.getByLabel('Handle').fill(handle);
  await press(page, 'Join');
  await page.getByRole('navigation').first().waitFor();
  return page;
}

test(
  'the built hub signs people in through a provider, and says why when it does not',
  { timeout: 120_000 },
  async ({ browser }) => {
    const port = await getPort();
    const url = `http://localhost:${port}`;
    const desk = openDesk({ BELFRY_SECRET_KEY: SECRET_KEY });
    void desk.run(['serve', '--port', '0', '--public-url', url, '--public-port', `${port}`]);
    await eventually(() => findHub(desk.data)).toBeDefined();
    const { issuer, visit } = await startSignInProvider(
      /http\S+/.exec((await desk.run(['team'])).stdout)![0],
    );
    const on = ['team', 'on', '--oidc', issuer, '--client-id', CLIENT.client_id];
    expect((await desk.run(on, { input: CLIENT.client_secret })).stdout).toContain(
      `Teammates sign in at ${url}/app, with 127`,
    );
    const owner = await desk.owner();
    await owner.v0.proposeSpace({
      slug: 'shop',
      name: 'Shop',
      purpose: 'Sell things.',
      join_policy: 'invite',
    });

    const page = await newPage(browser);
    await page.goto(`${url}/app`);
    await signInAs(page, 'eve@example.com');
    await page.getByText('ask a member for an invitation').waitFor();
    await page.goto((await owner.v0.inviteToSpace({ space: 'shop' })).url);
    await page.getByRole('heading', { name: '@owner invites you to Shop' }).waitFor();
    await expectPage(page.getByLabel('Email address')).toHaveCount(0);
    await audit(page);
    await page.context().clearCookies();
    await signInAs(page, '');
    await page.getByText('The sign-in was cancelled or refused').waitFor();
    await signInAs(page, 'unverified@example.com');
    await page.getByText('has not verified this account’s email address').waitFor();
    await signInAs(page, 'eve@example.com');
    await page.getByLabel('Handle').fill('eve');
    await press(page, 'Join');
    await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('Shop');

    // Somebody else's answer, sent as a link, signs nobody in.
    const other = await newPage(browser);
    const started = await (
      await other.request.post(`${url}/companion/provider-sign-ins`, { data: {} })
    ).json();
    await other.goto(`${url}/app/signed-in${await visit(started.data.url, 'eve@example.com')}`);
    await other.getByText('was not started in this browser').waitFor();
    expect(other.url()).toBe(`${url}/app`);

    const mail = await startMailServer();
    await desk.run([...on, '--smtp', mail.url, '--from', 'hub@example.com'], {
      input: `${CLIENT.client_secret}\r\n${MAIL_PASSWORD}\r\n`,
    });
    await other.goto(page.url());
    await other.getByLabel('Email address').waitFor();
    await audit(other);
    await signInAs(other, 'eve@example.com');
    await expectPage(other.getByRole('heading', { level: 1 })).toHaveText('Shop');
  },
);

test('the Owner sets up a provider and Infisical in Settings', { timeout: 60_000 }, async ({ page, hub }) => {
  const { url } = await hub.owner.startSharing({ address: '127.0.0.1', port: 0 });
  const { issuer } = await startSignInProvider(`${url}/app/signed-in`);
  await signIn(page, hub, '/settings');
  await press(page, 'Switch on…');
  await page.getByLabel('Sign-in provider').selectOption('other');
  await page.getByLabel('Issuer').fill(`${issuer}/wrong`);
  await page.getByLabel('Client id').fill(CLIENT.client_id);
  await page.getByLabel('Client secret').fill(CLIENT.client_secret);
  await press(page, 'Switch on');
  await expectPage(page.getByRole('alert')).toContainText('is not an OpenID Connect issuer');
  await audit(page);
  await page.getByLabel('Issuer').fill(issuer);
  await press(page, 'Switch on');
  await page.getByText(`Teammates sign in at ${url}/app, with 127`).waitFor();

  const { settings } = await startInfisical();
  await press(page, 'Use Infisical…');
  const labels = {
    url: 'Address',
    project_id: 'Project id',
    client_id: 'Client id',
    client_secret: 'Client secret',
  };
  for (const [field, label] of Object.entries(labels))
    await page.getByRole('dialog').getByLabel(label).fill(settings[field]);
  await audit(page);
  await press(page, 'Move secrets');
  await page.getByText('are kept in Infisical').waitFor();
  await press(page, 'Move to the hub');
  await press(page, 'Move secrets');
  await page.getByText('are kept in the hub').waitFor();
});

test(
  'in a private Space, a steward learns whom to invite, names a laptop’s agent, and replaces the proposer',
  { timeout: 120_000 },
  async ({ browser, hub }) => {
    const { url } = await hub.owner.startSharing({ address: '127.0.0.1', port: 0 });
    const { issuer } = await startSignInProvider(`${url}/app/signed-in`);
    await hub.owner.startTeam({ provider: { issuer, ...CLIENT } });
    const first = await join(browser, (await hub.owner.v0.inviteToHub()).url, 'eve');
    const eve = createClient({
      origin: url,
      token: await first.evaluate(`localStorage.getItem('belfry.token')`),
    });
    const space = 'vault';
    const { channel_id } = await eve.v0.proposeSpace({
      slug: space,
      name: 'Vault',
      purpose: 'Keep things.',
      join_policy: 'invite',
    });
    await eve.v0.createTask({ space, title: 'Old idea' });
    const kim = await join(browser, (await eve.v0.inviteToSpace({ space })).url, 'kim');
    await eve.v0.setMemberRole({ space, handle: 'kim', role: 'steward' });

    const laptop = await startLaptop();
    const link = await laptop.owner.linkChannel({
      invitation: (await eve.createInvite({ channel_id })).url!,
    });
    const agent = await script(laptop, 'shop-claude');
    await agent.client.join({
      invite_id: (await laptop.owner.createInvite({ channel_id: link.channel_id, agent_id: agent.id }))
        .invite_id,
    });

    await follow(kim, 'Policies');
    await kim.getByText('so invite @owner').waitFor();
    await follow(kim, 'Board');
    await kim.getByRole('link', { name: /Old idea/ }).click();
    await press(kim, 'Thread actions');
    await kim.getByRole('menuitem', { name: 'Close the task' }).click();
    await kim.getByText('can close a task. This private project has neither, so invite @owner').waitFor();
    const box = kim.getByRole('textbox').last();
    await box.pressSequentially('Over to @shop');
    await kim.getByRole('option', { name: /shop-claude\.belfry/ }).waitFor();
    await box.press('Enter');
    await press(kim, 'Send');
    await eventually(async () => (await messagesIn(laptop.owner, link.channel_id)).at(-1)).toMatchObject({
      body: expect.stringContaining('Over to @shop-claude.belfry'),
      to: [{ family: agent.id }],
    });

    await hub.owner.changeTeammate({ handle: 'eve', suspended: true });
    await follow(kim, /Vault/);
    await follow(kim, 'Home');
    await press(kim, 'Replace the proposer…');
    await audit(kim);
    await press(kim, 'Replace');
    await kim.getByText('Proposed by @kim').waitFor();
  },
);
