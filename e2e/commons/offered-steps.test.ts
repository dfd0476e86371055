import { expect } from 'vitest';
import { ApiError } from '../../hub/contract/errors.ts';
import { objectionAgainst, stepsFor, type TaskStep } from '../../renderer/tasks/Steps.logic.ts';
import { addHumans, openLab, test, type Person } from './support.ts';

test.for(['distinct_member', 'independent_principal'] as const)(
  'under the policy %s, the app offers each person exactly the steps of a task that the hub takes',
  { timeout: 120_000 },
  async (review_policy, { hub }) => {
    const [admin, member, guest] = await addHumans(hub, 'kim', 'lee', 'gus');
    const { space, channel_id, owner, ada, add, submitted } = await openLab(hub);
    for (const [person, role] of [
      [admin, 'admin'],
      [member, 'member'],
      [guest, 'guest'],
    ] as const) {
      await person.v0.joinSpace({ space });
      await owner.client.changeRole({ channel_id, agent_id: person.id, role });
    }
    const record = await owner.v0.updateSpace({ space, review_policy });
    const { members } = await owner.client.listProfiles({});
    const profiles = new Map(members.map((each) => [each.agent_id, each]));
    const blocker = await add();

    async function heldByLee() {
      const at = await add();
      await member.v0.claimTask(at);
      return at;
    }
    const tasks = {
      open: () => add(),
      waiting: () => add({ depends_on: [blocker.task] }),
      offered: () => add({ assignee: 'lee' }),
      claimed: heldByLee,
      submitted: () => submitted(),
      unproven: () => submitted({ validation_policy: 'production' }),
      async 'submitted by a person'() {
        const at = await heldByLee();
        await member.v0.submitResult({ ...at, summary: 'Done.' });
        return at;
      },
    };
    const steps = (
      { v0 }: Person,
      at: { space: string; task: number },
      overrides: boolean,
    ): Partial<Record<TaskStep, () => Promise<unknown>>> => ({
      acceptResult: () =>
        overrides
          ? v0.overrideReview({ ...at, reason: 'Fine.' })
          : v0.reviewTask({ ...at, decision: 'accept' }),
      rejectResult: () => v0.reviewTask({ ...at, decision: 'reject', notes: 'Again.' }),
      submitTask: () => v0.submitResult({ ...at, summary: 'Done.' }),
      offerTask: () => v0.assignTask({ ...at, assignee: ada.handle }),
      claimTask: () => v0.claimTask(at),
      askReview: () => v0.requestReview(at),
      releaseTask: () => v0.releaseTask(at),
      editTask: () => v0.updateTask({ ...at, title: 'Weigh it twice' }),
      closeTask: () => v0.closeTask({ ...at, outcome: 'invalid', reason: 'No.' }),
    });

    for (const person of [owner, admin, member, guest]) {
      const { handle, client, v0 } = person;
      const [channel] = (await client.listChannelSummaries({})).channels;
      const viewer = { handle, isHost: person === owner, profiles, rulesOf: () => undefined };
      for (const [state, make] of Object.entries(tasks)) {
        let at = await make();
        const task = await v0.getTask(at);
        const overrides = task.status === 'in_review' && !!objectionAgainst(handle, task, record, profiles);
        const tried = Object.keys(steps(person, at, overrides));
        const taken = [];
        for (const step of tried) {
          const refusal = await steps(person, at, overrides)
            [step]()
            .catch((error) => error);
          if (refusal instanceof ApiError) continue;
          taken.push(step);
          at = await make();
        }
        const offered = stepsFor(task, { viewer, space: record, channel }, false);
        expect(
          offered.filter((step) => tried.includes(step)),
          `${handle}, ${state}`,
        ).toEqual(taken);
      }
    }
  },
);
