import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import ms from 'ms';
import { refuse } from '../agent/files.ts';
import { invalid } from '../contract/errors.ts';
import { MAX_BODY_BYTES, SECOND } from '../contract/limits.ts';
import { readPast } from '../streams.ts';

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

  return readText(file ?? '-', MAX_BODY_BYTES, 'a body');
}

/** From a file, or from stdin for "-". */
export async function readText(file: string, limit: number, what: string): Promise<string> {
  const [source, stream] = file === '-' ? ['stdin', process.stdin] : [file, createReadStream(file)];
  const bytes = await readPast(limit, stream).catch(refuse(source));
  if (bytes.length > limit)
    throw invalid(
      source,
      `has more than the ${limit} bytes that ${what} may have. Send it in a post, with --attach`,
    );
  if (!isUtf8(bytes))
    throw invalid(source, 'is not UTF-8 text. Save it as UTF-8, or send it in a post, with --attach');
  return new TextDecoder().decode(bytes);
}
