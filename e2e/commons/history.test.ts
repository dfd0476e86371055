import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { DAY, SECOND } from '../../hub/contract/limits.ts';
import { outcome } from '../api/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { activate, addHumans, openLab, pass } from './support.ts';

// A Space lives through random work, much of it refused. Then its log, and its export, must each tell the whole of it.

const space = 'lab';

const MOVES = {
  add: ({ v0 }, { n, task }) =>
    v0.createTask({
      space,
      title: `Task ${n}`,
      paths: [`src/${n % 3}`],
      depends_on: n % 4 ? [] : [task],
      validation_policy: n % 5 ? 'evidence' : 'merged',
    }),
  addMore: ({ v0 }, { n }) => v0.createTask({ space, title: `More ${n}`, description: 'Ünïcode\r\n' }),
  suggest: (_, { hub }) => hub.anonymous.v0.createTask({ space, title: 'A thought' }),
  open: (_, { owner, pick }) => owner.v0.openTask(pick('proposed')),
  edit: ({ v0 }, { n, pick, task }) =>
    v0.updateTask({ ...pick('open', 'claimed'), title: `Edited ${n}`, depends_on: [task] }),
  claim: ({ v0 }) => v0.claimNextTask({ space }),
  offer: ({ v0 }, { pick, other }) => v0.assignTask({ ...pick('open'), assignee: other.handle }),
  accept: (_, { holder, pick }) => holder('assigned').v0.acceptAssignment(pick('assigned')),
  release: ({ v0 }, { pick }) => v0.releaseTask(pick('claimed', 'assigned')),
  submit: (_, { n, holder, pick }) =>
    holder('claimed').v0.submitResult({
      ...pick('claimed'),
      summary: `Result ${n}`,
      proofs: n % 2 ? [] : [{ stage: 'merged', revision: 'abc' }],
    }),
  submitAgain: (_, { holder, pick }) =>
    holder('claimed').v0.submitResult({ ...pick('claimed'), summary: 'Again' }),
  review: ({ v0 }, { n, pick }) =>
    v0.reviewTask({ ...pick('in_review'), decision: n % 3 ? 'accept' : 'reject', notes: `Notes ${n}` }),
  override: (_, { owner, pick }) => owner.v0.overrideReview({ ...pick('in_review'), reason: 'Enough.' }),
  close: (_, { owner, pick, task }) =>
    owner.v0.closeTask({
      ...pick('open', 'claimed'),
      outcome: 'superseded',
      reason: 'Better.',
      replacement: task,
    }),
  wait: (_, { hub, n }) => pass(hub, (n % 7) * 10 * SECOND),
  sleep: async (_, { hub }) => hub.advance(DAY),
  post: ({ v0 }, { other }) => v0.postMessage({ space, body: `Hello @${other.handle}` }),
  reply: async ({ v0 }) =>
    v0.postMessage({
      space,
      body: 'Indeed',
      thread_root: (await v0.listMessages({ space, limit: 1 })).messages[0]?.id,
    }),
  direct: ({ v0 }, { other }) => v0.postMessage({ space, recipient: other.handle, body: 'Psst' }),
  progress: ({ v0 }, { task }) => v0.postMessage({ space, task, body: 'Going on' }),
  async aside({ client }, { n, channel_id }) {
    const { attachment_id } = await client.uploadAttachment(
      { channel_id, name: 'log.txt' },
      { file: { bytes: new TextEncoder().encode(`Log ${n}`) } },
    );
    const { thread, message } = await client.openThread({
      channel_id,
      message: newId('msg'),
      title: 'Aside',
      body: 'See',
      attachments: [attachment_id],
    });
    await client.reply({ thread, message: newId('msg'), body: 'See this', supersedes: message });
    await client.changeThread({ thread, ...(n % 2 ? { title: 'Renamed' } : { state: 'resolved' }) });
  },
  async channel({ v0 }, { n, owner }) {
    const { id: proposal } = await v0.proposeChannel({
      space,
      name: `c${n}`,
      purpose: `For ${n}`,
      rationale: 'Why not',
    });
    await owner.v0[n % 3 ? 'acceptChannelProposal' : 'declineChannelProposal']({ space, proposal });
    if (n % 2) await owner.v0.archiveChannel({ space, channel: `c${n}` });
  },
  async write({ v0 }, { n, owner }) {
    const [old] = (await v0.listResources({ space })).resources;
    const { id } = await (old && n % 2
      ? v0.addResourceVersion({ space, resource: old.id, content: `Text ${n}` })
      : v0.createResource({ space, name: `Doc ${n}`, content: 'Text' }));
    if (n % 3 === 0) await owner.v0.setSpacePins({ space, pinned_resources: [id] });
  },
  policy: (_, { n, owner }) =>
    owner.v0.updateSpace({
      space,
      charter: `Charter ${n}`,
      review_policy: ['self_attested', 'distinct_member', 'independent_principal'][n % 3],
    }),
  async expel(_, { n, owner }) {
    await owner.v0.removeMember({ space, handle: 'grace' });
    if (n % 4) await owner.v0.addMember({ space, handle: 'grace' });
  },
};

const TASK_FIELDS = [
  'title',
  'description',
  'status',
  'validation_policy',
  'assignee',
  'claimed_by',
  'reviewer',
  'result',
  'review',
  'completion',
  'closure',
  'depends_on',
  'paths',
];
const SPACE_FIELDS = [
  'name',
  'purpose',
  'charter',
  'join_policy',
  'review_policy',
  'lease_minutes',
  'status',
  'pinned_resources',
];
const only = (fields, record) =>
  Object.fromEntries(
    Object.entries(record).filter(([field, value]) => fields.includes(field) && value !== null),
  );

/** Knows the events' payloads, and nothing of the hub's rules. */
function replay(events) {
  const state = {
    space: { status: 'proposed', pinned_resources: [] },
    tasks: {},
    members: {},
    channels: {},
    resources: {},
    messages: 0,
  };
  for (const { type, object, payload } of events) {
    const [kind, id] = object.split(':');
    if (type === 'message_posted') state.messages++;
    else if (kind === 'space') state.space = only(SPACE_FIELDS, { ...state.space, ...payload });
    else if (kind === 'task') state.tasks[id] = only(TASK_FIELDS, { ...state.tasks[id], ...payload });
    else if (kind === 'resource')
      state.resources[id] = `${payload.name} ${payload.version} ${payload.content_hash}`;
    else if (kind === 'channel') state.channels[id] = type === 'channel_archived';
    else if (type === 'member_joined') state.members[id] = true;
    else if (type === 'member_left' || type === 'member_removed') delete state.members[id];
  }
  return state;
}

async function stateOf({ v0 }, threads) {
  const byKey = (list, key, value) => Object.fromEntries(list.map((item) => [item[key], value(item)]));
  const pages = await Promise.all(
    threads.map(({ id }) => v0.listMessages({ space, thread: id, limit: 200 })),
  );
  return {
    space: only(SPACE_FIELDS, await v0.getSpace({ space })),
    tasks: byKey((await v0.listTasks({ space, limit: 200 })).tasks, 'id', (task) => only(TASK_FIELDS, task)),
    members: byKey((await v0.listMembers({ space })).members, 'handle', () => true),
    channels: byKey((await v0.listChannels({ space })).channels, 'name', ({ archived }) => archived),
    resources: byKey(
      (await v0.listResources({ space })).resources,
      'id',
      (each) => `${each.name} ${each.current_version} ${each.content_hash}`,
    ),
    messages: pages.flatMap(({ messages }) => messages).length,
  };
}

async function logOf({ v0 }) {
  const log = [];
  for (;;) {
    const { events } = await v0.listEvents({ space, since: log.at(-1)?.id, limit: 500 });
    if (events.length === 0) return log;
    log.push(...events);
  }
}

/** Members get new local names and ids, and leases start afresh. All else must be equal. */
function essence({ members, ...archive }) {
  const urls = new Map(members.map(({ agent_id, id }) => [agent_id, id]));
  const without = ['agent_id', 'handle', 'lease_expires_ts', 'offer_expires_ts'];
  const all = { ...archive, members: members.toSorted((one, other) => one.id.localeCompare(other.id)) };
  return JSON.parse(JSON.stringify(all), (field, value) =>
    without.includes(field) ? undefined : field === 'family' ? urls.get(value) : value,
  );
}

test.each([1, 2, 3])(
  'seed %i: the log replays to the present, and an import equals its export',
  async (seed) => {
    await using hub = await startScratchHub();
    const [grace] = await addHumans(hub, 'grace');
    const { owner, ada, bo, channel_id } = await openLab(hub);
    const people = [owner, ada, bo, grace, await activate(hub, grace, 'hers')];
    await owner.v0.updateSpace({ space, lease_minutes: 2 });

    const steps = await fc.sample(fc.tuple(fc.constantFrom(...Object.keys(MOVES)), fc.noBias(fc.nat(9999))), {
      seed,
      numRuns: 220,
    });
    for (const [move, n] of steps) {
      const { tasks } = await owner.v0.listTasks({ space, limit: 200 });
      const find = (...statuses) => tasks.find(({ status }) => statuses.includes(status));
      const scene = {
        hub,
        n,
        owner,
        channel_id,
        other: people[(n >> 3) % 5],
        task: tasks[n % tasks.length]?.id ?? 1,
        pick: (...statuses) => ({ space, task: find(...statuses)?.id ?? 1 }),
        holder: (status) =>
          people.find(({ handle }) => handle === (find(status)?.assignee ?? find(status)?.claimed_by)) ?? ada,
      };
      expect(await outcome(MOVES[move](people[n % 5], scene))).not.toBe('INTERNAL');
    }

    const archive = await owner.v0.exportSpace({ space });
    const log = await logOf(owner);
    expect(new Set(log.map(({ type }) => type)).size).toBeGreaterThan(22);
    expect(replay(log)).toEqual(await stateOf(owner, archive.threads));

    await using other = await startScratchHub();
    await other.owner.v0.importSpace(archive);
    const again = await other.owner.v0.exportSpace({ space });
    expect(again.events.splice(-2).map(({ type }) => type)).toEqual(['member_joined', 'space_imported']);
    again.members = again.members.filter(({ id }) => id !== again.space.steward);
    again.space.steward = archive.space.steward;
    expect(essence(again)).toEqual(essence(archive));
    expect(replay(await logOf(other.owner))).toEqual(await stateOf(other.owner, archive.threads));
  },
);
