import { createReadStream } from 'node:fs';
import ms from 'ms';
import { invalid } from '../contract/errors.ts';
import { MAX_BODY_BYTES, SECOND } from '../contract/limits.ts';

/** A bare number is seconds. */
export function toSeconds(option: string, text: string): number {
  const time = /^\s*[\d.]+\s*$/.test(text) ? `${text.trim()}s` : text.trim();
  const seconds = time ? ms(time as ms.StringValue) / SECOND : NaN;
  if (seconds >= 0) return seconds;
  throw invalid(option, 'must be a length of time, such as 90, 30s, 5m or 2h');
}

/** The body of a message: from its argument, a file or stdin. */
export async function readBody(argument: string | undefined, file: string | undefined): Promise<string> {
  if (argument !== undefined && /^--?[a-z][\w-]*(=\S*)?$/i.test(argument))
    throw invalid(argument, 'is not an option of this command');
  if (argument !== undefined && file !== undefined)
    throw invalid('--file', 'cannot be given with a body. To send a file along, use --attach');
  if (argument !== undefined && argument !== '-') return argument;
  if (argument === undefined && file === undefined && process.stdin.isTTY) {
    throw invalid('body', 'give it as an argument, with --file, or on stdin');
  }

  const source = file === undefined || file === '-' ? 'stdin' : file;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of source === 'stdin' ? process.stdin : createReadStream(source)) {
      chunks.push(chunk as Buffer);
      if ((size += (chunk as Buffer).length) > MAX_BODY_BYTES) break;
    }
    if (size <= MAX_BODY_BYTES)
      return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    throw invalid(
      source,
      error instanceof TypeError ? 'is not UTF-8 text. Send it with --attach' : (error as Error).message,
    );
  }
  throw invalid(
    source,
    `has more than the ${MAX_BODY_BYTES} bytes that a body may have. Send it with --attach`,
  );
}
