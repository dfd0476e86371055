import type { Command } from 'commander';
import { ApiError } from '../contract/errors.ts';
import { complaintsOf, fieldInWords, namesOf } from '../contract/refusals.ts';

/** The fields that are set by an option of another name. */
const OPTIONS: Record<string, string> = {
  port: '--public-port',
  address: '--public-address',
  cadence_seconds: '--every',
  time_limit_minutes: '--time-limit',
  wakes_per_hour: '--budget',
  wake_command: '--command',
  quiet_hours: '--quiet',
  ntfy_token: '--token',
  depends_on: '--after',
  paths: '--path',
};

/** Throws a refusal again, with the command's options in place of the request's fields. */
export function inOwnersWords(command: Command): (error: unknown) => never {
  function nameOf(field: string): string {
    if (command.args.includes(field)) return field;
    const flags = namesOf(field).flatMap((name) => [OPTIONS[name] ?? '', `--${name.replaceAll('_', '-')}`]);
    return flags.find((flag) => command.options.some(({ long }) => long === flag)) ?? fieldInWords(field);
  }
  return (error) => {
    if (!(error instanceof ApiError)) throw error;
    const message = complaintsOf(error)
      .map(({ fields, problem }) =>
        fields.length > 0 ? `${fields.map(nameOf).join(', ')}: ${problem}` : problem,
      )
      .join('; ');
    const { code, message: _, ...details } = error.body;
    throw new ApiError(code, message, details);
  };
}
