import { appendFileSync, copyFileSync, statSync, truncateSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { MIB, MINUTE } from './contract/limits.ts';

const MOST_BYTES = MIB;
const SECRETS = /\b(sk_commons|whsec|poll|run|seat|hi|b[tsle])_[\w+/=-]{20,}/g;

/** An error's name, words and place, and never its other fields, which can hold a request or a reply. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return `Something of the type ${typeof error} was thrown.`;
  // The parser of JSON quotes what it was given.
  // oxlint-disable-next-line typescript/no-deprecated -- The log is where a library's text belongs.
  const words = error instanceof SyntaxError ? '' : `: ${error.message}`;
  const frames = error.stack?.split('\n').filter((line) => /^ {4}at /.test(line)) ?? [];
  return [`${(error as NodeJS.ErrnoException).code ?? error.name}${words}`, ...frames]
    .join('\n')
    .replace(SECRETS, '[secret]');
}

/** Not through `process.stderr`, which throws at a full disk, and writes nothing more once there is room again. */
function writeToStderr(text: string): void {
  try {
    writeSync(2, `${text}\n`);
  } catch {
    // The line is lost, and the hub goes on.
  }
}

/**
 * Writes faults to stderr, which for a hub in the background is appended to `hub.log`. That file is moved to
 * `hub.log.1` by copying, since others hold it open.
 */
export function createLog(
  home: string,
  write: (text: string) => void = writeToStderr,
): (error: unknown) => void {
  const file = join(home, 'hub.log');
  let last = { text: '', at: 0 };

  function rotate(): void {
    try {
      if (statSync(file).size < MOST_BYTES) return;
      copyFileSync(file, `${file}.1`);
      truncateSync(file);
    } catch {
      // There is no such file in the foreground, and a full disk must not make reporting a fault another.
    }
  }

  rotate();
  return (error) => {
    const text = describe(error);
    if (text === last.text && Date.now() - last.at < MINUTE) return;
    last = { text, at: Date.now() };
    rotate();
    write(`${new Date().toISOString()} ${text}`);
  };
}

/** For a process beside the hub, whose stderr is not that file. */
export function createFileLog(home: string): (error: unknown) => void {
  return createLog(home, (text) => {
    try {
      appendFileSync(join(home, 'hub.log'), `${text}\n`, { mode: 0o600 });
    } catch {
      // There is no data folder yet, or its disk is full.
    }
  });
}
