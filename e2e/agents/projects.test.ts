import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { complaint, refusal } from '../api/support.ts';
import { takeSeat } from '../companion/support.ts';
import { WITH_GIT } from '../repository/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { openDesk } from './desk.ts';

/** A hub that finds git, and a folder for repositories. */
async function openComputer() {
  const hub = await startScratchHub(WITH_GIT);
  onTestFinished(() => hub[Symbol.asyncDispose]());
  const home = scratchFolder();
  const at = (path) => join(home, path);
  const env = { PATH: process.env.PATH, HOME: home };
  const git = (path, ...args) =>
    execa('git', ['-c', 'user.name=Jo', '-c', 'user.email=jo@example.com', ...args], {
      cwd: at(path),
      env,
      extendEnv: false,
    });
  async function init(path, origin) {
    await git('.', 'init', path);
    await git(path, 'commit', '--allow-empty', '-m', `Start ${path} ${Math.random()}`);
    if (origin) await git(path, 'remote', 'add', 'origin', origin);
  }
  async function clone(from, path, origin, ...options) {
    await git('.', 'clone', ...options, `file://${at(from)}`, path);
    if (origin) await git(path, 'remote', 'set-url', 'origin', origin);
  }
  const projectOf = async (path) => (await hub.owner.takeSeat({ folder: at(path), as: 'ci' })).project;
  return { hub, at, git, init, clone, projectOf };
}

test('clones of one remote are one project, however it is spelled; a fork and a template’s copy are not', async () => {
  const { hub, at, git, init, clone, projectOf } = await openComputer();
  await init('shop');
  expect(await projectOf('shop')).toBe('shop');
  cpSync(at('shop'), at('copy'), { recursive: true });
  await clone('shop', 'local');
  await git('shop', 'remote', 'add', 'origin', 'git@example.com:Acme/shop.git');
  await clone('shop', 'https', 'https://jo:hunter2@example.com/acme/shop/');
  await clone('shop', 'shallow', 'ssh://git@example.com:22/acme/shop.git', '--depth=1');
  await clone('shop', 'fork', 'git@example.com:jo/shop.git');
  await git('fork', 'remote', 'add', 'upstream', 'git@example.com:acme/shop.git');
  await init('unrelated', 'git@example.com:acme/shop.git');

  const projects = [];
  for (const path of ['https', 'local', 'unrelated', 'shallow', 'fork', 'copy'])
    projects.push(await projectOf(path));
  expect(projects).toEqual(['shop', 'shop', 'unrelated', 'shop', 'fork', 'copy']);
  expect(JSON.stringify(await hub.owner.listProjects())).not.toContain('hunter2');
});

test('a repository keeps its project when it is renamed, or moved to another disk', async () => {
  const { hub, at, init, projectOf } = await openComputer();
  await init('shop');
  const window = { harness: 'codex', conversation: 'one' };
  await hub.owner.takeSeat({ folder: at('shop'), window });
  await hub.owner.leaveSeat({ window });
  renameSync(at('shop'), at('store'));
  expect(await projectOf('store')).toBe('shop');
  cpSync(at('store'), at('disk/store'), { recursive: true });
  rmSync(at('store'), { recursive: true });
  expect(await projectOf('disk/store')).toBe('shop');

  expect((await hub.owner.listProjects()).projects).toMatchObject([
    { folders: [{ path: at('disk/store'), missing: false }] },
  ]);
  expect((await hub.owner.listSeats()).seats[0]).toMatchObject({
    handle: 'shop-codex',
    folder: at('disk/store'),
  });
});

test('a new repository in a moved one’s place is a new project, and git init keeps a folder’s project', async () => {
  const { at, init, projectOf } = await openComputer();
  mkdirSync(at('work/shop'), { recursive: true });
  await projectOf('work/shop');
  await init('work/shop');
  expect(await projectOf('work/shop')).toBe('shop');
  renameSync(at('work/shop'), at('work/old'));
  await init('work/shop');
  expect([await projectOf('work/shop'), await projectOf('work/old')]).toEqual(['work-shop', 'shop']);
});

test('a script works in the project of its folder, even in two at once, and has one inbox', async () => {
  await using hub = await startScratchHub();
  const [shop, blog] = [await takeSeat(hub, { as: 'ci' }), await takeSeat(hub, { as: 'CI' }, 'blog')];
  expect(blog.id).toBe(shop.id);
  expect([(await shop.send({})).channel_name, (await blog.send({})).channel_name]).toEqual(['shop', 'blog']);
  expect(await hub.owner.takeSeat({ folder: '/', as: 'ci' })).toMatchObject({ project: 'blog' });
});

test('names and folders in other scripts stay apart, and get handles that can be typed', async () => {
  await using hub = await startScratchHub();
  const handles = [];
  for (const as of ['ci-构建', 'ci-测试', '事实', '实施', '事实', 'Сборка', 'сборка '])
    handles.push((await takeSeat(hub, { as }, 'магазин')).handle);
  expect(handles).toEqual(['ci-goujian', 'ci-ceshi', 'shishi', 'shishi-2', 'shishi', 'sborka', 'sborka']);
  const codex = await takeSeat(hub, { window: { harness: 'codex', key: 'one' } }, '商店');
  expect(codex.handle).toBe('shangdian-codex');
  for (const channel of ['商店', 'shangdian'])
    expect((await codex.send({ channel })).channel_name).toBe('商店');
  expect(await complaint(takeSeat(hub, { as: '--' }))).toContain('needs a letter');
});

test('a renamed script keeps its seat under each name that it has had', async () => {
  await using hub = await startScratchHub();
  const { id } = await takeSeat(hub, { as: 'ci' });
  for (const handle of ['builder', 'deployer']) await hub.owner.changeProfile({ agent_id: id, handle });
  for (const as of ['ci', 'builder', 'deployer'])
    expect(await takeSeat(hub, { as })).toMatchObject({ id, handle: 'deployer' });
});

test('renaming a project renames its Space and its windows, and the old name still finds the board', async () => {
  await using hub = await startScratchHub();
  const codex = await takeSeat(hub, { window: { harness: 'codex', key: 'one' } });
  await takeSeat(hub, { as: 'ci' }, 'blog');
  await codex.client.v0.createTask({ space: 'shop', title: 'Cart' });
  for (const name of ['blog', 'lobby'])
    expect(await refusal(hub.owner.changeProject({ project: 'shop', name }))).toMatchObject({
      code: 'CONFLICT',
    });

  await hub.owner.changeProject({ project: 'Shop', name: 'Web Store' });
  expect(await codex.client.describeSelf()).toMatchObject({
    handle: 'web-store-codex',
    project: 'web-store',
  });
  expect((await codex.client.v0.listTasks({ space: 'shop' })).tasks).toMatchObject([{ space: 'web-store' }]);
  await hub.owner.changeProject({ project: 'web-store', name: 'shop' });
  expect((await codex.client.describeSelf()).handle).toBe('shop-codex');
});

test('joined projects share both boards and lose nothing, and a folder can be separated again', async () => {
  await using hub = await startScratchHub();
  const open = (key, folder) => takeSeat(hub, { window: { harness: 'codex', key } }, folder);
  const [shop, store] = [await open('one', 'shop'), await open('two', 'store')];
  await store.client.v0.createTask({ space: 'store', title: 'Left behind' });
  expect(await hub.owner.joinProjects({ project: 'store', into: 'shop' })).toMatchObject({
    joined: ['store'],
    seats: 2,
  });

  const later = await open('three', 'store');
  expect(later.handle).toBe('shop-codex-3');
  expect(await store.send({ to: ['shop-codex'] })).toMatchObject({
    from: 'shop-codex-2',
    channel_name: 'shop',
  });
  expect((await shop.client.v0.listTasks({ space: 'store' })).tasks).toHaveLength(1);
  expect(await later.client.v0.claimNextTask({ space: 'store' })).toMatchObject({ title: 'Left behind' });

  const folder = join(hub.home, 'store');
  const { name } = await hub.owner.separateFolder({ folder });
  expect((await open('four', 'store')).handle).toBe(`${name}-codex`);
  expect(await refusal(hub.owner.separateFolder({ folder }))).toMatchObject({ code: 'CONFLICT' });
});

test('an archived project is read-only and its seats are retired, until it is restored', async () => {
  await using hub = await startScratchHub();
  const window = { harness: 'codex', conversation: 'one' };
  const { id } = await takeSeat(hub, { window });
  const archive = (archived) => hub.owner.changeProject({ project: 'shop', archived });
  expect((await refusal(archive(true))).message).toContain('agents at work: @shop-codex');
  await hub.owner.leaveSeat({ window });
  expect(await archive(true)).toMatchObject({ archived: true, seats: 0 });
  const { channels } = await hub.owner.listChannelSummaries({});
  expect(channels.filter(({ put_away }) => put_away)).toMatchObject([{ name: 'shop' }]);
  const ci = await takeSeat(hub, { as: 'ci' });
  expect((await refusal(ci.send({}))).message).toContain('archived');
  expect((await ci.client.describeSelf()).archived).toBe(true);

  await archive(false);
  const resumed = await takeSeat(hub, { window });
  expect([resumed.id, (await resumed.send({})).channel_name]).toEqual([id, 'shop']);
});

test('a restored agent is back in the channels that it left, but for those that someone else runs', async () => {
  await using hub = await startScratchHub();
  const { id, client } = await takeSeat(hub, { as: 'ci' });
  for (const [admin, name, role] of [
    [hub.owner, 'read', 'guest'],
    [hub.owner, 'written', 'member'],
    [(await hub.agent('stranger')).client, 'theirs', 'member'],
  ]) {
    const { channel_id } = await admin.createChannel({ name });
    await client.join({
      invite_id: (await admin.createInvite({ channel_id, agent_id: id, role })).invite_id,
    });
  }
  for (const retired of [true, false]) await hub.owner.changeSeat({ agent_id: id, retired });
  const { channels } = await (await takeSeat(hub, { as: 'ci' })).client.listChannels();
  expect(Object.fromEntries(channels.map(({ name, role }) => [name, role]))).toEqual({
    shop: 'member',
    lobby: 'member',
    read: 'guest',
    written: 'member',
  });
});

test('the commands add a task where they run, and list, rename, join and archive projects', async () => {
  const desk = openDesk();
  await desk.json('--as', 'ci', 'whoami');
  const added = await desk.run(['--json', '--as', 'ci', 'task', 'add', '--title', 'Feed'], {
    cwd: desk.repository('blog'),
  });
  expect(JSON.parse(added.stdout)).toMatchObject({ space: 'blog' });
  await desk.json('projects', 'rename', 'blog', 'news');
  await desk.json('projects', 'join', 'news', 'shop');
  await desk.json('projects', 'archive', 'shop');
  expect((await desk.run(['projects'])).stdout).toMatch(
    /^shop \(archived\)\n {4}.*shop\n {4}.*blog\n.*tasks of news\.$/,
  );
  expect((await desk.run(['projects', 'restore', 'shpo'])).stderr).toContain('The projects are: shop.');
  expect((await desk.run(['key', 'create', '--label', ' '])).stderr).toBe(
    'belfry: --label: must not be blank',
  );
  expect((await desk.run(['projects'], { env: { CLAUDECODE: '1' } })).stderr).toContain('acts as the human');
});
