import { audit, expectPage, signIn, startConversation, test } from './fixtures.ts';

test('a message says whom it never reached, whoever joins, leaves or is renamed later', async ({
  hub,
  page,
}) => {
  const { agent, channel_id, path, say } = await startConversation(hub);
  const [outsider, leaver] = [await hub.agent('outsider'), await hub.agent('leaver')];
  for (const { id } of [outsider, leaver]) await hub.owner.changeProfile({ agent_id: id, mine: true });
  const letIn = async ({ id, client }) =>
    client.join({ invite_id: (await agent.client.createInvite({ channel_id, agent_id: id })).invite_id });
  await letIn(leaver);
  await say('It needs @Override.');
  await signIn(page, hub, path);
  const box = page.getByRole('textbox');
  for (const [text, warning] of [
    ['@outsider look', 'Will not reach @outsider: not in this channel.'],
    ['@buildr look', 'Will not reach @buildr: nobody is called that. Did you mean @builder?'],
    ['@builder and @leaver look', 'To @builder, @leaver'],
  ]) {
    await box.fill(text);
    await expectPage(page.locator('[data-composer]')).toContainText(warning);
    await box.press('Control+Enter');
    await expectPage(box).toHaveValue('');
  }
  const marks = [
    'Not delivered to @outsider: not in this channel.',
    'Not delivered to @buildr: nobody is called that. Did you mean @builder?',
  ];
  await expectPage(page.getByRole('note')).toHaveText(marks);
  await audit(page);

  await letIn(outsider);
  await agent.client.removeMember({ channel_id, agent_id: leaver.id });
  await hub.owner.changeProfile({ agent_id: leaver.id, handle: 'gone' });
  await page.reload();
  await expectPage(page.getByRole('note')).toHaveText(marks);
});

test('a refusal names the field by its label, marks it and puts the focus there', async ({ hub, page }) => {
  await signIn(page, hub, '/settings');
  await page.getByRole('button', { name: 'Share on the network…' }).click();
  await page.getByText('Port, certificate or proxy').click();
  const port = page.getByLabel('Port', { exact: true });
  await port.fill('eighty');
  await page.getByText('Port, certificate or proxy').click();
  await page.getByRole('button', { name: 'Start sharing' }).click();
  await expectPage(page.getByRole('alert')).toHaveText('“Port” must be a number.');
  await expectPage(port).toBeFocused();
  await expectPage(port).toHaveAttribute('aria-invalid', 'true');
});
