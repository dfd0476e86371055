import { takeSeat } from '../companion/support.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

test('in Settings, projects are renamed, joined, separated, archived and restored', async ({ page, hub }) => {
  for (const folder of ['shop', 'shop-v2', 'blog']) await takeSeat(hub, { as: 'ci' }, folder);
  await signIn(page, hub, '/settings');
  const rows = page.getByRole('region', { name: 'Projects' }).getByRole('listitem');
  const dialog = page.getByRole('dialog');
  const row = (name) => rows.and(page.getByLabel(name, { exact: true }));
  async function act(project, action, fill = async () => {}) {
    await row(project).getByRole('button', { name: action }).click();
    await fill();
    await dialog.getByRole('button', { name: action }).click();
  }

  await act('blog', 'Rename', () => dialog.getByLabel('Name').fill('shop'));
  await expectPage(dialog).toContainText('taken');
  await dialog.getByLabel('Name').fill('News');
  await dialog.getByLabel('Name').press('Enter');
  await act('shop-v2', 'Join', () => dialog.getByRole('combobox', { name: 'Project' }).selectOption('shop'));
  await expectPage(row('shop')).toContainText('threads and tasks of shop-v2');
  await act('news', 'Archive');
  await expectPage(rows.last()).toContainText('archived');
  await audit(page);

  await act('news', 'Restore');
  await act('shop', 'Separate');
  await expectPage(rows).toHaveCount(3);
  await expectPage(rows.getByText('archived')).toHaveCount(0);
});
