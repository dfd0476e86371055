// 30 watched seats each write to another every second, and now and then work a task, attach a file or search. The app is
// open, and a channel is linked to a second hub and busy both ways.
import { equal } from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import pidusage from 'pidusage';
import type { AgentClient } from '../../../hub/agent/context.ts';
import { ownerClient } from '../../../hub/client/local.ts';
import { newId } from '../../../hub/contract/ids.ts';
import { KIB, MIB, MINUTE, SECOND } from '../../../hub/contract/limits.ts';
import { launchChromium } from '../../browser/chromium.ts';
import { startProxy } from '../../links/proxy.ts';
import { openApp } from '../app.ts';
import { bodyOf, WORDS } from '../bodies.ts';
import { record } from '../measure.ts';
import { belfry } from '../servers/belfry.ts';
import { clearMail, watchSeat } from '../seats.ts';
import { openSide } from '../sides.ts';

const MINUTES = Number(process.env.BELFRY_SOAK_MINUTES ?? 30);
const SEATS = 30;
const SAMPLES = 90;

await using browser = await launchChromium();
await using proxy = await startProxy({ plain: false });
const [side, far] = [await openSide('Belfry', belfry()), belfry()];
await far.start();
const [owner, server] = [ownerClient(await side.server.find()), ownerClient(await far.find())];
await proxy.serve(server);
const { channel_id: farChannel } = await server.createChannel({ name: 'Far' });
const { channel_id: linked } = await owner.linkChannel({
  invitation: (await server.createInvite({ channel_id: farChannel })).url ?? '',
});
await openApp(browser, side);

const over = new AbortController();
const seats = await Promise.all(
  Array.from({ length: SEATS }, (_, n) => watchSeat(side.server, { folder: side.server.home, n }, clearMail)),
);
const { admin, channel_id } = side.conversation;
for (const { agent_id, client } of seats)
  await client.join({ invite_id: (await admin.client.createInvite({ channel_id, agent_id })).invite_id });
let written = 0;
const draft = (): { message: string; title: string; body: string } => ({
  message: newId('msg'),
  title: 'Soak',
  body: bodyOf(written++),
});

async function every(interval: number, work: (turn: number) => Promise<unknown>): Promise<void> {
  for (let turn = 0; !over.signal.aborted; turn++) await Promise.all([work(turn), pause(interval)]);
}

const working = Promise.all([
  ...seats.map(({ client, project: space }, n) =>
    every(SECOND, async (turn) => {
      const other = seats[(n + 1 + (turn % (SEATS - 1))) % SEATS] as AgentClient;
      const { channel_id } = await client.sendMail({ ...draft(), to: [other.handle] });
      if ((turn + n) % 30 !== 0) return;
      const at = { space, task: (await client.v0.createTask({ space, title: 'Soak' })).id };
      await client.v0.claimTask(at);
      await client.v0.submitResult({ ...at, summary: 'Done', reviewer: other.handle });
      await other.client.v0.reviewTask({ ...at, decision: 'accept' });
      await client.uploadAttachment(
        { channel_id, name: 'log' },
        { file: { bytes: new Uint8Array(10 * KIB) } },
      );
      await client.search({ q: WORDS[turn] ?? 'soak' });
    }),
  ),
  every(10 * SECOND, () =>
    Promise.all([
      owner.openThread({ channel_id: linked, ...draft() }),
      server.openThread({ channel_id: farChannel, ...draft() }),
    ]),
  ),
]);

const { pid } = side.running;
const gauges: Record<string, [unit: string, read: () => number | Promise<number>]> = {
  Memory: ['MiB', async () => (await pidusage(pid)).memory / MIB],
  'File handles': ['open', () => readdirSync(`/proc/${pid}/fd`).length],
  'Write-ahead log': ['MiB', () => statSync(join(side.server.home, 'data/belfry.db-wal')).size / MIB],
};
const readings: number[][] = [];
while (readings.length < SAMPLES) {
  await Promise.race([working, pause((MINUTES * MINUTE) / SAMPLES)]);
  readings.push(await Promise.all(Object.values(gauges).map(async ([, read]) => read())));
}
over.abort();
await working;
const { health, queued } = await owner.syncLink({ channel_id: linked });
equal(`${health} ${queued}`, 'synced 0');

for (const [index, [what, [unit]]] of Object.entries(gauges).entries()) {
  const third = (which: number): number[] =>
    readings
      .slice((which * SAMPLES) / 3, ((which + 1) * SAMPLES) / 3)
      .map((reading) => reading[index] ?? NaN);
  record({
    table: `Over ${MINUTES} minutes and ${written.toLocaleString('en')} posts`,
    what,
    unit,
    samples: { 'First third': third(0), 'Middle third': third(1), 'Last third': third(2) },
    targets: [{ against: 'Middle third', atMost: 1.1 }],
  });
}
