import { ulid } from 'ulid';

export type IdPrefix =
  | 'ch'
  | 'th'
  | 'msg'
  | 'inv'
  | 'att'
  | 'key'
  | 'act'
  | 'wh'
  | 'con'
  | 'gr'
  | 'tk'
  | 'ex';

export function newId(prefix: IdPrefix): string {
  return `${prefix}_${ulid()}`;
}
