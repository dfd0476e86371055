import { expect } from 'vitest';
import { DAY } from '../../hub/contract/limits.ts';
import { openSession } from '../companion/sessions.ts';
import { used } from '../tokens/support.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

test('tokens are shown by day, project, task and agent, and a spent budget is raised from its card', async ({
  page,
  hub,
}) => {
  const agent = await openSession(hub, 'opencode');
  const { id: task } = await hub.owner.v0.createTask({ space: 'shop', title: 'Fix the cart' });
  await agent.client.v0.claimTask({ space: 'shop', task });
  await agent.report({ state: 'working', asked: 'Belfry notice 1: mail.', context_window: 200_000 });
  await agent.report(used(500_000, hub.now() - 3 * DAY));
  await agent.report({ state: 'idle', ...used(40_000, hub.now(), { cached: 1_000_000, context: 170_000 }) });

  await signIn(page, hub, '/agents');
  await page.getByRole('link', { name: '1.04M tokens today' }).click();
  const chart = page.getByRole('figure', { name: 'Tokens by day' });
  await chart.getByRole('img', { name: '500k input' }).hover();
  await expectPage(chart).toContainText('500k on ');
  await expectPage(page.getByText('began 1 of 1 turn (100%)')).toBeVisible();

  const projects = page.getByRole('region', { name: 'Projects' });
  await projects.getByRole('button', { name: 'Set a budget' }).click();
  const field = page.getByLabel('Tokens a day');
  await field.fill('lots');
  await field.press('Enter');
  await expectPage(page.getByRole('dialog')).toContainText('Give a number of tokens');
  await field.fill('2m');
  await field.press('Enter');
  await expectPage(projects).toContainText('1.04M of 2M today');
  await agent.report(used(1_000_000));
  await expectPage(projects).toContainText('wakes held');
  const resets_at = new Date(hub.now() + DAY).toISOString();
  await agent.report({ state: 'failed', failure: { code: 'usage_limit', resets_at } });
  await expectPage(page.getByText(/opencode has reached a usage limit, which resets at .*\d/)).toBeVisible();
  await audit(page);

  await page.getByRole('link', { name: `#${task}` }).click();
  await expectPage(page.getByRole('region', { name: 'Task' })).toContainText(
    '2.04M 1.04M input, 0 output, 1M cached',
  );
  await page.goBack();
  await page.getByRole('region', { name: 'Conversations' }).getByRole('link').click();
  await expectPage(page.getByRole('region', { name: 'Tokens' })).toContainText(
    /170k of 200k tokens \(85%\).*Reached\. It resets at .*\d/,
  );

  await signIn(page, hub);
  const card = page.getByRole('article', { name: 'shop has used today’s token budget' });
  await card.getByRole('button', { name: 'Raise to 3.1M a day' }).click();
  await expectPage(card).toBeHidden();
  expect((await hub.owner.getTokenUse()).projects).toMatchObject([{ budget: 3_100_000 }]);
});
