import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import QRCode from 'qrcode';
import { expect, onTestFinished } from 'vitest';
import { desktopViews } from '../../hub/contract/desktop.ts';
import { readQrCode } from '../support/qr.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { launchChromium } from './chromium.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

async function invite(hub, page, kind) {
  const { channel_id } = await hub.owner.createChannel({ name: 'release' });
  await signIn(page, hub, `/channels/${channel_id}`);
  await page.getByRole('button', { name: 'Invite' }).click();
  await page.getByRole('radio', { name: kind }).click();
  return channel_id;
}

async function create(page) {
  await page.getByRole('button', { name: 'Create invitation' }).click();
  await page.getByRole('button', { name: 'Make another' }).waitFor();
}

/** Someone else's channel, and a link to it. */
async function foreignLink(hub) {
  const { client } = await hub.agent('host');
  const { channel_id } = await client.createChannel({ name: 'their plans' });
  return (await client.createInvite({ channel_id })).url;
}

const channelsOf = async (hub) => (await hub.owner.listChannels()).channels.map(({ name }) => name);

test('an agent link’s QR code is decoded from a screenshot, light and dark, and redeemed', async ({
  hub,
  page,
}) => {
  const channel_id = await invite(hub, page, 'Agent link');
  await create(page);
  await audit(page);
  const dark = await readQrCode(await page.screenshot());
  await page.emulateMedia({ colorScheme: 'light' });
  expect(await readQrCode(await page.screenshot())).toBe(dark);
  await expectPage(page.getByRole('group', { name: 'Text to paste to an agent' })).toContainText(dark);

  expect(await (await hub.agent('scout')).client.join({ code: dark })).toMatchObject({ channel_id });
  await expectPage(page.getByRole('dialog')).toContainText(/scout\.unapproved joined.*1 of 1 used/);
});

test('a 12-digit code counts down, and stops working when it is revoked', async ({ hub, page }) => {
  await invite(hub, page, '12-digit code');
  await create(page);
  const code = await page.getByText(/^[\d -]{12,}$/).textContent();
  await expectPage(page.getByText(/Expires in 1[45]:\d\d/)).toBeVisible();
  await page.getByRole('button', { name: 'Revoke' }).click();
  await expectPage(page.getByText('This invitation lets nobody else in.')).toBeVisible();
  await expect((await hub.agent('late')).client.join({ code })).rejects.toMatchObject({
    code: 'INVITE_UNAVAILABLE',
  });
});

test('an addressed invitation reaches its agent', async ({ hub, page }) => {
  const { client } = await hub.agent('scout');
  await invite(hub, page, 'Addressed');
  await page.getByLabel('Who').selectOption('scout.unapproved');
  await create(page);
  expect((await client.pollInbox()).invitations).toMatchObject([{ channel_name: 'release' }]);
});

test('sharing is switched on from the invitation, changes its QR code, and shows while it is on', async ({
  hub,
  page,
}) => {
  await invite(hub, page, 'Browser link');
  await create(page);
  await page.getByRole('button', { name: 'Share on the network…' }).click();
  await expectPage(page.getByText('nothing is encrypted')).toBeVisible();
  // As behind a proxy, which keeps the listener on loopback.
  await page.getByText('Port, certificate or proxy').click();
  await page.getByLabel('Port').fill('0');
  await page.getByLabel('Address that others use').fill('hub.example.com');
  await audit(page);
  await page.getByRole('button', { name: 'Start sharing' }).click();
  await expectPage(page.getByText('Other devices can reach this hub')).toBeVisible();
  await expectPage(page.getByRole('button', { name: 'Start sharing' })).toHaveCount(0);
  expect(await readQrCode(await page.screenshot())).toMatch(/^https:\/\/hub\.example\.com\/i\//);

  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Shared on the network' }).click();
  await page.getByRole('button', { name: 'Stop sharing' }).click();
  await expectPage(page.getByRole('link', { name: 'Shared on the network' })).toHaveCount(0);
  expect((await hub.owner.getSharing()).url).toBeNull();
});

const sources = {
  'a pasted link': async (page, url) => {
    await page.getByLabel('Link or 12-digit code').fill(` Join me: <${url}> `);
    await page.keyboard.press('Enter');
  },
  'an image file': async (page, url) => {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Choose a picture' }).click(),
    ]);
    await chooser.setFiles({ name: 'qr.png', mimeType: 'image/png', buffer: await QRCode.toBuffer(url) });
  },
  'a pasted screenshot': async (page, url) => {
    await page.getByLabel('Link or 12-digit code').evaluate(
      (field, bytes) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([new Uint8Array(bytes)], 'shot.png', { type: 'image/png' }));
        field.dispatchEvent(new ClipboardEvent('paste', { bubbles: true, clipboardData }));
      },
      [...(await QRCode.toBuffer(url))],
    );
  },
  'a deep link': (page, url) => page.goto(new URL(`/app${desktopViews.join(url)}`, url).href),
};

test.for(Object.keys(sources))(
  '%s shows where it leads, and joins only on confirmation',
  async (source, { hub, page }) => {
    const url = await foreignLink(hub);
    await signIn(page, hub);
    await page.getByRole('button', { name: 'Join a channel' }).click();
    await sources[source](page, url);
    await expectPage(page.getByRole('dialog').getByRole('heading', { name: 'their plans' })).toBeVisible();
    expect(await channelsOf(hub)).toEqual([]);
    await page.getByRole('button', { name: 'Join', exact: true }).click();
    await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('their plans');
  },
);

/** One grey frame that holds a QR code, in the format of Chromium's fake camera. */
function filmOf(text) {
  const { modules } = QRCode.create(text);
  const [side, scale, margin] = [480, 8, 40];
  const luma = Buffer.alloc(side * side).map((_, at) => {
    const [row, column] = [Math.floor(at / side), at % side].map((pixel) =>
      Math.floor((pixel - margin) / scale),
    );
    const inside = [row, column].every((index) => index >= 0 && index < modules.size);
    return inside && modules.get(row, column) ? 16 : 235;
  });
  return Buffer.concat([
    Buffer.from(`YUV4MPEG2 W${side} H${side} F10:1 Ip C420jpeg\nFRAME\n`),
    luma,
    Buffer.alloc((side * side) / 2, 128),
  ]);
}

test('the camera reads an invitation', async ({ hub }) => {
  const film = join(scratchFolder(), 'camera.y4m');
  writeFileSync(film, filmOf(await foreignLink(hub)));
  const browser = await launchChromium(
    '--use-fake-ui-for-media-stream',
    '--use-fake-device-for-media-stream',
    `--use-file-for-fake-video-capture=${film}`,
  );
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await signIn(page, hub);
  await page.getByRole('button', { name: 'Join a channel' }).click();
  await page.getByRole('button', { name: 'Use the camera' }).click();
  await expectPage(page.getByRole('dialog').getByRole('heading', { name: 'their plans' })).toBeVisible();
});

test('of two open links, the one that was just made can be found and revoked', async ({ hub, page }) => {
  const channel_id = await invite(hub, page, 'Agent link');
  const { invite_id: earlier } = await hub.owner.createInvite({ channel_id });
  await create(page);
  const [, mark] = /Listed as (\w{4})/.exec(await page.getByRole('dialog').innerText());
  await page.goto(`${hub.url}/app/channels/${channel_id}/invitations`);
  await page.getByRole('article', { name: mark }).getByRole('button', { name: 'Revoke' }).click();
  await page.getByRole('dialog', { name: mark }).getByRole('button', { name: 'Revoke invitation' }).click();
  await expectPage(page.getByRole('article')).toHaveCount(1);
  expect((await hub.owner.listInvites({ channel_id })).invites).toMatchObject([{ invite_id: earlier }]);
});
