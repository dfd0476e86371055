import { SECOND } from '../contract/limits.ts';
import { sessionOf } from '../core/mail/deliveries.ts';
import type { Wake } from '../core/seats/notices.ts';
import { locateProgram } from '../setup/programs.ts';
import { runSender, type Outcome } from './programs.ts';

/** Queues the notice for the seat's thread. Success means that Codex has stored it, and no more. */
export async function wakeCodex({ seat, notice }: Wake): Promise<Outcome> {
  const codex = await locateProgram('codex');
  if (!codex) return 'the hub cannot find the codex command';
  const command = [codex.file, 'queue', '--thread', sessionOf(seat) ?? '', '--message', notice.text];
  const env = { PATH: codex.path, CODEX_HOME: seat.codex_home ?? undefined };
  return runSender('codex queue', command, { env, timeout: 60 * SECOND });
}
