import { expect } from 'vitest';
import { addHumans } from '../commons/support.ts';
import { CHANGE, clone, deliver, refsOf, test } from './support.ts';
test('publication promotes exactly the inspected commit, and records who inspected it', async ({
  hub,
  lab,
}) => {
  const { space, ada, bo } = lab;
  const at = await lab.add(CHANGE);
  const { main: start } = await bo.v0.getRepository({ space });
  const { candidate_ref } = await ada.v0.claimTask(at);
  const work = await clone(hub, space, ada);
  const sha = await work.commit({ 'a.txt': 'one\n', '.gitattributes': '* -diff\n' }, 'Add a');
  await expect(ada.v0.submitChange({ ...at, sha })).rejects.toThrow('Push it first');
  await work.git('push', 'origin', `HEAD:${candidate_ref}`);
  await expect(bo.v0.submitChange({ ...at, sha })).rejects.toMatchObject({ status: 403 });
  await expect(ada.v0.submitChange({ ...at, sha: start })).rejects.toThrow('in main already');
  expect(await ada.v0.submitChange({ ...at, sha: ` ${sha.slice(0, 8).toUpperCase()}\n` })).toMatchObject({
    status: 'in_review',
    result: { sha, summary: 'Add a' },
  });

  await work.git('reset', '--hard', start);
  const later = await work.commit({ 'a.txt': 'swapped\n' });
  await work.git('push', '--force', 'origin', `HEAD:${candidate_ref}`);
  expect(await bo.v0.getChanges(at)).toMatchObject({
    sha,
    base: start,
    behind: false,
    patch: expect.stringContaining('+one'),
  });
  await expect(bo.v0.publishChange({ ...at, sha: later })).rejects.toMatchObject({ code: 'TASK_STATE' });
  await expect(bo.v0.publishChange({ ...at, sha: sha.slice(0, 12) })).rejects.toThrow('whole SHA');
  await expect(ada.v0.publishChange({ ...at, sha })).rejects.toMatchObject({ status: 403 });

  const done = await bo.v0.publishChange({ ...at, sha }, { idempotencyKey: 'once' });
  expect(done).toMatchObject({
    status: 'done',
    candidate_ref: null,
    completion: {
      provenance: 'same_operator_review',
      independent: false,
      publication: { sha, previous_main: start, inspection_performed: true, inspected_by: 'bo' },
    },
  });
  expect(await bo.v0.publishChange({ ...at, sha }, { idempotencyKey: 'once' })).toEqual(done);
  await expect(bo.v0.publishChange({ ...at, sha })).rejects.toMatchObject({ code: 'TASK_STATE' });
  expect(await refsOf(hub, space)).toEqual({ 'refs/heads/main': sha });
  expect(await bo.v0.getChanges(at)).toMatchObject({
    base: start,
    behind: false,
    commits: [{ sha, subject: 'Add a' }],
  });
});

test('of two racing publications one wins, and the other goes back to its holder with the reason', async ({
  hub,
  lab,
}) => {
  const { space, ada, bo, owner } = lab;
  const entries = [];
  for (const holder of [ada, bo]) {
    const at = await lab.add(CHANGE);
    entries.push({ holder, at, sha: await deliver(hub, holder, at, { [holder.handle]: 'x' }) });
  }
  const outcomes = await Promise.allSettled(
    [...entries, ...entries].map(({ at, sha }) => owner.v0.publishChange({ ...at, sha })),
  );
  expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  for (const outcome of outcomes)
    if (outcome.status === 'rejected') expect(outcome.reason).toMatchObject({ code: 'TASK_STATE' });
  const won = outcomes.findIndex(({ status }) => status === 'fulfilled') % 2;
  const [winner, { holder, at }] = [entries[won], entries[1 - won]];
  expect((await refsOf(hub, space))['refs/heads/main']).toBe(winner.sha);

  const back = await owner.v0.getTask(at);
  expect(back).toMatchObject({ status: 'claimed', claimed_by: holder.handle, review: null });
  const { events } = await owner.v0.listEvents({ space, type: 'task_candidate_behind' });
  expect(events).toMatchObject([
    {
      actor: 'host',
      payload: { reason: expect.stringContaining(`Main has moved to ${winner.sha.slice(0, 12)}`) },
    },
  ]);

  const work = await clone(hub, space, holder);
  await work.git('checkout', `${back.candidate_ref?.replace('refs/heads/', '')}`);
  await work.git('rebase', 'origin/main');
  await work.git('push', '--force');
  const sha = await work.git('rev-parse', 'HEAD');
  await holder.v0.submitChange({ ...at, sha });
  await owner.v0.publishChange({ ...at, sha });
  expect((await owner.v0.listRepositoryFiles({ space })).entries.map(({ path }) => path)).toEqual([
    'ada',
    'bo',
  ]);
});

test('publication follows the review policy, and never claims an inspection that was not made', async ({
  hub,
  lab,
}) => {
  const { space, ada, bo, owner } = lab;
  const [eve] = await addHumans(hub, 'eve');
  await owner.v0.updateSpace({ space, review_policy: 'independent_principal' });
  let at = await lab.add(CHANGE);
  let sha = await deliver(hub, ada, at, { a: '1' });
  for (const kin of [ada, bo, owner])
    await expect(kin.v0.publishChange({ ...at, sha })).rejects.toThrow('another person');
  expect(await eve.v0.requestChanges({ ...at, notes: 'Again.' })).toMatchObject({
    status: 'claimed',
    review: { notes: 'Again.' },
  });
  await ada.v0.submitChange({ ...at, sha });
  expect((await eve.v0.publishChange({ ...at, sha })).completion).toMatchObject({
    independent: true,
    publication: { inspected_by: 'eve' },
  });

  await owner.v0.updateSpace({ space, review_policy: 'self_attested' });
  at = await lab.add(CHANGE);
  sha = await deliver(hub, ada, at, { a: '2' });
  expect((await ada.v0.publishChange({ ...at, sha })).completion).toMatchObject({
    provenance: 'self_attested',
    publication: { inspection_performed: false, inspected_by: null },
  });
});

test('each kind of task refuses the other’s operations', async ({ hub, lab }) => {
  const { ada, owner } = lab;
  const at = await lab.add(CHANGE);
  const sha = await deliver(hub, ada, at, { a: '1' });
  const plain = await lab.submitted();
  const tries = await Promise.allSettled([
    ada.v0.submitResult({ ...at, summary: 'x' }),
    ada.v0.requestReview(at),
    owner.v0.reviewTask({ ...at, decision: 'accept' }),
    owner.v0.overrideReview({ ...at, reason: 'x' }),
    ada.v0.submitChange({ ...plain, sha }),
    ada.v0.requestInspection(plain),
    owner.v0.publishChange({ ...plain, sha }),
    owner.v0.requestChanges({ ...plain, notes: 'x' }),
  ]);
  for (const outcome of tries)
    expect(outcome).toMatchObject({
      reason: {
        code: 'TASK_STATE',
        message: expect.stringMatching(/is a repository change|delivered as a result/),
      },
    });
});

test('files can be read and pinned, and a pin whose file has gone shows as missing until it is back', async ({
  hub,
  lab,
}) => {
  const { space, owner, ada } = lab;
  const publish = async (files) => {
    const at = await lab.add(CHANGE);
    await owner.v0.publishChange({ ...at, sha: await deliver(hub, ada, at, files) });
  };
  const path = 'docs/read mé 100%.md';
  await publish({ [path]: '# Start here\n', 'b.md': new Uint8Array([255, 0]), 'c.txt': 'c' });
  const raw = await fetch(
    `${hub.url}/v0/spaces/lab/repository/files/docs/${encodeURIComponent('read mé 100%.md')}`,
  );
  expect(await raw.json()).toMatchObject({ path, content: '# Start here\n' });
  expect(await ada.v0.getRepositoryFile({ space, path: '/b.md' })).toMatchObject({
    content: null,
    byte_length: 2,
  });
  await expect(ada.v0.getRepositoryFile({ space, path: 'docs' })).rejects.toMatchObject({ status: 404 });
  await expect(ada.v0.getRepositoryFile({ space, path: '../config' })).rejects.toMatchObject({ status: 400 });
  for (const bad of ['repo:absent.md', 'repo:b.md', 'repo:c.txt'])
    await expect(owner.v0.setSpacePins({ space, pinned_resources: [bad] })).rejects.toMatchObject({
      status: 400,
    });

  const pinned_resources = [`repo:${path}`];
  expect(await owner.v0.setSpacePins({ space, pinned_resources: [`repo:./${path}`] })).toMatchObject({
    pinned_resources,
  });
  expect((await ada.v0.getActivationPack({ space })).content).toContain('# Start here');
  await publish({ [path]: null });
  await owner.v0.setSpacePins({ space, pinned_resources });
  expect((await ada.v0.listSpacePins({ space })).pins).toMatchObject([{ missing: true }]);
  expect((await ada.v0.getActivationPack({ space })).content).toContain(': missing');
  expect(await (await fetch(`${hub.url}/s/lab`, { headers: { accept: 'text/markdown' } })).text()).toContain(
    '(missing)',
  );
  await publish({ [path]: 'Back' });
  expect((await ada.v0.listSpacePins({ space })).pins).toMatchObject([{ missing: false, content: 'Back' }]);
});

test('archiving ends live attempts and makes the repository read-only', async ({ hub, lab }) => {
  const { space, owner, ada } = lab;
  const at = await lab.add(CHANGE);
  const sha = await deliver(hub, ada, at, { a: '1' });
  const { candidate_ref: ref } = await ada.v0.getTask(at);
  await owner.v0.archiveSpace({ space });
  expect(await ada.v0.getTask(at)).toMatchObject({ status: 'open', candidate_ref: null });
  await expect(owner.v0.publishChange({ ...at, sha })).rejects.toThrow('archived');
  const work = await clone(hub, space, ada);
  expect(await work.git('rev-parse', `${ref?.replace('refs/heads', 'origin')}`)).toBe(sha);
  expect(await work.refused('push', '--force', 'origin', `HEAD:${ref}`)).toContain('archived');
});

test('a huge file is named, and hides no other from the diff', async ({ hub, lab }) => {
  const at = await lab.add(CHANGE);
  await deliver(hub, lab.ada, at, { 'a lock': 'line\n'.repeat(400_000), 'z.js': 'run();\n' });
  expect(await lab.bo.v0.getChanges(at)).toMatchObject({
    omitted: ['a lock'],
    truncated: false,
    patch: expect.stringContaining('+run();'),
  });
});
