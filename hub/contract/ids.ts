import { ulid } from 'ulid';

export type IdPrefix = 'ch' | 'th' | 'msg' | 'inv' | 'att' | 'key' | 'act' | 'wh';

export function newId(prefix: IdPrefix): string {
  return `${prefix}_${ulid()}`;
}
