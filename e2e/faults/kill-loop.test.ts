import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch-folder.ts';
import { serve } from './hub-process.ts';
import { check, openLedger, post, resend } from './ledger.ts';

const KILLS = Number(process.env.BELFRY_KILLS ?? 4);
const SEED = Number(process.env.BELFRY_SEED ?? 1);
const WRITERS = [...Array(26).fill('plain'), 'file', 'file', 'impossible', 'impossible'];

test(
  `no acknowledged write is lost or doubled over ${KILLS} kills`,
  { timeout: KILLS * 30_000 },
  async () => {
    const home = scratchFolder();
    let hub = await serve(home);
    const ledger = await openLedger(hub.owner);
    const unknown = () => ledger.writes.filter((write) => write.state === 'unknown');

    const moments = await fc.sample(fc.noBias(fc.integer({ min: 1, max: 300 })), {
      seed: SEED,
      numRuns: KILLS,
    });
    for (let repliesLeft of moments) {
      let killed = Promise.resolve();
      async function keepWriting(kind) {
        // In a long run files go only as the kill nears, or they would spend the day's quota.
        const kindNow = () => (kind === 'file' && repliesLeft > 3000 / KILLS ? 'plain' : kind);
        while ((await post(ledger, hub.owner, kindNow())).state !== 'unknown')
          if (--repliesLeft === 0) killed = hub.kill();
      }
      await Promise.all(WRITERS.map(keepWriting));
      await killed;
      expect(repliesLeft).toBeLessThanOrEqual(0);

      hub = await serve(home);
      await check(ledger, hub.owner, home);
      await Promise.all(unknown().map((write) => resend(ledger, hub.owner, write)));
      expect(unknown()).toEqual([]);
    }
    await check(ledger, hub.owner, home);
    expect(
      ledger.writes.filter(({ kind, state }) => (kind === 'impossible') !== (state === 'refused')),
    ).toEqual([]);
    expect(ledger.writes.filter(({ kind }) => kind === 'file').length).toBeGreaterThan(KILLS);
  },
);
