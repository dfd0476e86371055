import { expect } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { serve } from '../faults/hub-process.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { expectPage, test } from './fixtures.ts';

test.skipIf(process.platform === 'win32')(
  'while the hub hangs the app says so, and the message goes once when it wakes',
  async ({ page }) => {
    const { owner, pid } = await serve(scratchFolder());
    const { channel_id } = await owner.createChannel({ name: 'shop' });
    const { thread } = await owner.openThread({
      channel_id,
      message: newId('msg'),
      title: 'A plan',
      body: 'First.',
    });
    await page.goto(
      (await owner.createSignInLink()).url.replace('#', `/channels/${channel_id}/threads/${thread}#`),
    );
    await page.getByRole('textbox').fill('Anyone?');

    process.kill(pid, 'SIGSTOP');
    await page.getByRole('button', { name: 'Send' }).click();
    await expectPage(page.getByText('Still sending.')).toBeVisible();
    await expectPage(page.getByRole('alert')).toContainText('The hub is not answering.');

    process.kill(pid, 'SIGCONT');
    await expectPage(page.getByRole('textbox')).toHaveValue('');
    await expectPage(page.getByRole('alert')).toHaveCount(0);
    expect((await owner.readThread({ thread })).items).toMatchObject([
      { body: 'First.' },
      { body: 'Anyone?' },
    ]);
  },
);
