import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { outcome } from '../api/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { audit, expectPage, signIn, startConversation, test } from './fixtures.ts';

test('a backup is saved from Settings and restored on a new hub, where each key waits to be turned on', async ({
  page,
  hub,
}) => {
  const { agent, thread } = await startConversation(hub);
  await signIn(page, hub, '/settings');
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Back up now' }).click();
  const file = await (await saving).path();
  await page.getByText('Taken by you').waitFor();
  await audit(page);

  await using fresh = await startScratchHub();
  await page.goto((await fresh.owner.createSignInLink()).url.replace('#', '/settings#'));
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Restore a file' }).click();
  await (
    await choosing
  ).setFiles({ name: 'monday.tar', mimeType: 'application/x-tar', buffer: readFileSync(file) });
  await expectPage(page.getByRole('dialog')).toContainText('monday.tar');
  const [{ created_at }] = (await fresh.owner.listSnapshots()).snapshots;
  expect(created_at <= (await hub.owner.listSnapshots()).snapshots[0].created_at).toBe(true);
  await expectPage(page.getByRole('dialog').locator('time')).toHaveAttribute('datetime', created_at);
  const reloaded = page.waitForEvent('load');
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await reloaded;
  await page.goto(new URL('/app/settings', page.url()).href);
  const off = page.getByRole('list', { name: 'Off since the restore' }).getByRole('listitem');
  await expectPage(off).toHaveText([/tests/, /builder/]);
  await audit(page);
  const owner = fresh.client(hub.token);
  expect(await outcome(owner.getMe())).toBe('UNAUTHENTICATED');

  await off.last().getByRole('button', { name: 'Revoke' }).click();
  await expectPage(off).toHaveCount(1);
  await off.getByRole('button', { name: 'Turn on' }).click();
  await expectPage(off).toHaveCount(0);
  expect((await owner.readThread({ thread })).items).toHaveLength(1);
  expect(await outcome(fresh.client(agent.token).getMe())).toBe('UNAUTHENTICATED');
});
