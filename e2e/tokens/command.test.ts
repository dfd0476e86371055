import { expect, test } from 'vitest';
import { DAY } from '../../hub/contract/limits.ts';
import { eventually, openDesk } from '../agents/desk.ts';
import { used } from './support.ts';

test('belfry tokens shows the totals and sets a budget, whose card is answered in the terminal', async () => {
  const desk = openDesk();
  const say = async (...args: string[]): Promise<string> => {
    const { stdout, stderr } = await desk.run(args);
    return stdout + stderr;
  };
  expect(await say('tokens')).toContain('No tokens have been counted');
  const owner = await desk.owner();
  const source = { folder: desk.shop, window: { harness: 'opencode', key: 'one' } };
  await owner.reportActivity({ ...source, report: { state: 'working', asked: 'Belfry notice 1: mail.' } });
  await owner.reportActivity({
    ...source,
    report: { state: 'idle', ...used(12_345, Date.now(), { output: 600, cached: 2_000_000 }) },
  });
  await eventually(() => desk.seat('shop-opencode')).toMatchObject({
    tokens: { input: 12_345, output: 600, cached: 2_000_000 },
  });

  expect(await say('tokens', '--agent', '@shop-opencode')).toMatch(
    /@shop-opencode +12\.3k +600 +2M +2\.01M\n[^]*began 1 of 1 turn \(100%\)/,
  );
  expect(await desk.run(['tokens', '--budget', '$20'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('such as 2M'),
  });
  expect(await say('tokens', '--budget', '2M')).toContain(
    '2,000,000 tokens. It has used 2.01M of 2M today, so wakes are held',
  );

  const [{ id }] = await desk.json<{ id: string }[]>('needs');
  expect(await say('needs')).toContain('raise [3.1M]');
  expect(await say('answer', id, 'raise 1M')).toContain('has already used 2,012,945 tokens today');
  expect(await say('answer', id, 'raise')).toContain('Raised.');
  expect(await desk.json('tokens', '--project', 'shop')).toMatchObject({ projects: [{ budget: 3_100_000 }] });
  expect(await say('tokens', '--budget', 'none')).toContain('shop has no daily budget');

  const failure = { code: 'usage_limit', resets_at: new Date(Date.now() + DAY).toISOString() } as const;
  await owner.reportActivity({ ...source, report: { state: 'failed', failure } });
  expect(await say('tokens')).toMatch(/opencode has reached a usage limit, which resets in \d/);
  expect((await desk.run(['tokens'], { env: { CODEX_THREAD_ID: 'one' } })).stderr).toContain('agent’s shell');
});
