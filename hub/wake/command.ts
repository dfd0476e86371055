import { existsSync } from 'node:fs';
import type { Wake } from '../core/seats/notices.ts';
import { runSender, type Outcome } from './programs.ts';

/** The human's own command. Nothing that an agent wrote goes into it, or into its environment. */
export function runWakeCommand(home: string, { seat, handle, notice }: Wake): Promise<Outcome> {
  return runSender('its wake command', [seat.wake_command ?? ''], {
    shell: true,
    cwd: existsSync(seat.folder) ? seat.folder : home,
    env: { BELFRY_HOME: home, BELFRY_SEAT: handle, BELFRY_NOTICE: notice.text },
  });
}
