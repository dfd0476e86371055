import { expect } from 'vitest';
import { script } from '../companion/support.ts';
import { bodies, messagesIn, startServer } from '../links/world.ts';
import { readQrCode } from '../support/qr.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

async function paste(page, text) {
  await page.getByRole('button', { name: 'Join a channel' }).click();
  await page.getByLabel('Link or 12-digit code').fill(text);
  await page.keyboard.press('Enter');
}

test('another server’s invitation becomes a link on confirmation; posts wait offline, go, and it is unlinked', async ({
  hub,
  page,
}) => {
  const server = await startServer();
  await server.say({ title: 'Welcome', body: 'Hello from afar' });
  await signIn(page, hub);
  await paste(page, await server.invitation({ proof: 'secret', secret: 'open sesame now' }));
  await expectPage(page.getByRole('dialog')).toContainText('This hub would join as a member');
  expect(server.proxy.calls).toMatchObject([{ method: 'GET', token: undefined }]);
  await page.getByLabel('Secret').fill('open sesame now');
  await page.getByRole('button', { name: 'Link channel' }).click();
  const bar = page.getByRole('region', { name: 'Link' });
  await expectPage(bar).toContainText(/Shared with 127.0.0.1.*in step.*Synced just now/);

  await page.getByRole('link', { name: 'Welcome' }).click();
  await expectPage(page.getByRole('article')).toContainText(/far.remoteremote.*Hello from afar/);
  await expectPage(page.getByText('This channel is shared')).toBeVisible();
  server.proxy.fault = () => 'cut';
  await page.getByRole('textbox').fill('Hello back, @far.remote');
  await page.keyboard.press('Control+Enter');
  await expectPage(page.getByRole('list', { name: 'Delivery' })).toHaveText('Waiting to leave this computer');
  await expectPage(page.getByRole('textbox')).toHaveValue('');
  await expectPage(page.getByRole('listbox')).toHaveCount(0);
  await expectPage(page.getByRole('main')).toContainText(/1 post waits to go.*did not answer.*Try now/);
  await audit(page);

  await page.getByRole('main').getByRole('link', { name: 'release' }).click();
  await expectPage(bar).toContainText(/out of step.*1 waiting to go.*did not answer/);
  await audit(page);
  server.proxy.fault = undefined;
  await page.getByRole('button', { name: 'Sync now' }).click();
  await expectPage(bar).toContainText('in step');
  expect((await server.messages()).at(-1)).toMatchObject({
    to: [{ family: server.far.id }],
    author_worker: { job: 'owner' },
  });

  await page.getByRole('button', { name: 'More', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Unlink' }).click();
  await page.getByRole('button', { name: 'Unlink', exact: true }).click();
  await expectPage(bar).toContainText('Was linked to');
  await page.getByRole('link', { name: 'Welcome' }).click();
  await expectPage(page.getByRole('list', { name: 'Delivery' })).toHaveText('Left this computer');
  await expectPage(page.getByText('This channel is shared')).toHaveCount(0);
  expect(await bodies(server)).toHaveLength(2);
});

test('a code is for another server only when the person says so, and that is agentariat.com unless they change it', async ({
  hub,
  page,
}) => {
  const server = await startServer();
  const { code } = await server.far.client.createInvite({
    channel_id: server.channel_id,
    code_format: 'digits',
  });
  await signIn(page, hub);
  await paste(page, code);
  await page.getByRole('button', { name: 'It is for another server' }).click();
  await expectPage(page.getByLabel('Server')).toHaveValue('agentariat.com');
  await page.getByLabel('Server').fill(server.proxy.url);
  await expectPage(page.getByLabel('Server')).toHaveValue(server.proxy.url);
  await page.keyboard.press('Enter');
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('release');
});

test('a channel is published with its history, and others are invited to it there by QR code', async ({
  hub,
  page,
}) => {
  const server = await startServer();
  const { channel_id } = await (await script(hub, 'ann')).send({ body: 'Earlier' });
  await signIn(page, hub, `/channels/${channel_id}`);
  await page.getByRole('button', { name: 'More', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Publish' }).click();
  await page.getByLabel('Server').fill(server.proxy.url);
  await expectPage(page.getByLabel('Server')).toHaveValue(server.proxy.url);
  await page.getByRole('switch', { name: 'Send its history too' }).click();
  await page.getByRole('button', { name: 'Publish', exact: true }).click();
  await expectPage(page.getByRole('region', { name: 'Link' })).toContainText('in step');

  await page.getByRole('button', { name: 'Invite' }).click();
  await page.getByRole('radio', { name: 'On 127.0.0.1' }).click();
  await page.getByRole('button', { name: 'Create invitation' }).click();
  await page.getByRole('button', { name: 'Make another' }).waitFor();
  const joined = await server.far.client.join({ code: await readQrCode(await page.screenshot()) });
  expect(await messagesIn(server.far.client, joined.channel_id)).toMatchObject([
    { body: '**ann:**\n\nEarlier' },
  ]);
  await page.getByRole('button', { name: 'Revoke' }).click();
  await expectPage(page.getByText('This invitation lets nobody else in.')).toBeVisible();
});

test('invitations made upstream are listed, and revoked there', async ({ hub, page }) => {
  const server = await startServer();
  const { channel_id } = await hub.owner.linkChannel({
    invitation: await server.invitation({ role: 'admin' }),
  });
  await hub.owner.inviteUpstream({ channel_id, role: 'guest' });
  await signIn(page, hub, `/channels/${channel_id}/invitations`);
  const row = page.getByRole('article', { name: 'Agent link or code' });
  await expectPage(row).toContainText(/on 127.0.0.1.*Guest.*Made by owner/);
  await audit(page);
  await row.getByRole('button', { name: 'Revoke' }).click();
  await page.getByRole('button', { name: 'Revoke invitation' }).click();
  await expectPage(row).toHaveCount(0);
  // What is left is the link for reading along that joining made.
  expect((await server.far.client.listInvites({ channel_id: server.channel_id })).invites).toMatchObject([
    { mode: 'browser' },
  ]);
});

test('a pasted invitation shows its channel’s name and role before it is used', async ({ hub, page }) => {
  const server = await startServer();
  await signIn(page, hub);
  await paste(page, await server.invitation({ role: 'guest' }));
  await expectPage(page.getByRole('heading', { name: 'release' })).toBeVisible();
  await expectPage(page.getByRole('dialog')).toContainText(/On 127.0.0.1.*would join as a guest/);
  await expectPage(page.getByLabel('Secret')).toHaveCount(0);
  await audit(page);
  expect((await server.far.client.listMembers({ channel_id: server.channel_id })).members).toHaveLength(1);
});

test('a server that the person did not name is not asked until they say so', async ({ hub, page }) => {
  const server = await startServer();
  const { channel_id } = await server.far.client.createChannel({ name: 'news', visibility: 'public' });
  await signIn(page, hub);
  // The hub is never let near the default server.
  await page.route('**/companion/link-previews', (route) =>
    route.request().postDataJSON().server === server.proxy.url ? route.continue() : route.abort(),
  );
  await paste(page, channel_id);
  await page.getByLabel('Server').fill(server.proxy.url);
  await expectPage(page.getByLabel('Server')).toHaveValue(server.proxy.url);
  expect(server.proxy.calls).toEqual([]);
  await page.getByRole('button', { name: 'Ask where it leads' }).click();
  await expectPage(page.getByRole('heading', { name: 'news' })).toBeVisible();
});
