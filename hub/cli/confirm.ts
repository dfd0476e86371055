import { text } from 'node:stream/consumers';
import { createInterface } from 'node:readline/promises';
import { EXIT } from '../contract/exit-codes.ts';
import { Failure } from './output.ts';

/** Throws unless the person says yes. `act` completes "Add --yes to". */
export async function confirm(question: string, act: string): Promise<void> {
  if (!process.stdin.isTTY)
    throw new Failure(
      'NOT_CONFIRMED',
      `Nothing was changed, as there is no terminal to ask in. Add --yes to ${act}.`,
      EXIT.usage,
    );
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject the question, and mean no.
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Failure('NOT_CONFIRMED', 'Nothing was changed.');
}

/** Never from an argument, which other accounts can see, and never shown as it is typed. */
export async function readSecret(what: string): Promise<string> {
  if (!process.stdin.isTTY) return (await text(process.stdin)).trim();
  process.stderr.write(`${what} (it is not shown): `);
  const terminal = createInterface({ input: process.stdin, terminal: true });
  const answer = await terminal.question('').catch(() => undefined);
  terminal.close();
  process.stderr.write('\n');
  if (answer === undefined) throw new Failure('NOT_CONFIRMED', 'Nothing was changed.');
  return answer;
}
