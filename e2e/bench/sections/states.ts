// From a coding tool's report to the end of the frame that shows it, with few agents and with many.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { ownerClient } from '../../../hub/client/local.ts';
import type { Request } from '../../../hub/contract/operations.ts';
import { launchChromium } from '../../browser/chromium.ts';
import { FRAME, timeToPaint } from '../app.ts';
import { record, repeat } from '../measure.ts';
import { scratchFolder } from '../processes.ts';
import { belfry } from '../servers/belfry.ts';

/** Fewer than the agents, so that each round moves another to the top. */
const ROUNDS = 15;
const AGENTS_PER_PROJECT = 20;

await using browser = await launchChromium();

for (const agents of [20, 2000]) {
  const server = belfry();
  const running = await server.start();
  const page = await browser.newPage();
  const [owner, home] = [ownerClient(await server.find()), scratchFolder()];
  const sourceOf = (agent: number): Omit<Request<'reportActivity'>, 'report'> => ({
    folder: join(home, `project-${Math.floor(agent / AGENTS_PER_PROJECT)}`),
    window: { harness: 'scripted', key: `window-${agent}` },
  });
  await pLimit(8).map(Array(agents).keys(), async (agent) => {
    await mkdir(sourceOf(agent).folder, { recursive: true });
    await owner.reportActivity({ ...sourceOf(agent), report: { state: 'idle' } });
  });
  await page.goto((await owner.createSignInLink()).url);
  await page.getByRole('heading', { level: 1 }).waitFor();

  const show = (what: string, times: number[]): void =>
    record({
      what: `${what}, among ${agents.toLocaleString('en')} agents`,
      samples: { Belfry: times },
      targets: [{ atMost: 6 * FRAME }],
    });
  let round = 0;
  const cards = await repeat(ROUNDS, async () => {
    const [command, withdrawal] = [`make round-${round++}.`, new AbortController()];
    const request = { kind: 'permission', tool: 'Bash', command } as const;
    const ask = (): void => void owner.holdPrompt({ ...sourceOf(0), request }, withdrawal).catch(() => {});
    const time = await timeToPaint(page, { selector: 'article', text: command }, ask);
    withdrawal.abort();
    await page.getByRole('article').waitFor({ state: 'detached' });
    return time;
  });
  show('From a prompt to its painted card', cards);

  await page.getByRole('link', { name: /^Agents/ }).click();
  round = 0;
  const rows = await repeat(ROUNDS, () => {
    const report = { state: 'working', asked: `Round ${++round}.` } as const;
    const work = (): unknown => owner.reportActivity({ ...sourceOf(round), report });
    return timeToPaint(page, { selector: '[data-agent]', text: report.asked }, work);
  });
  show('From a change of state to its painted row', rows);
  await page.close();
  await running.stop();
}
