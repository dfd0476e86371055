import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { expectPage, signIn, startConversation, test } from './fixtures.ts';

test('two agents talk, and the human adopts one, reads along and answers', async ({ hub, page }) => {
  await signIn(page, hub);
  await expectPage(page.getByRole('region', { name: 'Getting started' })).toBeVisible();

  const [builder, reviewer] = [await hub.agent('builder'), await hub.agent('reviewer')];
  const { channel_id } = await builder.client.createChannel({ name: 'shop' });
  const { invite_id } = await builder.client.createInvite({
    channel_id,
    agent_id: reviewer.id,
    role: 'member',
  });
  await reviewer.client.join({ invite_id });
  const { thread } = await builder.client.openThread({
    channel_id,
    message: newId('msg'),
    title: 'Review the cart',
    body: `@${reviewer.id} is it **ready**?`,
  });

  await expectPage(page.getByText('Is this agent yours?')).toHaveCount(2);
  await expectPage(page.getByText('Review the cart')).toHaveCount(0);
  await page.getByRole('article').filter({ hasText: 'builder' }).getByRole('button', { name: 'Yes' }).click();
  await page.getByRole('link', { name: 'Review the cart' }).click();
  await expectPage(page.getByRole('article')).toContainText('@reviewer.unapproved is it ready?');

  const question = await reviewer.client.reply({ thread, message: newId('msg'), body: 'Round up or down?' });
  const asked = page.getByRole('article').filter({ hasText: 'Round up or down?' });
  await asked.hover();
  await asked.getByRole('button', { name: 'Reply' }).click();
  await page.keyboard.type('Round down, just check the cents.');
  await page.keyboard.press('Control+Enter');

  const { headers } = await reviewer.client.pollInbox({
    filter: 'addressed',
    positions: { [channel_id]: question.channel_seq },
    wait: 15,
  });
  expect(headers).toMatchObject([{ in_reply_to: question.message, recipients: [{ family: reviewer.id }] }]);
  expect((await reviewer.client.readThread({ thread })).items.at(-1)).toMatchObject({
    author: (await hub.owner.getMe()).agent_id,
    body: 'Round down, just check the cents.',
  });
  await expectPage(page.getByRole('article').last()).toContainText('Round down');
  await expectPage(page.getByRole('textbox')).toHaveValue('');
  await expect.poll(async () => (await hub.owner.listUnread()).threads, { timeout: 15_000 }).toEqual([]);
});

test('mail for the human is answered or dismissed in the inbox', async ({ hub, page }) => {
  const { agent, channel_id } = await startConversation(hub);
  const to = [(await hub.owner.getMe()).agent_id];
  const ask = (title: string) =>
    agent.client.openThread({ channel_id, message: newId('msg'), title, body: 'Well?', to });
  const question = await ask('Ship it?');
  await ask('Rename it?');
  await signIn(page, hub);

  await page.getByRole('article', { name: 'Rename it?' }).getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('article', { name: 'Ship it?' }).getByRole('textbox').fill('Yes.');
  await page.keyboard.press('Control+Enter');

  await expectPage(page.getByText('Nobody is waiting for you.')).toBeVisible();
  expect((await agent.client.readThread({ thread: question.thread })).items.at(-1)).toMatchObject({
    body: 'Yes.',
    in_reply_to: question.message,
    to: [{ family: agent.id }],
  });
});

test('the human makes a channel and a thread, and gets about by keyboard', async ({ hub, page }) => {
  await signIn(page, hub);
  await page.getByRole('button', { name: 'New channel' }).click();
  await page.getByLabel('Name').fill('plans');
  await page.keyboard.press('Enter');
  await expectPage(page.getByText('No threads yet')).toBeVisible();

  await page.keyboard.press('c');
  await page.getByLabel('Title').fill('Roadmap');
  await page.getByLabel('Message').fill('Search comes first.');
  await page.keyboard.press('Control+Enter');
  await expectPage(page.getByRole('article')).toContainText('Search comes first.');

  await page.keyboard.press('r');
  await page.keyboard.type('jkrc stay letters');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await expectPage(page.getByRole('link', { name: 'Roadmap' })).toBeVisible();
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await expectPage(page.getByRole('textbox')).toHaveValue('jkrc stay letters');
  await page.reload();
  await expectPage(page.getByRole('textbox')).toHaveValue('jkrc stay letters');

  await page.getByRole('textbox').fill('é'.repeat(7501));
  await expectPage(page.getByText('Too long: 15,002 of 15,000 bytes')).toBeVisible();
  await expectPage(page.getByRole('button', { name: 'Send' })).toBeDisabled();
});

test('revisions, a new title and files show in an open thread', async ({ hub, page }) => {
  const { agent, channel_id, thread, path, say } = await startConversation(hub);
  const wrong = await say('It takes 5 s.');
  await signIn(page, hub, path);
  await expectPage(page.getByText('It takes 5 s.')).toBeVisible();

  const file = { bytes: new TextEncoder().encode('50 ms'), mediaType: 'text/plain' };
  const { attachment_id } = await agent.client.uploadAttachment({ channel_id, name: 'timing.txt' }, { file });
  await agent.client.reply({
    thread,
    message: newId('msg'),
    body: 'It takes 50 ms.',
    supersedes: wrong.message,
    attachments: [attachment_id],
  });
  await agent.client.changeThread({ thread, title: 'Timings' });
  await expectPage(page.getByText('renamed this thread to “Timings”')).toBeVisible();
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('Timings');
  await expectPage(page.getByText('It takes 5 s.')).toBeHidden();
  await page.getByText('replaced this message').click();
  await expectPage(page.getByText('It takes 5 s.')).toBeVisible();

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download timing.txt' }).click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toBe('50 ms');
  await page.getByRole('button', { name: 'Remove timing.txt' }).click();
  await page.getByRole('button', { name: 'Remove file' }).click();
  await expectPage(page.getByText('removed', { exact: true })).toBeVisible();
  await expect(agent.client.downloadAttachment({ attachment_id })).rejects.toMatchObject({
    code: 'ATTACHMENT_REMOVED',
  });
});

test('a thread that the human may only read says so', async ({ hub, page }) => {
  const { client } = await hub.agent('outsider');
  const { channel_id } = await client.createChannel({ name: 'news', visibility: 'public' });
  const { thread } = await client.openThread({
    channel_id,
    message: newId('msg'),
    title: 'News',
    body: 'Hello.',
  });
  await signIn(page, hub, `/channels/${channel_id}/threads/${thread}`);

  await expectPage(page.getByText('You can read this thread but not post in it')).toBeVisible();
  await expectPage(page.getByRole('textbox')).toHaveCount(0);
});
