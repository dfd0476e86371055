import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { eventually } from '../agents/desk.ts';
import { serve } from '../faults/hub-process.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { POSTS, refusal, startProxy, vanish } from './proxy.ts';
import { messagesIn } from './world.ts';

const side = fc.nat(2);
const step = fc.oneof(
  { weight: 12, arbitrary: fc.record({ post: side, thread: fc.nat(5) }) },
  { weight: 2, arbitrary: fc.record({ retitle: side, thread: fc.nat(5) }) },
  { weight: 4, arbitrary: fc.record({ sync: fc.integer({ min: 1, max: 2 }) }) },
  { weight: 2, arbitrary: fc.record({ partition: fc.integer({ min: 1, max: 2 }) }) },
  { weight: 4, arbitrary: fc.record({ fault: fc.nat(4) }) },
  { weight: 1, arbitrary: fc.record({ kill: side }) },
);

const FAULTS = [
  async (_, forward) => (await forward()) && 'cut',
  async (_, forward) => (await forward()) && refusal(503, 'OUTCOME_UNKNOWN'),
  () => refusal(503, 'NOT_APPLIED'),
  () => refusal(401, 'UNAUTHENTICATED'),
  vanish,
];

test.each([1, 2])(
  'two laptops and a server end with the same messages, each once, whatever is cut or killed (seed %i)',
  async (seed) => {
    const proxy = await startProxy();
    onTestFinished(() => proxy[Symbol.asyncDispose]());
    // The first side is the server.
    const sides = await Promise.all(
      [0, 1, 2].map(() => scratchFolder()).map(async (home) => ({ home, hub: await serve(home) })),
    );
    await proxy.serve(sides[0].hub.owner);
    const { channel_id } = await sides[0].hub.owner.createChannel({ name: 'release' });
    sides[0].channel_id = channel_id;
    const cut = new Set();
    const sideOf = new Map();
    proxy.fault = async ({ body, token }, forward) => {
      const caller = sideOf.get(token) ?? Number(body.name?.at(-1));
      if (cut.has(caller)) return 'cut';
      const reply = await forward();
      if (reply.body.data?.token) sideOf.set(reply.body.data.token, caller);
      return reply;
    };
    for (const laptop of sides.slice(1)) {
      const { owner } = laptop.hub;
      await owner.changeProfile({
        agent_id: (await owner.getMe()).agent_id,
        handle: `laptop-${sides.indexOf(laptop)}`,
      });
      const invitation = (await sides[0].hub.owner.createInvite({ channel_id })).url;
      laptop.channel_id = (await laptop.hub.owner.linkChannel({ invitation })).channel_id;
    }

    const posted = [];
    const threadOf = async ({ hub, channel_id }, index) =>
      (await hub.owner.listThreads({ channel_id })).threads[index]?.thread;
    const sync = ({ hub, channel_id }) => hub.owner.syncLink({ channel_id });

    const [steps] = await fc.sample(fc.array(step, { minLength: 120, maxLength: 120 }), { seed, numRuns: 1 });
    for (const [n, each] of [...steps, { kill: 0 }, { kill: 1 }, { kill: 2 }].entries()) {
      const at = sides[each.post ?? each.retitle ?? each.sync ?? each.kill];
      const thread = 'thread' in each && (await threadOf(at, each.thread));
      if ('post' in each) {
        const draft = { message: newId('msg'), body: `${each.post} ${n}` };
        await (thread
          ? at.hub.owner.reply({ thread, ...draft })
          : at.hub.owner.openThread({ channel_id: at.channel_id, title: `Thread ${n}`, ...draft }));
        posted.push(draft.message);
      }
      if ('retitle' in each && thread) await at.hub.owner.changeThread({ thread, title: `Title ${n}` });
      if ('sync' in each) await sync(at);
      if ('partition' in each && !cut.delete(each.partition)) cut.add(each.partition);
      if ('fault' in each) proxy.once(POSTS, FAULTS[each.fault]);
      if ('kill' in each) {
        await at.hub.kill();
        at.hub = await serve(at.home);
        if (at === sides[0]) await proxy.serve(at.hub.owner);
      }
    }

    proxy.fault = undefined;
    for (const laptop of [1, 2, 1].map((index) => sides[index])) {
      await eventually(() => sync(laptop)).toMatchObject({ health: 'synced', queued: 0, refused: 0 });
    }
    const views = await Promise.all(sides.map(viewOf));
    expect(views[0].flatMap(({ ids }) => ids).toSorted()).toEqual(posted.toSorted());
    expect(views.slice(1)).toEqual([views[0], views[0]]);

    // No echo: once in step, nothing more is sent.
    proxy.calls.length = 0;
    for (const laptop of sides.slice(1)) await sync(laptop);
    expect(proxy.calls.filter(({ method }) => method !== 'GET')).toEqual([]);
  },
);

/** Each thread's title and messages. One side's posts must stand in a thread in the order in which it made them. */
async function viewOf({ hub, channel_id }) {
  const threads = Map.groupBy(await messagesIn(hub.owner, channel_id), ({ thread }) => thread);
  const view = [];
  for (const [thread, messages] of threads) {
    for (const own of Map.groupBy(messages, ({ body }) => body[0]).values()) {
      const steps = own.map(({ body }) => Number(body.slice(2)));
      expect(steps).toEqual(steps.toSorted((one, other) => one - other));
    }
    view.push({
      title: (await hub.owner.readThread({ thread })).title,
      ids: messages.map(({ message }) => message).toSorted(),
    });
  }
  return view.toSorted((one, other) => one.ids[0].localeCompare(other.ids[0]));
}
