// From a post to its notice, through the real `belfry mcp`, at a socket that stands for its Claude Code window.
import { authenticate } from '../../../hub/agent/context.ts';
import { ownerClient } from '../../../hub/client/local.ts';
import { newId } from '../../../hub/contract/ids.ts';
import { bodyOf } from '../bodies.ts';
import { interleave, record, timed } from '../measure.ts';
import { allowEveryWake } from '../seats.ts';
import { belfry } from '../servers/belfry.ts';
import { openSide } from '../sides.ts';
import { openWindow } from '../windows.ts';

const { server: hub } = await openSide('Belfry', belfry());
await using window = await openWindow(hub, { folder: hub.home, n: 0 });

const owner = ownerClient(await hub.find());
const [{ agent_id, channel_id } = { agent_id: '', channel_id: '' }] = (await owner.listSeats()).seats;
await allowEveryWake(hub, agent_id);
const { client } = await authenticate(await hub.find(), { folder: hub.home, as: 'script' });
let posted = 0;
const post = (to: string[]): Promise<unknown> =>
  client.openThread({ channel_id, message: newId('msg'), title: 'Bench', body: bodyOf(posted++), to });

async function untilNotice(): Promise<void> {
  await Promise.all([window.nextNotice(), post([agent_id])]);
}

const sides = [
  { name: 'Belfry', run: untilNotice },
  { name: 'a post to nobody', run: () => post([]) },
];
record({
  what: 'From a post to the notice at the window’s socket',
  samples: await interleave(sides, 300, async ({ run }) => {
    const time = await timed(run);
    await window.call('inbox');
    await window.call('ack');
    return time;
  }),
  targets: [{ against: 'a post to nobody', atMost: 5 }],
});
