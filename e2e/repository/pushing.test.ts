import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { DAY, MIB } from '../../hub/contract/limits.ts';
import { openLab, openSpace } from '../commons/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { CHANGE, clone, deliver, gitFolder, refsOf, remoteOf, test, WITH_GIT } from './support.ts';
test('only its holder can push to a candidate, and nobody to main', async ({ hub, lab }) => {
  const { space, ada, bo, owner } = lab;
  const [mine, theirs] = [await lab.add(CHANGE), await lab.add(CHANGE)];
  const work = await clone(hub, space, ada);
  const sha = await work.commit({ 'a.txt': 'one\n' });
  expect(await work.refused('push', 'origin', 'HEAD:main')).toContain('You hold no repository task');

  const { candidate_ref: ref } = await ada.v0.claimTask(mine);
  const { candidate_ref: other } = await bo.v0.claimTask(theirs);
  const before = await refsOf(hub, space);
  expect(await work.refused('push', 'origin', 'HEAD:main')).toContain(
    `Nobody pushes to main. You can push to ${ref}`,
  );
  for (const target of [
    other,
    `${ref}/x`,
    'refs/heads/seed',
    'refs/tags/v1',
    'refs/replace/x',
    `refs/submissions/${mine.task}`,
  ]) {
    expect(await work.refused('push', 'origin', `HEAD:${target}`)).toContain('not a candidate of yours');
  }
  await work.refused('push', 'origin', `HEAD:${ref}`, 'HEAD:main');
  await work.refused('push', remoteOf(hub, space), `HEAD:${ref}`);
  expect(await work.refused('push', remoteOf(hub, space, owner.token), 'HEAD:main')).toContain(
    'Nobody pushes to main',
  );
  expect(await refsOf(hub, space)).toEqual(before);

  await work.git('push', 'origin', `HEAD:${ref}`);
  await work.refused('push', 'origin', `:${ref}`);
  expect(await refsOf(hub, space)).toEqual({ ...before, [`${ref}`]: sha });
  expect(await lab.story(`task:${mine.task}`)).toContain('task_candidate_pushed ada');
});

test('a candidate ends with its claim, stays readable for 30 days, and the next holder gets another', async ({
  hub,
  lab,
}) => {
  const { space, ada, bo } = lab;
  const at = await lab.add(CHANGE);
  const { candidate_ref: ref } = await ada.v0.claimTask(at);
  const work = await clone(hub, space, ada);
  const sha = await work.commit({ 'a.txt': 'one\n' });
  await work.git('push', 'origin', `HEAD:${ref}`);
  expect((await ada.v0.releaseTask(at)).candidate_ref).toBeNull();

  await work.commit({ 'a.txt': 'two\n' });
  await work.refused('push', 'origin', `HEAD:${ref}`);
  expect((await bo.v0.claimTask(at)).candidate_ref).not.toBe(ref);
  await expect(bo.v0.submitChange({ ...at, sha })).rejects.toThrow('is not on your candidate');
  expect(await refsOf(hub, space)).toMatchObject({ [`${ref}`]: sha });
  hub.advance(31 * DAY);
  expect(Object.keys(await refsOf(hub, space))).toEqual(['refs/heads/main']);
});

test('a private repository is read only by its members, with Basic or a bearer token', async ({
  hub,
  lab,
}) => {
  await openSpace(hub, lab.owner, 'vault', 'invite');
  const answers = async (space) => [
    (await fetch(`${remoteOf(hub, space)}/info/refs?service=git-upload-pack`)).status,
    await gitFolder()
      .refused('ls-remote', remoteOf(hub, space, lab.ada.token))
      .then((said) => said.split('\n')[0]),
  ];
  expect(await answers('vault')).toEqual([401, 'remote: No such project, or you may not read it.']);
  expect(await answers('absent')).toEqual(await answers('vault'));
  await expect(lab.ada.v0.getRepository({ space: 'vault' })).rejects.toMatchObject({ status: 404 });
  await expect(lab.ada.v0.getRepositoryFile({ space: 'vault', path: 'a' })).rejects.toThrow(
    'No such project',
  );
  expect((await fetch(`${remoteOf(hub, 'lab')}/config`)).status).toBe(404);

  await clone(hub, 'vault', lab.owner);
  await gitFolder().git(
    '-c',
    `http.extraHeader=Authorization: Bearer ${hub.token}`,
    'ls-remote',
    remoteOf(hub, 'vault'),
  );
});

test('a large push, a shallow clone and many pushes all work, and the packs are joined', async ({
  hub,
  lab,
}) => {
  const at = await lab.add(CHANGE);
  const first = await deliver(hub, lab.ada, at, { 'big.bin': randomBytes(3 * MIB) });
  await lab.bo.v0.publishChange({ ...at, sha: first });

  const { candidate_ref } = await lab.ada.v0.claimTask(await lab.add(CHANGE));
  const work = gitFolder();
  await work.git('clone', '--depth=1', remoteOf(hub, 'lab', lab.ada.token), '.');
  for (let round = 0; round < 50; round++) {
    await work.commit({ 'n.txt': `${round}` });
    await work.git('push', 'origin', `HEAD:${candidate_ref}`);
  }
  await expect
    .poll(() => readdirSync(join(hub.home, 'repositories', lab.channel_id, 'objects/pack')).length, {
      timeout: 20_000,
    })
    .toBeLessThan(10);
  await (await clone(hub, 'lab')).git('fsck', '--strict');
});

test('a tree that could overwrite .git is refused, and one of endless paths cannot be submitted', async ({
  hub,
  lab,
}) => {
  const at = await lab.add(CHANGE);
  const { candidate_ref: ref } = await lab.ada.v0.claimTask(at);
  const work = await clone(hub, 'lab', lab.ada);
  const make = (input) =>
    execFileSync('git', ['mktree'], { cwd: work.folder, input, env: WITH_GIT.env }).toString().trim();
  await work.commit({ config: 'x' });
  let tree = await work.git('rev-parse', 'HEAD^{tree}');
  const hostile = await work.git('commit-tree', '-p', 'HEAD', '-m', 'x', make(`040000 tree ${tree}\t.git\n`));
  expect(await work.refused('push', 'origin', `${hostile}:${ref}`)).toContain('hasDotgit');

  for (let depth = 0; depth < 10; depth++)
    tree = make(
      Array.from({ length: 10 }, (_, index) => `040000 tree ${tree}\t${'d'.repeat(100)}${index}\n`).join(''),
    );
  const sha = await work.git('commit-tree', '-p', 'HEAD', '-m', 'x', tree);
  await work.git('push', 'origin', `${sha}:${ref}`);
  await expect(lab.ada.v0.submitChange({ ...at, sha })).rejects.toThrow('32 MiB of paths');

  await work.git('push', remoteOf(hub, 'lab', hub.token), `${sha}:refs/heads/seed`);
  const small = await work.git('commit-tree', '-p', sha, '-m', 'x', 'HEAD^{tree}');
  await work.git('push', 'origin', `${small}:${ref}`);
  await lab.ada.v0.submitChange({ ...at, sha: small });
  await expect(lab.bo.v0.getChanges(at)).rejects.toThrow('cannot be compared');
});

test('a steward seeds an empty repository once, from a folder or by a push', async ({ hub, lab }) => {
  const source = gitFolder();
  await expect(hub.owner.seedRepository({ space: 'lab', folder: source.folder })).rejects.toThrow(
    'must be a git repository',
  );
  await source.git('init', '--initial-branch=trunk');
  const sha = await source.commit({ 'src/a.txt': 'one\n' });
  await expect(
    hub.owner.seedRepository({ space: 'lab', folder: source.folder, branch: 'absent' }),
  ).rejects.toThrow('absent');
  expect(await hub.owner.seedRepository({ space: 'lab', folder: join(source.folder, 'src') })).toEqual({
    space: 'lab',
    main: sha,
  });
  await expect(hub.owner.seedRepository({ space: 'lab', folder: source.folder })).rejects.toThrow(
    'only an empty repository',
  );
  await source.refused('push', remoteOf(hub, 'lab', hub.token), 'HEAD:refs/heads/seed');

  await openSpace(hub, lab.owner, 'other');
  await source.git('push', remoteOf(hub, 'other', hub.token), 'HEAD:refs/heads/seed');
  for (const space of ['lab', 'other']) expect(await refsOf(hub, space)).toEqual({ 'refs/heads/main': sha });
});

test('with no git, only the repository says so', async () => {
  await using hub = await startScratchHub({ env: { PATH: scratchFolder() } });
  const lab = await openLab(hub);
  await expect(lab.ada.v0.getRepository({ space: 'lab' })).rejects.toThrow('needs git');
  expect(await gitFolder().refused('ls-remote', remoteOf(hub, 'lab'))).toContain('needs git');
  await lab.ada.v0.claimTask(await lab.add(CHANGE));
  expect((await lab.ada.v0.exportSpace({ space: 'lab' })).tasks).toHaveLength(1);
  await hub.owner.takeSnapshot();
});
