import { EXIT } from '../contract/exit-codes.ts';
import { apply, plan, type Change, type HarnessPlan, type Plan } from '../harnesses/setup/setup.ts';
import { dataFolder } from '../paths.ts';
import { confirm } from './confirm.ts';
import { Failure, print } from './output.ts';

interface Options {
  dryRun?: boolean;
  remove?: boolean;
  yes?: boolean;
  json?: boolean;
}

const sentence = ({ text, file }: Change): string => `${text} ${file}`;

function describeHarness(harness: HarnessPlan, { remove }: Options): string {
  const { name, installed, changes, problems, holds } = harness;
  const lines = [
    ...changes.map(sentence),
    ...problems.map(({ file, reason }) => `Leave ${file} alone: ${reason}`),
    ...holds.map(({ file, text }) => `Note: ${text} (${file})`),
  ];
  let state = '';
  if (changes.length + problems.length === 0) {
    if (!installed) state = ' not found';
    else state = remove ? ' not connected' : ' already connected';
  }
  return [`${name}:${state}`, ...lines].join('\n  ');
}

function describe({ command, harnesses }: Plan, options: Options): string {
  const lines = harnesses.map((harness) => describeHarness(harness, options));
  return [...lines, ...(command ? [sentence(command)] : [])].join('\n');
}

function describeOutcome({ harnesses }: Plan, { remove }: Options): string {
  const done = harnesses.filter(({ changes, problems }) => changes.length > 0 && problems.length === 0);
  const names = new Intl.ListFormat('en').format(done.map(({ name }) => name));
  const steps = harnesses.flatMap(({ next }) => (next ? `  ${next}` : []));
  const heading = names ? `${remove ? 'Disconnected' : 'Connected'} ${names}.` : 'Did what could be done.';
  return steps.length > 0 ? [`${heading} Next:`, ...steps].join('\n') : 'Finished.';
}

/** Prints the result. A file that was left alone makes the command fail, though the rest was done. */
function finish(options: Options, result: Plan, applied: boolean, text: string): void {
  print(options, { applied, ...result }, text);
  for (const { file, reason } of result.harnesses.flatMap(({ problems }) => problems)) {
    process.stderr.write(`belfry: ${file} was left alone: ${reason}. Mend that, and run this again.\n`);
    process.exitCode = EXIT.failed;
  }
}

export async function setup(options: Options): Promise<void> {
  const home = dataFolder();
  const { remove, dryRun, yes, json } = options;
  const planned = await plan(home, { remove });
  if (!remove && !planned.harnesses.some(({ installed }) => installed)) {
    const names = new Intl.ListFormat('en', { type: 'disjunction' }).format(
      planned.harnesses.map(({ name }) => name),
    );
    throw new Failure(
      'NO_HARNESS',
      `Found no ${names}. Install one, as with "${planned.harnesses[0]?.install_command}", or add its folder to PATH. "belfry demo" needs none.`,
    );
  }

  const shown = `${describe(planned, options)}\n\n`;
  if (dryRun) return finish(options, planned, false, `${shown}This was a dry run: nothing was changed.`);
  if (!planned.command && planned.harnesses.every(({ changes }) => changes.length === 0)) {
    // Applying no changes still brings the record of connected harnesses up to date.
    return finish(options, await apply(home, { remove }), true, `${shown}There is nothing to change.`);
  }

  if (!json) process.stdout.write(shown);
  else if (!yes) process.stderr.write(shown);
  if (!yes) await confirm('Make these changes?', 'make these changes');

  const done = await apply(home, { remove });
  finish(options, done, true, describeOutcome(done, options));
}
