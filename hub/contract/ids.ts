import { encodeTime, ulid } from 'ulid';
import { DAY } from './limits.ts';

export type IdPrefix =
  | 'ch'
  | 'th'
  | 'msg'
  | 'inv'
  | 'att'
  | 'key'
  | 'dev'
  | 'pair'
  | 'al'
  | 'act'
  | 'wh'
  | 'con'
  | 'gr'
  | 'tk'
  | 'pr'
  | 'ex';

export function newId(prefix: IdPrefix): string {
  // Left to itself, the library asks the system for each character's randomness separately.
  const random = crypto.getRandomValues(new Uint8Array(16)).values();
  return `${prefix}_${ulid(undefined, () => (random.next().value as number) / 256)}`;
}

/** A client may make its ids from a hash, and the time in such an id is noise. One that is far from `time` gets that instead. */
export function withRealTime(id: string, time: number): string {
  const at = id.indexOf('_') + 1;
  const written = id.slice(at, at + 10);
  const isNear = written >= encodeTime(Math.max(time - 30 * DAY, 0)) && written <= encodeTime(time + DAY);
  return isNear ? id : id.slice(0, at) + encodeTime(time) + id.slice(at + 10);
}
