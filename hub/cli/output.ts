import { NoHub, Unreachable } from '../client/transport.ts';
import { ApiError } from '../contract/errors.ts';
import { EXIT } from '../contract/exit-codes.ts';
import { ExplainedError, knownCauseOf, reasonOf } from '../contract/reasons.ts';
import { createFileLog } from '../log.ts';
import { dataFolder } from '../paths.ts';

export interface Format {
  json?: boolean;
}

/** A command's own refusal. */
export class Failure extends ExplainedError {
  override readonly name = 'Failure';
  readonly code: string;
  readonly exitCode: number;

  constructor(code: string, message: string, exitCode: number = EXIT.failed) {
    super(message);
    this.code = code;
    this.exitCode = exitCode;
  }
}

export function print({ json }: Format, value: unknown, text: string): void {
  process.stdout.write(`${json ? JSON.stringify(value) : text}\n`);
}

/** Says what went wrong, and sets the exit code. */
export function fail({ json }: Format, error: unknown): void {
  const { code, message, exitCode } = toFailure(error);
  const body = error instanceof ApiError ? error.body : { code, message };
  if (json) print({ json }, { error: body }, '');
  process.stderr.write(`belfry: ${message}\n`);
  process.exitCode = exitCode;
}

function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const message = reasonOf(error, (fault) => createFileLog(dataFolder())(fault));
  if (error instanceof NoHub || error instanceof Unreachable)
    return new Failure('NO_HUB', message, EXIT.noHub);
  if (!(error instanceof ApiError))
    return new Failure(
      'FAILED',
      knownCauseOf(error) ? message : `${message} hub.log, in ${dataFolder()}, has the details.`,
    );
  return new Failure(error.code, message, error.code === 'INVALID_REQUEST' ? EXIT.usage : EXIT.failed);
}
