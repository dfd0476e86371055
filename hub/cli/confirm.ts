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
