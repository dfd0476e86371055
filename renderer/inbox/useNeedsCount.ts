import { useNeeds } from '../data/queries.ts';
import { decisionsOf } from './Inbox.logic.ts';

export function useNeedsCount(): number {
  return decisionsOf(useNeeds().data?.needs ?? []).length;
}
