// What a link asks of its server in an hour in which nothing happens.
import { setTimeout as pause } from 'node:timers/promises';
import { HOUR } from '../../../hub/contract/limits.ts';
import { withPair, type Pair } from '../linked-pair.ts';
import { record } from '../measure.ts';

async function count({ proxy, link }: Pair): Promise<number[]> {
  await link();
  proxy.calls.length = 0;
  await pause(HOUR);
  return [proxy.calls.length];
}

const [plain, hinted] = await Promise.all([withPair(true, count), withPair(false, count)]);
const samples = { 'To a plain `/v1` server': plain, 'To another Belfry': hinted };
record({ what: 'Requests in an idle link’s first hour', unit: '', samples });
