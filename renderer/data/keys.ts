import type { QueryKey } from '@tanstack/react-query';
import type { Change } from '../../hub/contract/companion/reading.ts';

/** The names under which fetched data is cached. A key also stands for every key that it begins. */
export const keys = {
  everything: [],
  hub: ['hub'],
  me: ['me'],
  profiles: ['profiles'],
  overview: ['overview'],
  channels: ['channels'],
  threadLists: ['threads'],
  attachments: ['attachment'],
  threadList: (channel: string): QueryKey => ['threads', channel],
  thread: (thread: string): QueryKey => ['thread', thread],
  attachment: (attachment: string): QueryKey => ['attachment', attachment],
};

/** What a change may have made stale. */
export function staleAfter({ type, channel_id, thread }: Change): QueryKey[] {
  if (type === 'member_registered') return [keys.profiles];
  // The human sees what their agents see, so adopting one can change any screen.
  if (type === 'member_changed') return [keys.everything];
  if (type.startsWith('attachment_')) return [keys.attachments];

  const lists = [keys.overview, keys.channels, channel_id ? keys.threadList(channel_id) : keys.threadLists];
  return thread && type !== 'thread_marked' ? [keys.thread(thread), ...lists] : lists;
}
