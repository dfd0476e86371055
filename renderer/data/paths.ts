export type ChannelTab = 'members' | 'invitations' | 'history';

/** The app's addresses, below /app. */
export const paths = {
  inbox: '/',
  agents: '/agents',
  agent: (agent: string): string => `/agents/${agent}`,
  join: '/join',
  settings: '/settings',
  search: '/search',
  searchFor: (q: string): string => `/search?${new URLSearchParams({ q })}`,
  channel: (channel: string, tab?: ChannelTab): string => `/channels/${channel}${tab ? `/${tab}` : ''}`,
  /** `at` is an item's `channel_seq`. Without it, the thread opens at what is unread. */
  thread: (channel: string, thread: string, at?: number | 'end'): string =>
    `/channels/${channel}/threads/${thread}${at === undefined ? '' : `?at=${at}`}`,
};

export const BASE_PATH = '/app';
