import { useOverview } from '../data/queries.ts';
import { useDirectory } from '../members/directory.ts';
import { arrangeInbox } from './Inbox.logic.ts';

export function useNeedsCount(): number {
  const { profiles } = useDirectory();
  const { data } = useOverview();
  return data ? arrangeInbox(data, profiles).needs : 0;
}
