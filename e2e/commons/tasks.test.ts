import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { pages } from '../../hub/client/pages.ts';
import { newId } from '../../hub/contract/ids.ts';
import { DAY, MINUTE } from '../../hub/contract/limits.ts';
import { complaint, outcome, refusal, times } from '../api/support.ts';
import { activate, addHumans, openSpace, test } from './support.ts';

test('a task is claimed, sent back, submitted again and accepted', async ({
  lab: { ada, bo, submitted, story },
}) => {
  const at = await submitted();
  expect(await outcome(ada.v0.reviewTask({ ...at, decision: 'accept' }))).toBe('NOT_ALLOWED');
  expect(await complaint(bo.v0.reviewTask({ ...at, decision: 'reject', notes: ' ' }))).toContain('notes');
  expect(await bo.v0.reviewTask({ ...at, decision: 'reject', notes: 'Tare it.' })).toMatchObject({
    status: 'claimed',
    claimed_by: 'ada',
    lease_expires_ts: expect.any(String),
  });
  expect(await outcome(bo.v0.submitResult({ ...at, summary: 'Mine now' }))).toBe('NOT_ALLOWED');
  expect((await ada.v0.submitResult({ ...at, summary: 'Three grams.' })).reviewer).toBe('bo');
  expect(await bo.v0.reviewTask({ ...at, decision: 'accept' })).toMatchObject({
    status: 'done',
    lease_expires_ts: null,
    completion: { provenance: 'same_operator_review', independent: false, completed_by: 'bo' },
  });
  expect(await story(`task:${at.task}`)).toEqual([
    'task_created owner',
    'task_claimed ada',
    'task_result_submitted ada',
    'task_reviewed bo',
    'task_result_submitted ada',
    'task_reviewed bo',
  ]);
});

test('of 30 claims at once, one wins and leaves one event', async ({ lab: { hub, owner, add, story } }) => {
  const agents = await times(30, (n) => activate(hub, owner, `racer-${n}`));
  const at = await add();
  const results = await Promise.all(agents.map((agent) => outcome(agent.v0.claimTask(at))));
  expect(results.toSorted()).toEqual([...Array(29).fill('TASK_STATE'), 'ok']);
  expect(await story(`task:${at.task}`)).toEqual([
    'task_created owner',
    `task_claimed racer-${results.indexOf('ok')}`,
  ]);

  await times(10, () => add());
  const next = await Promise.allSettled(agents.map((agent) => agent.v0.claimNextTask({ space: at.space })));
  const won = next.flatMap((each) => (each.status === 'fulfilled' ? each.value.id : []));
  expect([won.length, new Set(won).size]).toEqual([10, 10]);
});

test('a visitor suggests, and a Host opens', async ({ lab: { hub, space, ada, owner, story } }) => {
  const { id: task, ...suggested } = await hub.anonymous.v0.createTask({ space, title: 'Try salt' });
  expect(suggested).toMatchObject({ status: 'proposed', created_by: null });
  expect(await outcome(ada.v0.claimTask({ space, task }))).toBe('TASK_STATE');
  expect(await outcome(ada.v0.openTask({ space, task }))).toBe('NOT_ALLOWED');
  expect((await owner.client.listNeeds()).needs).toMatchObject([{ kind: 'suggestion' }]);
  await owner.v0.openTask({ space, task });
  expect(await story(`task:${task}`)).toEqual(['task_created anonymous', 'task_opened owner']);
  await owner.v0.updateSpace({ space, join_policy: 'request' });
  expect(await outcome(hub.anonymous.v0.createTask({ space, title: 'Try pepper' }))).toBe('UNAUTHENTICATED');
});

test('an offer is no claim, is only its recipient’s to answer, and lapses in 24 hours', async ({
  lab: { hub, ada, bo, add, story },
}) => {
  const at = await add();
  expect(await bo.v0.assignTask({ ...at, assignee: 'ada' })).toMatchObject({
    status: 'assigned',
    assignee: 'ada',
    claimed_by: null,
    lease_expires_ts: null,
  });
  expect([await outcome(bo.v0.acceptAssignment(at)), await outcome(bo.v0.claimTask(at))]).toEqual([
    'NOT_ALLOWED',
    'TASK_STATE',
  ]);
  await ada.v0.declineAssignment(at);
  await bo.v0.assignTask({ ...at, assignee: 'ada' });
  hub.advance(DAY - MINUTE);
  expect((await ada.v0.getTask(at)).status).toBe('assigned');
  hub.advance(MINUTE);
  expect(await outcome(ada.v0.acceptAssignment(at))).toBe('TASK_STATE');
  await bo.v0.assignTask({ ...at, assignee: 'ada' });
  expect(await ada.v0.acceptAssignment(at)).toMatchObject({
    status: 'claimed',
    claimed_by: 'ada',
    assignee: null,
  });
  expect((await story(`task:${at.task}`)).slice(2)).toEqual([
    'task_assignment_declined ada',
    'task_assigned bo',
    'task_assignment_expired host',
    'task_assigned bo',
    'task_assignment_accepted ada',
    'task_claimed ada',
  ]);
});

test('each review policy lets the right members accept, and records who did', async ({
  lab: { hub, space, owner, ada, bo, submitted },
}) => {
  const [grace] = await addHumans(hub, 'grace');
  const found = {};
  for (const review_policy of ['independent_principal', 'distinct_member', 'self_attested'] as const) {
    await owner.v0.updateSpace({ space, review_policy, reason: 'Trying it.' });
    for (const validation_policy of ['evidence', 'merged'] as const) {
      const results = [];
      for (const reviewer of [ada, bo, owner, grace]) {
        const at = await submitted({ validation_policy }, [{ stage: 'merged', revision: 'abc1234' }]);
        results.push(
          await reviewer.v0.reviewTask({ ...at, decision: 'accept' }).then(
            ({ completion }) => completion.provenance.split('_')[0],
            ({ code }) => code,
          ),
        );
      }
      found[`${review_policy} ${validation_policy}`] = results.join(' ');
    }
  }
  expect(found).toEqual({
    'independent_principal evidence': 'NOT_ALLOWED NOT_ALLOWED NOT_ALLOWED independent',
    'independent_principal merged': 'NOT_ALLOWED NOT_ALLOWED NOT_ALLOWED independent',
    'distinct_member evidence': 'NOT_ALLOWED same same independent',
    'distinct_member merged': 'NOT_ALLOWED same same independent',
    'self_attested evidence': 'self same same independent',
    'self_attested merged': 'NOT_ALLOWED same same independent',
  });
});

test('neither a review nor an override gets past missing proof', async ({
  lab: { owner, bo, submitted },
}) => {
  const url = 'https://example.com/run';
  const proofs = [
    { stage: 'merged', url },
    { stage: 'deployed', url },
    { stage: 'verified', url },
  ] as const;
  const untimed = await submitted({ validation_policy: 'production' }, [...proofs]);
  expect((await refusal(bo.v0.reviewTask({ ...untimed, decision: 'accept' }))).message).toContain(
    'verified (with checked_ts)',
  );
  expect(await outcome(owner.v0.overrideReview({ ...untimed, reason: 'Trust me.' }))).toBe('TASK_STATE');
  expect(
    await outcome(
      bo.v0.reviewTask({ ...(await submitted({ validation_policy: 'merged' })), decision: 'accept' }),
    ),
  ).toBe('TASK_STATE');

  const at = await submitted(
    { validation_policy: 'production' },
    proofs.map((proof) => ({ ...proof, checked_ts: '2027-01-01 10:00:00+0100' })),
  );
  expect(await outcome(bo.v0.overrideReview({ ...at, reason: 'Trust me.' }))).toBe('NOT_ALLOWED');
  expect(await owner.v0.overrideReview({ ...at, reason: 'Nobody else is here.' })).toMatchObject({
    result: { proofs: Array(3).fill({ checked_ts: '2027-01-01T09:00:00.000Z' }) },
    completion: { provenance: 'administrative_override', independent: false, reason: 'Nobody else is here.' },
  });
});

test('closing keeps the claim and the evidence, and gives no credit', async ({
  lab: { hub, owner, add, submitted },
}) => {
  const [at, other] = [await submitted(), await add()];
  await openSpace(hub, owner, 'far');
  const far = await owner.v0.createTask({ space: 'far', title: 'Far' });
  const close = (replacement) =>
    owner.v0.closeTask({ ...at, outcome: 'duplicate', reason: 'Twice.', replacement });
  for (const wrong of [undefined, at.task, far.id])
    expect(await complaint(close(wrong))).toContain('replacement');
  expect(await close(other.task)).toMatchObject({
    status: 'closed',
    claimed_by: 'ada',
    result: { summary: 'Four grams.' },
    completion: null,
    closure: { previous_status: 'in_review', authority: 'owner', replacement: other.task },
  });
  expect(await outcome(close(other.task))).toBe('TASK_STATE');
});

test('a task waits for those it depends on, or for their replacements', async ({
  lab: { space, owner, ada, bo, add, submitted },
}) => {
  const [first, second] = [await submitted(), await add()];
  const last = await add({ depends_on: [first.task, second.task] });
  const instead = await add();
  expect((await refusal(bo.v0.claimTask(last))).message).toContain(
    `waits for task ${first.task} and task ${second.task}`,
  );
  expect(await complaint(owner.v0.updateTask({ ...second, depends_on: [last.task] }))).toContain(
    'wait for itself',
  );

  await bo.v0.reviewTask({ ...first, decision: 'accept' });
  await owner.v0.closeTask({
    ...second,
    outcome: 'superseded',
    reason: 'Better.',
    replacement: instead.task,
  });
  expect((await ada.v0.claimNextTask({ space })).id).toBe(instead.task);
  expect(await outcome(bo.v0.claimNextTask({ space }))).toBe('TASK_STATE');
  await owner.v0.closeTask({ ...instead, outcome: 'completed_elsewhere', reason: 'By hand.' });
  expect(await bo.v0.claimNextTask({ space })).toMatchObject({ id: last.task, blocked_by: [] });
});

test('the feed crosses the Spaces that one can read, and the board counts', async ({
  lab: { hub, space, owner, ada, add, submitted },
}) => {
  await openSpace(hub, owner, 'den', 'invite');
  const ids = [
    (await add()).task,
    (await owner.v0.createTask({ space: 'den', title: 'Secret' })).id,
    (await add()).task,
  ];
  await submitted();
  const feed = async ({ v0 }) => {
    const found = [];
    for await (const page of pages((cursor) =>
      v0.listTaskFeed({ status: 'Open, claimed', limit: 1, cursor }),
    ))
      found.unshift(page.tasks[0].id);
    return found;
  };
  expect([await feed(owner), await feed(ada)]).toEqual([ids, [ids[0], ids[2]]]);
  const { columns } = await ada.v0.getBoard({ space, limit: 1 });
  expect(
    columns.filter(({ count }) => count).map(({ status, count, tasks }) => [status, count, tasks.length]),
  ).toEqual([
    ['open', 2, 1],
    ['in_review', 1, 1],
  ]);
});

test('a redaction reaches a task’s paths, its overlap warnings and the names of its thread’s files', async ({
  hub,
  lab,
}) => {
  const [other, at] = [await lab.add({ paths: ['src'] }), await lab.add({ paths: ['src/hunter2'] })];
  await lab.bo.v0.claimTask(other);
  const { thread } = await lab.ada.v0.claimTask(at);
  const { attachment_id } = await lab.ada.client.uploadAttachment(
    { channel_id: lab.channel_id, name: 'hunter2.txt' },
    { file: { bytes: Buffer.from('x') } },
  );
  await lab.ada.client.reply({ thread, message: newId('msg'), body: 'Here.', attachments: [attachment_id] });

  expect(await hub.owner.redact({ thread, text: 'hunter2' })).toEqual({ messages: 1, title: true });
  expect((await lab.ada.v0.getTask(at)).paths).toEqual(['src/[redacted]']);
  expect(readFileSync(join(hub.home, 'belfry.db'), 'latin1').includes('hunter2')).toBe(false);
});
