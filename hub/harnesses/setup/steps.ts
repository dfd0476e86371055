import { ExplainedError } from '../../contract/reasons.ts';
import type { Surveyed } from './inspect.ts';
import { readRecord, writeRecord } from './record.ts';
import type { Registration } from './registrations.ts';
import { checkWritable, userHome, writeText } from './settings/file.ts';
import { withoutShim } from '../../programs.ts';

export type Action = 'add' | 'update' | 'remove';

const PROGRAM_TIMEOUT = 30_000;

/** What a registration needs, if anything. The edit is tried in memory, and throws if it can't be made. */
export function actionFor(registration: Registration, removing: boolean): Action | undefined {
  const settings = registration.file.open();
  const state = registration.state(settings);
  if (state === (removing ? 'missing' : 'present')) return undefined;
  checkWritable(registration.file.path);
  registration[removing ? 'remove' : 'add'](settings);
  if (removing) return 'remove';
  return state === 'missing' ? 'add' : 'update';
}

/** Reads, edits and writes with no pause between, to leave a harness no time for a change of its own. */
function edit(home: string, { file, add, remove }: Registration, action: Action): void {
  const record = readRecord(home);
  const settings = file.open((record.empties[file.path] ??= {}));
  (action === 'remove' ? remove : add)(settings);
  writeText(file.path, settings.text, file.blank);
  writeRecord(home, record);
}

export async function carryOut(
  home: string,
  { program, env, harness }: Surveyed,
  registration: Registration,
  action: Action,
): Promise<void> {
  const args = action === 'update' ? undefined : registration.commands?.[action];
  if (!program || !args) return edit(home, registration, action);

  const { execa } = await import('execa');
  const line = withoutShim(program, args, env);
  const { all, shortMessage } = await execa(line.command, line.args, {
    env,
    extendEnv: false,
    cwd: userHome(env),
    stdin: 'ignore',
    all: true,
    timeout: PROGRAM_TIMEOUT,
    reject: false,
  });
  // The file says whether it worked, whatever the exit code.
  if (!actionFor(registration, action === 'remove')) return;
  // A harness whose program is broken must still be able to be disconnected.
  if (action === 'remove') return edit(home, registration, action);
  const said = all?.trim() || shortMessage || 'it gave no reason';
  throw new ExplainedError(`"${harness.program} ${args.slice(0, 2).join(' ')}" did not change it (${said})`);
}
