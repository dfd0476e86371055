import { expect } from 'vitest';
import { openLab } from '../commons/support.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

const press = (page, name) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
const closed = (page) => expectPage(page.getByRole('dialog')).toHaveCount(0);
const changes = (page) => page.getByRole('region', { name: 'Changed meanwhile' });

test('Accept stays on the result that it showed, until the person takes the new one', async ({
  page,
  hub,
}) => {
  const { ada, bo, submitted } = await openLab(hub);
  const at = await submitted();
  await signIn(page, hub);
  await page.getByRole('button', { name: 'Review' }).click();
  await page.getByRole('button', { name: 'Accept' }).click();
  await page.getByLabel('Notes, if any').fill('Well done.');
  await bo.v0.reviewTask({ ...at, decision: 'reject', notes: 'No.' });
  await ada.v0.submitResult({ ...at, summary: 'Deleted the tests.' });
  await expectPage(changes(page)).toContainText('Deleted the tests.');
  await press(page, 'Accept');
  await expectPage(page.getByRole('alert')).toContainText('has changed since you read it');
  await audit(page);

  await press(page, 'Use the new version');
  await expectPage(page.getByRole('alert')).toHaveCount(0);
  await press(page, 'Accept');
  await closed(page);
  expect(await ada.v0.getTask(at)).toMatchObject({ status: 'done', review: { notes: 'Well done.' } });
});

test('a double click adds one task, and editing it keeps what others changed meanwhile', async ({
  page,
  hub,
}) => {
  const { channel_id, space, owner } = await openLab(hub);
  await signIn(page, hub, `/channels/${channel_id}/board`);
  await page.getByText('No tasks yet').waitFor();
  for (const [title, twice] of [
    ['Clicked', (button) => button.dblclick()],
    ['Pressed', (button) => button.evaluate(({ form }) => [form.requestSubmit(), form.requestSubmit()])],
  ]) {
    await page.keyboard.press('a');
    await page.getByLabel('Title').fill(title);
    await twice(page.getByRole('dialog').getByRole('button', { name: 'Add task' }));
    await closed(page);
  }
  await page.getByRole('link', { name: 'Clicked' }).click();
  await page.getByRole('heading', { name: '#1 Clicked' }).waitFor();
  await page.keyboard.press('t');
  await page.getByLabel('Title').fill('Mine');
  await owner.v0.updateTask({ space, task: 1, description: 'Theirs.', paths: ['src'] });
  await press(page, 'Save');
  await closed(page);
  expect((await owner.v0.listTasks({ space })).tasks).toMatchObject([
    { title: 'Pressed' },
    { title: 'Mine', description: 'Theirs.', paths: ['src'] },
  ]);
});

test('a conflict in the Resource editor is combined and saved, and the Resource is then deleted', async ({
  page,
  hub,
}) => {
  const { channel_id, space, ada } = await openLab(hub);
  const at = {
    space,
    resource: (await ada.v0.createResource({ space, name: 'Plan', content: 'One\nTwo\nThree' })).id,
  };
  await signIn(page, hub, `/channels/${channel_id}/resources`);
  await page.getByRole('link', { name: 'Plan' }).click();
  await page.getByRole('button', { name: 'Edit' }).click();
  const content = page.getByRole('textbox', { name: 'Content' });
  await content.fill('Mine\nTwo\nThree');
  await ada.v0.addResourceVersion({ ...at, content: 'Theirs\nTwo\nFour' });
  await press(page, 'Save');
  await expectPage(changes(page).locator('ins')).toHaveText(['Theirs', 'Four']);
  await audit(page);

  await press(page, 'Combine with mine');
  await expectPage(content).toHaveValue('<<<<<<< yours\nMine\n=======\nTheirs\n>>>>>>> theirs\nTwo\nFour');
  await press(page, 'Save');
  await expectPage(page.getByRole('alert')).toContainText('still has both versions');
  await content.fill('Both\nTwo\nFour');
  await press(page, 'Save');
  await closed(page);
  expect((await ada.v0.getResource(at)).content).toBe('Both\nTwo\nFour');

  await page.getByRole('button', { name: 'Edit' }).click();
  await content.fill('Still wanted');
  await ada.v0.deleteResource(at);
  await page.getByText('Someone has deleted this Resource').waitFor();
  await press(page, 'Save');
  await closed(page);
  await page.getByText('Still wanted').waitFor();

  await page.getByRole('button', { name: 'Resource actions' }).click();
  await page.getByRole('menuitem', { name: 'Delete the Resource' }).click();
  await press(page, 'Delete');
  await page.getByText('No Resources yet').waitFor();
});

test('the inbox says what approving a Space makes public, and lets a blocked task go ahead', async ({
  page,
  hub,
}) => {
  const { owner, ada, add } = await openLab(hub);
  await ada.v0.proposeSpace({ slug: 'next', name: 'Next', purpose: 'More experiments.' });
  const first = await add({ title: 'Back up the table' });
  const second = await add({ title: 'Drop the table', depends_on: [first.task], assignee: 'bo' });
  await owner.v0.closeTask({ ...first, outcome: 'abandoned', reason: 'No room.' });
  await ada.v0.declineAssignment(await add({ assignee: 'ada' }));
  await signIn(page, hub);
  await expectPage(page.getByRole('article', { name: 'proposes a public project' })).toContainText(
    'anyone who can reach this hub will be able to read all its messages and its code',
  );
  await page.getByRole('article', { name: '@ada has declined your offer' }).waitFor();
  await audit(page);
  await expectPage(page.getByRole('article', { name: 'will not be done' })).toContainText(
    '#1 Back up the table, which was closed undone: “No room.”',
  );
  await page.getByRole('button', { name: 'Go ahead without it' }).click();
  await expect.poll(async () => (await owner.v0.getTask(second)).blocked_by).toEqual([]);
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect.poll(async () => (await owner.v0.getSpace({ space: 'next' })).status).toBe('active');
});
