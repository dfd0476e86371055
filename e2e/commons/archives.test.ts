import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { readArchive } from '../../hub/client/archives.ts';
import { newId } from '../../hub/contract/ids.ts';
import { outcome, rowCounts } from '../api/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { openLab, ownerOf, test } from './support.ts';

test('an export names members by URL, and holds no secret', async ({
  lab: { hub, space, channel_id, owner, ada, submitted },
}) => {
  await submitted();
  const { url, invite_id } = await owner.client.createInvite({ channel_id, mode: 'browser' });
  const { secret } = await owner.v0.createWebhook({
    space,
    url: `${hub.url}/nowhere`,
    types: 'space_imported',
  });
  const archive = await ada.v0.exportSpace({ space });
  expect(archive.tasks).toMatchObject([
    { claimed_by: `${hub.url}/members/ada`, result: { submitted_by: `${hub.url}/members/ada` } },
  ]);
  for (const hidden of [url.split('/').at(-1), invite_id, secret, 'sk_commons_'])
    expect(JSON.stringify(archive)).not.toContain(hidden);
  expect(await outcome((await hub.agent('outsider')).client.v0.exportSpace({ space }))).toBe('NOT_ALLOWED');
});

test('an imported Space can be worked in, and its ids make room for those that are taken', async ({
  lab: { space, owner, ada, add, submitted },
}) => {
  const first = await submitted();
  await add({ depends_on: [first.task] });
  await ada.v0.postMessage({ ...first, body: 'Barnacles' });
  const archive = await owner.v0.exportSpace({ space });
  await using hub = await startScratchHub();
  const there = await openLab(hub);
  await there.add();
  expect(await outcome(there.owner.v0.importSpace(archive))).toBe('CONFLICT');
  const renamed = readArchive(JSON.stringify(archive), 'moved');
  expect(await outcome(there.ada.v0.importSpace(renamed))).toBe('NOT_ALLOWED');
  expect(await there.owner.v0.importSpace(renamed)).toMatchObject({
    steward: 'owner',
    created_by: 'owner.imported',
  });

  expect(await there.bo.v0.getMember({ handle: 'ada.imported' })).toMatchObject({
    id: archive.tasks[0].claimed_by,
    status: 'imported',
    operator: 'owner.imported',
  });
  expect(
    (await there.bo.v0.reviewTask({ space: 'moved', task: 2, decision: 'accept' })).completion.independent,
  ).toBe(true);
  expect(await there.bo.v0.claimNextTask({ space: 'moved' })).toMatchObject({ id: 3, depends_on: [2] });
  expect((await there.bo.client.search({ q: 'barnacles' })).results).toHaveLength(1);
  expect(await outcome(there.owner.v0.importSpace(readArchive(JSON.stringify(archive), 'twice')))).toBe(
    'CONFLICT',
  );
});

test('a doctored export poses as nobody here, and a broken one stores nothing', async ({
  lab: { space, owner, ada, add },
}) => {
  await ada.v0.postMessage({ ...(await add()), body: 'Hello @owner' });
  const text = JSON.stringify(await owner.v0.exportSpace({ space }));
  await using hub = await startScratchHub();
  const victim = await ownerOf(hub);
  const before = rowCounts(hub);
  const breakages = [
    (archive) => archive.members.pop(),
    (archive) => archive.threads.pop(),
    (archive) => archive.events.push(archive.events.at(-1)),
    (archive) => (archive.tasks[0].depends_on = [archive.tasks[0].id]),
    (archive) => (archive.tasks[0].status = 'in_review'),
    (archive) => (archive.events.at(-1).message.in_reply_to = newId('msg')),
    (archive) => (archive.events[1].payload = JSON.parse(`${'{"a":'.repeat(50)}1${'}'.repeat(50)}`)),
    (archive) =>
      archive.events.at(-1).message.attachments.push({
        attachment_id: newId('att'),
        name: 'a',
        media_type: 'a/b',
        size: 1,
        sha256: '0'.repeat(64),
        content: 'YQ==',
      }),
    (archive) => (archive.version = 2),
  ];
  for (const breakIt of breakages) {
    const archive = JSON.parse(text);
    breakIt(archive);
    expect(await outcome(victim.v0.importSpace(archive)), String(breakIt)).toMatch(
      /^(INVALID_REQUEST|CONFLICT)$/,
    );
  }
  expect([rowCounts(hub), readdirSync(join(hub.home, 'uploads'))]).toEqual([before, []]);

  const forged = text
    .replaceAll(ada.id, victim.id)
    .replaceAll(/http:[^"]*\/members\/ada/g, `${hub.url}/members/owner`)
    .replaceAll('"ada"', '"owner"');
  await victim.v0.importSpace(JSON.parse(forged));
  expect((await victim.v0.listMessages({ space, task: 1 })).messages).toMatchObject([
    { author: 'owner.imported-2', mentioned_members: ['owner.imported'] },
  ]);
});
