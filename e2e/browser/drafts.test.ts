import { expect } from 'vitest';
import { openLab } from '../commons/support.ts';
import { openSession } from '../companion/sessions.ts';
import { audit, expectPage, signIn, startConversation, test } from './fixtures.ts';

test('two tabs on one thread hold one draft, which is sent once', async ({ hub, page }) => {
  const { agent, thread, path } = await startConversation(hub);
  await signIn(page, hub, path);
  const other = await page.context().newPage();
  await other.goto(page.url());
  const [here, there] = [page.getByRole('textbox'), other.getByRole('textbox')];
  await there.waitFor();

  await here.pressSequentially('Begun here,');
  await expectPage(there).toHaveValue('Begun here,');
  await there.press('End');
  await there.pressSequentially(' ended there.');
  await expectPage(here).toHaveValue('Begun here, ended there.');
  await here.press('Control+Enter');
  await expectPage(there).toHaveValue('');
  expect((await agent.client.readThread({ thread })).items).toMatchObject([
    {},
    { body: 'Begun here, ended there.' },
  ]);
});

test('a form’s text outlasts Back, Esc and a reload, and takes in what was changed meanwhile', async ({
  hub,
  page,
}) => {
  const { channel_id, space, ada } = await openLab(hub);
  const { id: resource } = await ada.v0.createResource({ space, name: 'Plan', content: 'One\nTwo\nThree' });
  await signIn(page, hub, `/channels/${channel_id}/resources`);
  const dialog = page.getByRole('dialog');
  async function edit(): Promise<void> {
    await page.getByRole('link', { name: 'Plan' }).click();
    await page.getByRole('button', { name: 'Edit' }).click();
  }
  await edit();
  await dialog.getByLabel('Content').fill('Mine\nTwo\nThree');
  await page.goBack();
  await ada.v0.addResourceVersion({ space, resource, content: 'One\nTwo\nTheirs' });
  await page.reload();
  await page.getByText('unsaved draft').waitFor();
  await edit();
  await expectPage(dialog.getByLabel('Content')).toHaveValue('Mine\nTwo\nTheirs');
  await expectPage(dialog).toContainText('Your draft, combined with newer changes.');
  await audit(page);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expectPage(dialog).toHaveCount(0);
  expect((await ada.v0.getResource({ space, resource })).content).toBe('Mine\nTwo\nTheirs');

  await page.goto(`${hub.url}/app/channels/${channel_id}/board`);
  const newTask = page.locator('header').getByRole('button', { name: 'New task' });
  await newTask.click();
  await dialog.getByLabel('Title').fill('Tax');
  await dialog.getByLabel('Priority').selectOption('high');
  await dialog.getByRole('button', { name: 'Discard' }).click();
  await page.getByRole('button', { name: 'Undo' }).click();
  await newTask.click();
  await dialog.getByLabel('Description').fill('By country.');
  await page.keyboard.press('Escape');
  await page.reload();
  await newTask.click();
  await dialog.getByRole('button', { name: 'Add task' }).click();
  await expectPage(dialog).toHaveCount(0);
  expect(await ada.v0.getTask({ space, task: 1 })).toMatchObject({
    title: 'Tax',
    description: 'By country.',
    priority: 'high',
  });
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('draft')))).toEqual(
    [],
  );
});

test('what is typed on a prompt’s card outlasts a reload', async ({ hub, page }) => {
  const questions = [
    { text: 'Which?', choices: [{ label: 'Red' }] },
    { text: 'Why?', choices: [] },
  ];
  const { answer } = await (await openSession(hub)).ask({ kind: 'question', questions });
  await signIn(page, hub);
  await page.getByRole('group', { name: 'Why?' }).getByRole('textbox').fill('It is warm');
  await page.reload();
  await page.getByRole('button', { name: 'Red' }).click();
  await page.getByRole('button', { name: 'Answer' }).click();
  expect((await answer).answers).toEqual([['Red'], ['It is warm']]);
});
