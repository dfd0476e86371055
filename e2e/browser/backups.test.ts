import { expect } from 'vitest';
import { outcome } from '../api/support.ts';
import { audit, expectPage, signIn, startConversation, test } from './fixtures.ts';

test('a backup is saved from Settings, restored from that file, and its keys are reviewed', async ({
  page,
  hub,
}) => {
  const { agent, thread, say } = await startConversation(hub);
  await signIn(page, hub, '/settings');
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Back up now' }).click();
  const file = await (await saving).path();
  await page.getByText('Taken by you').waitFor();
  await audit(page);
  await say('After the backup');

  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Restore a file' }).click();
  await (await choosing).setFiles(file);
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  const keys = page.getByRole('list', { name: 'Keys' }).getByRole('listitem');
  await expectPage(keys).toHaveText([/tests/, /builder/]);
  await audit(page);
  await expect
    .poll(() =>
      hub.owner.readThread({ thread }).then(
        ({ items }) => items.length,
        () => 0,
      ),
    )
    .toBe(1);

  await keys.last().getByRole('button', { name: 'Revoke' }).click();
  await expectPage(keys).toHaveCount(1);
  expect(await outcome(agent.client.getMe())).toBe('UNAUTHENTICATED');
});
