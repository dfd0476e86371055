import { expect, onTestFinished, test } from 'vitest';
import { startReporter } from '../../hub/agent/reporter.ts';
import { startScratchHub } from '../support/hub.ts';

test('words that are said while the connection is down reach a hub that knows the state already', async () => {
  await using hub = await startScratchHub();
  const source = { folder: hub.home, window: { harness: 'tool', key: 'one' } };
  const turn = { state: 'working', asked: 'Mend the cart' };
  await hub.owner.takeSeat(source);
  await hub.owner.reportActivity({ ...source, report: turn });

  const over = new AbortController();
  onTestFinished(() => over.abort());
  const { report } = startReporter(hub.home, source, over.signal);
  report(turn);
  report({ last_words: 'It is mended.' });
  await expect
    .poll(async () => (await hub.owner.listSeats()).seats, { timeout: 15_000 })
    .toMatchObject([{ ...turn, last_words: 'It is mended.' }]);
});
