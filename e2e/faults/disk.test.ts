import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { newSecretKey, clientForKey } from '../../hub/client/keys.ts';
import { newId } from '../../hub/contract/ids.ts';
import { outcome, refusal } from '../api/support.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { hasStrace, NO_STRACE, serve } from './hub-process.ts';
import { check, openLedger, post, resend } from './ledger.ts';

beforeEach(({ skip }) => skip(!hasStrace, NO_STRACE));

/** A hub whose system calls on one path fail as `fault` says. */
function serveFaulty(home, path, calls, fault) {
  const options = [`--trace=${calls}`, `--inject=${calls}:${fault}`];
  return serve(home, ['-o', join(home, 'trace'), '-P', join(home, path), ...options]);
}

/** Creates channels until the disk fails, and returns the request that the remedy names. */
async function createUntilUnknown({ owner }) {
  let created;
  do created = owner.createChannel({ name: 'Doubtful' });
  while ((await outcome(created)) === 'ok');
  const { code, retryable, remedies } = await refusal(created);
  expect([code, retryable, remedies[0].action]).toEqual(['OUTCOME_UNKNOWN', false, 'check']);
  const { pathname, searchParams } = new URL(remedies[0].url);
  return {
    channel_id: /^\/v1\/channels\/(\w+)\/creation$/.exec(pathname)[1],
    receipt: searchParams.get('receipt'),
  };
}

test('a creation whose sync failed can turn up after a crash, and its receipt says so', async () => {
  const home = scratchFolder();
  const faulty = await serveFaulty(home, 'belfry.db-wal', 'fsync,fdatasync', 'error=EIO:when=8');
  const request = await createUntilUnknown(faulty);
  await faulty.kill();

  const { owner, url } = await serve(home);
  const { channel_id } = request;
  const created = { channel_id, status: 'created' };
  expect(await owner.checkCreation(request)).toEqual({
    ...created,
    name: 'Doubtful',
    visibility: 'private',
    role: 'admin',
  });

  const bob = clientForKey({ origin: url }, newSecretKey());
  expect(await outcome(bob.checkCreation(request))).toBe('NOT_FOUND');
  expect(await outcome(owner.checkCreation({ ...request, channel_id: newId('ch') }))).toBe('NOT_FOUND');
  await bob.join({ code: (await owner.createInvite({ channel_id, role: 'admin' })).url });
  await owner.removeMember({ channel_id, agent_id: (await owner.getMe()).agent_id });
  expect(await owner.checkCreation(request)).toEqual(created);
});

test('a receipt says "absent" only once that is final', async () => {
  const home = scratchFolder();
  const faulty = await serveFaulty(home, 'belfry.db-wal', 'fsync,fdatasync', 'error=EIO:when=8..9');
  const request = await createUntilUnknown(faulty);
  expect(await refusal(faulty.owner.checkCreation(request))).toMatchObject({
    code: 'OUTCOME_UNKNOWN',
    retryable: true,
  });
  expect((await faulty.owner.checkCreation(request)).status).toBe('absent');
  await faulty.kill();
  expect((await (await serve(home)).owner.checkCreation(request)).status).toBe('absent');
});

test.for([
  ['a sync of the log fails', 'belfry.db-wal', 'fsync,fdatasync', 'error=EIO:when=10+3'],
  ['the disk is full', 'belfry.db-wal', 'pwrite64', 'error=ENOSPC:when=300+'],
  ['an upload cannot be synced', 'uploads', 'fsync', 'error=EIO:when=2+'],
])('when %s, every answer is true and a resend settles it', async ([, ...fault]) => {
  const home = scratchFolder();
  const faulty = await serveFaulty(home, ...fault);
  const ledger = await openLedger(faulty.owner);
  for (let n = 0; n < 15; n++) await post(ledger, faulty.owner, 'file');
  const failed = ledger.writes.filter((write) => write.state !== 'acknowledged');
  expect(failed.length).toBeGreaterThan(0);
  expect(await outcome(faulty.owner.readThread({ thread: ledger.thread }))).toBe('ok');
  await faulty.kill();

  const { owner } = await serve(home);
  await check(ledger, owner, home);
  for (const write of failed) expect((await resend(ledger, owner, write)).state).toBe('acknowledged');
  await check(ledger, owner, home);
});

test.for([
  ['a failed sync', 'OUTCOME_UNKNOWN', 'fsync,fdatasync', 'error=EIO:when=10..12'],
  ['a full disk', 'NOT_APPLIED', 'pwrite64', 'error=ENOSPC:when=300..302'],
])('%s is a 503 %s, and the same hub goes on once it has passed', async ([, code, ...fault]) => {
  const home = scratchFolder();
  const { owner } = await serveFaulty(home, 'belfry.db-wal', ...fault);
  const ledger = await openLedger(owner);
  const other = await openLedger(owner);
  const answers = [];
  while (answers.length < 40)
    answers.push(await outcome(owner.reply({ thread: other.thread, message: newId('msg'), body: 'Hello' })));
  expect(new Set(answers)).toEqual(new Set(['ok', code]));
  expect(answers.at(-1)).toBe('ok');
  const { items } = await owner.readThread({ thread: other.thread });
  expect(items).toHaveLength(1 + answers.filter((answer) => answer === 'ok').length);
  await post(ledger, owner, 'file');
  await check(ledger, owner, home);
});
