import { invalid } from '../contract/errors.ts';

const DEEPEST = 32;
const utf8 = new TextDecoder('utf-8', { fatal: true });

export function toText(bytes: Buffer): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw invalid('The request body', 'is not UTF-8');
  }
}

/** No body at all is an empty object. */
export function parseBody(bytes: Buffer): Record<string, unknown> {
  const text = toText(bytes);
  if (isTooDeep(text)) throw invalid('The request body', `may be nested at most ${DEEPEST} levels deep`);
  let value: unknown;
  try {
    value = JSON.parse(text || '{}');
  } catch (error) {
    // oxlint-disable-next-line typescript/no-deprecated -- Only the place is taken from it.
    const place = /at position \d+/.exec((error as Error).message)?.[0];
    throw invalid('The request body', place ? `is not JSON, ${place}` : 'is not JSON');
  }
  if (typeof value !== 'object' || !value || Array.isArray(value)) {
    throw invalid('The request body', 'must be a JSON object');
  }
  return value as Record<string, unknown>;
}

/** Parsing takes far more memory for a level than its one byte. */
function isTooDeep(json: string): boolean {
  let depth = 0;
  for (let at = 0; at < json.length && depth <= DEEPEST; at++) {
    const character = json[at];
    if (character === '[' || character === '{') depth++;
    else if (character === ']' || character === '}') depth--;
    else if (character === '"') at = endOfString(json, at);
  }
  return depth > DEEPEST;
}

function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end !== -1; end = json.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (json[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return json.length;
}
