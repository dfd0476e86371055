import { newId } from '../../hub/contract/ids.ts';
import { openLab } from '../commons/support.ts';
import { gitFolder, WITH_GIT } from '../repository/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { audit, expectPage, signIn, startConversation, test } from './fixtures.ts';

test('pictures, text files and a repository’s relative links open in place', async ({ page }) => {
  await using hub = await startScratchHub(WITH_GIT);
  const { agent, channel_id, thread, path } = await startConversation(hub);
  const svg = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)" width="9" height="9"/>');
  const attachments: string[] = [];
  for (const [name, mediaType, bytes] of [
    ['shot.png', 'image/png', await page.screenshot()],
    ['disguised.png', 'image/png', svg],
    ['logo.svg', 'image/svg+xml', svg],
    ['core', undefined, Buffer.from([0, 255])],
  ] as const) {
    const upload = agent.client.uploadAttachment({ channel_id, name }, { file: { bytes, mediaType } });
    attachments.push((await upload).attachment_id);
  }
  await agent.client.reply({ thread, message: newId('msg'), body: 'See these.', attachments });
  await signIn(page, hub, path);

  const dialog = page.getByRole('dialog');
  await page.getByRole('img', { name: 'shot.png' }).click();
  await expectPage(dialog.getByRole('img', { name: 'shot.png' })).toHaveJSProperty('naturalWidth', 1280);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Open logo.svg' }).click();
  await expectPage(dialog).toContainText('onload="alert(1)"');
  await audit(page);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Open core' }).click();
  await expectPage(dialog).toContainText('This file is not text');
  await page.keyboard.press('Escape');
  await expectPage(page.locator('main img')).toHaveCount(1);

  const { space } = await openLab(hub);
  const { folder, git, commit } = gitFolder();
  await git('init', '--initial-branch=main');
  await commit({
    'README.md': '[Guide](docs/guide.md#start)',
    'docs/guide.md': 'See [the code](../src).',
    'src/a.py': '',
  });
  await hub.owner.seedRepository({ space, folder });
  await signIn(page, hub, `/s/${space}/files/README.md`);
  await page.getByRole('link', { name: 'Guide' }).click();
  await page.getByRole('link', { name: 'the code' }).click();
  await expectPage(page.getByRole('region', { name: 'src' })).toContainText('a.py');
});
