// `npm run bench [-- SECTION... --save --limit MINUTES]`. It exits with 1 if a target is missed or a section fails.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, loadavg, release, type } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { parseArgs } from 'node:util';
import { MINUTE, SECOND } from '../../hub/contract/limits.ts';
import { nodeInBox } from '../harness/box/box.ts';
import type { Measurement } from './measure.ts';
import { isMissed, progressLine, tables } from './report.ts';

/** Each is a script in sections/. Those with the main targets come first. */
const USUAL = [
  'mail',
  'exchanges',
  'posts',
  'reads',
  'start',
  'command',
  'paint',
  'app',
  'states',
  'crowd',
  'scale',
  'hooks',
  'wakes',
  'starting',
  'tokens',
  'features',
  'notices',
  'tasks',
  'review',
  'landing',
  'delivery',
  'calls',
  'links',
];
/** These take half an hour and an hour, so they run only when they are named. */
const LONG = ['soak', 'idle'];
/** These run the real coding tools, and so need the sealed box. */
const BOXED = new Set(['hooks', 'wakes', 'starting']);

const PAGE = join(import.meta.dirname, '../../docs/reference/performance.md');

const { values, positionals } = parseArgs({
  options: { save: { type: 'boolean' }, limit: { type: 'string', default: '10' } },
  allowPositionals: true,
});
const known = [...USUAL, ...LONG];
const unknown = positionals.find((name) => !known.includes(name));
if (unknown !== undefined) refuse(`There is no section "${unknown}". The sections are ${known.join(', ')}.`);
if (!(Number(values.limit) > 0)) refuse('--limit takes the minutes after which a section is given up.');

function refuse(problem: string): never {
  console.error(problem);
  process.exit(2);
}

/** A section has a process of its own, so one that fails or hangs costs only its remaining rows. */
async function run(name: string, measurements: Measurement[]): Promise<void> {
  const args = [join(import.meta.dirname, 'run-section.ts'), name];
  const stdio = ['ignore', 'pipe', 'inherit'] as ['ignore', 'pipe', 'inherit'];
  const child = BOXED.has(name) ? nodeInBox(args, { stdio }) : spawn(process.execPath, args, { stdio });
  createInterface(child.stdout as Readable).on('line', (line) => {
    const measurement = JSON.parse(line) as Measurement;
    measurements.push(measurement);
    console.error(`  ${progressLine(measurement)}`);
  });
  const limit = LONG.includes(name)
    ? undefined
    : setTimeout(() => child.kill(), Number(values.limit) * MINUTE);
  await once(child, 'close').finally(() => clearTimeout(limit));
  if (child.killed) throw new Error(`It was given up after ${values.limit} minutes.`);
  if (child.exitCode !== 0) throw new Error('It failed.');
}

/** With `--save`, the text also replaces the block of that name in the page about performance. */
function show(name: string, text: string): void {
  console.log(`\n## ${name}\n\n${text}`);
  if (!values.save) return;
  const block = new RegExp(`(?<=<!-- bench ${name} -->\n).*?(?=<!-- end -->)`, 's');
  writeFileSync(
    PAGE,
    readFileSync(PAGE, 'utf8').replace(block, () => `\n${text}\n\n`),
  );
}

if (positionals.length === 0) {
  const computer = `${availableParallelism()} cores, ${type()} ${release()} and Node ${process.versions.node}`;
  show('computer', `This run had ${computer}. The load was ${loadavg()[0]?.toFixed(1)} as it began.`);
}

const faults: string[] = [];
for (const name of positionals.length > 0 ? positionals : USUAL) {
  console.error(`\nMeasuring ${name}, ${Math.round(performance.now() / SECOND)} seconds into the run`);
  const measurements: Measurement[] = [];
  const problem = await run(name, measurements).catch(
    ({ message }: Error) => `The section \`${name}\` did not run to its end. ${message}`,
  );
  show(name, [...tables(measurements), ...(problem ? [problem] : [])].join('\n\n'));
  faults.push(...measurements.filter(isMissed).map(({ what }) => `Missed in \`${name}\`: ${what}`));
  if (problem) faults.push(problem);
}

console.log(`\n${faults.map((fault) => `- ${fault}`).join('\n') || 'No target was missed.'}`);
process.exitCode = faults.length > 0 ? 1 : 0;
