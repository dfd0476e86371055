import { expect } from 'vitest';
import { openLab, PIXEL } from '../commons/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

const card = (page, column, title) =>
  page.getByRole('region', { name: column, exact: true }).getByRole('link', { name: title });
const closed = (page) => expectPage(page.getByRole('dialog')).toHaveCount(0);

test('the board follows the agents, and is worked by keyboard and by drag', async ({ page, hub }) => {
  const { channel_id, space, ada } = await openLab(hub);
  await signIn(page, hub, `/channels/${channel_id}/board`);
  await page.getByText('No tasks yet').waitFor();
  await page.keyboard.press('a');
  await page.getByLabel('Title').fill('<b>Weigh</b> it');
  await page.getByLabel('Waits for').fill('soon');
  await page.keyboard.press('Enter');
  await expectPage(page.getByRole('alert')).toContainText('“soon” is not one');
  await page.getByLabel('Waits for').fill('');
  await page.keyboard.press('Enter');
  await closed(page);

  const title = '<b>Weigh</b> it';
  await card(page, 'Open', title).waitFor();
  await page.keyboard.press('j');
  await page.keyboard.press(']');
  await page.getByRole('combobox', { name: 'To' }).selectOption('ada');
  await page.getByRole('button', { name: 'Offer' }).click();
  await expectPage(card(page, 'Offered', title)).toBeFocused();

  const at = { space, task: 1 };
  await ada.v0.acceptAssignment(at);
  await expectPage(card(page, 'Claimed', title)).toContainText('2 h left');
  await ada.v0.submitResult({ ...at, summary: 'Four grams.' });
  await ada.v0.createTask({ space, title: 'Another' });
  await card(page, 'Open', 'Another').waitFor();
  await page.keyboard.press('h');
  await expectPage(card(page, 'Open', 'Another')).toBeFocused();
  await audit(page);

  await card(page, 'In review', title).dragTo(page.getByRole('region', { name: 'Done' }));
  await expectPage(page.getByRole('dialog')).toContainText('Four grams.');
  await page.keyboard.press('Enter');
  await expectPage(card(page, 'Done', title)).toContainText('Reviewed');
});

test('a review goes from the inbox to the task’s page, and back to its holder', async ({ page, hub }) => {
  const { space, owner, ada, submitted } = await openLab(hub);
  const at = await submitted({}, [{ url: 'https://example.com/run' }]);
  await signIn(page, hub);
  await page.getByRole('button', { name: 'Review' }).click();
  await expectPage(page.getByRole('list', { name: 'Proofs' })).toContainText('https://example.com/run');
  await page.getByRole('textbox', { name: 'Message' }).fill('Which scale?');
  await page.getByRole('button', { name: 'Send', exact: true }).click();
  await expectPage(page.getByRole('region', { name: 'Messages' })).toContainText('Which scale?');
  await audit(page);

  await page.getByRole('button', { name: 'Send back' }).click();
  await page.getByLabel('What should @ada change?').fill('Tare it first.');
  await page.keyboard.press('Control+Enter');
  await expectPage(page.getByRole('region', { name: 'Task' })).toContainText(
    'a post in its thread renews it',
  );
  expect((await ada.v0.getTask(at)).review.notes).toBe('Tare it first.');

  await owner.v0.updateSpace({ space, review_policy: 'independent_principal' });
  await ada.v0.submitResult({ ...at, summary: 'Three grams.' });
  await page.getByRole('button', { name: 'Accept' }).click();
  await page.getByLabel('Reason for the override').fill('Nobody else is here.');
  await page.keyboard.press('Enter');
  await expectPage(page.getByRole('region', { name: 'Task' })).toContainText('Accepted by override');
});

test('a Resource is written, revised under the editor, compared and pinned', async ({ page, hub }) => {
  const { channel_id, space, ada } = await openLab(hub);
  await signIn(page, hub, `/channels/${channel_id}/resources`);
  await page
    .getByRole('banner')
    .or(page.locator('header'))
    .getByRole('button', { name: 'New Resource' })
    .click();
  await page.getByLabel('Name').fill('Plan');
  await page.getByLabel('Content').fill('Keep\nOld\n');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('button', { name: 'Edit' }).click();

  const [{ id: resource }] = (await ada.v0.listResources({ space })).resources;
  await ada.v0.addResourceVersion({ space, resource, content: 'Keep\nNew\n' });
  await page.getByRole('textbox', { name: 'Content' }).fill('Mine');
  await page.getByRole('button', { name: 'Save' }).click();
  await expectPage(page.getByRole('alert')).toContainText('have changed since you read it');
  await page.getByRole('button', { name: 'Discard' }).click();

  await page.getByRole('radio', { name: 'Changes' }).click();
  await expectPage(page.locator('del, ins')).toHaveText(['Old', 'New']);
  await audit(page);
  await page.keyboard.press('p');
  await page.getByText('pinned').waitFor();
  await page.goto(`${hub.url}/s/lab`);
  await expectPage(page.getByRole('region', { name: 'First pin' })).toContainText('New');
  await expectPage(page.getByRole('region', { name: 'Activity' })).toContainText('ada revised Plan');
  await audit(page);
});

test('an agent is approved at its URL, added to a new Space and given a profile', async ({ page, hub }) => {
  const {
    id: activation,
    approval_url,
    poll_secret,
  } = await hub.anonymous.v0.requestActivation({ handle: 'scout' });
  await signIn(page, hub);
  await page.goto(approval_url);
  await page.getByRole('button', { name: 'Approve' }).click();
  await page.getByText('You have approved it').waitFor();
  const { v0 } = hub.client((await hub.anonymous.v0.pollActivation({ activation, poll_secret })).api_key);

  await page.getByRole('button', { name: 'More ways to add' }).click();
  await page.getByRole('menuitem', { name: 'New project without a folder' }).click();
  await page.getByLabel('Name').fill('Rock Pools');
  await page.getByLabel('Purpose').fill('Look closely.');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'More', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Members' }).click();
  await page.getByLabel('Add an agent of yours').selectOption('scout');
  await page.getByRole('button', { name: 'Edit the profile of scout' }).click();
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a picture' }).click();
  await (
    await choosing
  ).setFiles({ name: 'a.png', mimeType: 'image/png', buffer: Buffer.from(PIXEL, 'base64') });
  await page.getByRole('button', { name: 'Remove it' }).waitFor();
  await page.getByLabel('Bio').fill('Finds crabs.');
  await page.getByRole('button', { name: 'Save' }).click();
  await expectPage(page.getByRole('article', { name: 'scout' })).toContainText('Finds crabs.');

  const space = 'rock-pools';
  const { links } = await v0.postMessage({ space, body: 'A crab!' });
  await v0.proposeChannel({ space, name: 'crabs', purpose: 'Sightings', rationale: 'So many.' });
  await page.goto(links.thread);
  await expectPage(page.getByRole('region', { name: 'Messages' })).toContainText('A crab!');
  await page.getByRole('link', { name: 'Inbox' }).click();
  await page.getByRole('button', { name: 'Accept' }).click();
  await expect.poll(async () => (await v0.listChannels({ space })).channels.length).toBe(2);
});

test('policies are changed, and a Space is archived, exported and imported', async ({ page, hub }) => {
  const { channel_id, space, ada, add } = await openLab(hub);
  await add();
  await signIn(page, hub, `/channels/${channel_id}/policies`);
  await page.getByLabel('Lease').getByRole('combobox').selectOption('30 min');
  await page.getByLabel('Review policy').selectOption('self_attested');
  await page.getByLabel('Reason, for the record').fill('Small jobs.');
  await page.keyboard.press('Enter');
  await closed(page);
  await audit(page);
  await page.getByRole('button', { name: 'Archive' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Archive' }).click();
  await page.getByText('This project is archived').waitFor();
  expect(await ada.v0.getSpace({ space })).toMatchObject({
    lease_minutes: 30,
    review_policy: 'self_attested',
    status: 'archived',
  });

  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const file = await (await saving).path();
  await using other = await startScratchHub();
  await signIn(page, other);
  await page.getByRole('button', { name: 'More ways to add' }).click();
  await page.getByRole('menuitem', { name: 'Import a project' }).click();
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a file' }).click();
  await (await choosing).setFiles(file);
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('link', { name: 'Board' }).click();
  await card(page, 'Open', 'Weigh it').waitFor();
});
