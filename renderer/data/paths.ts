import { desktopViews } from '../../hub/contract/desktop.ts';
import { lastingHost } from '../../hub/contract/app-origin.ts';

export type SpaceTab = 'board' | 'home' | 'resources' | 'repository' | 'connections' | 'policies';
export type ChannelTab = SpaceTab | 'agents' | 'members' | 'invitations' | 'history';

/** The app's addresses, below /app. */
export const paths = {
  inbox: desktopViews.inbox,
  agents: desktopViews.agents,
  agent: (agent: string): string => `/agents/${agent}`,
  tokens: (project?: string): string =>
    `/agents/tokens${project ? `?${new URLSearchParams({ project })}` : ''}`,
  alert: desktopViews.alert,
  alertSettings: `${desktopViews.settings}#alerts`,
  tasks: '/tasks',
  join: '/join',
  settings: desktopViews.settings,
  search: '/search',
  searchFor: (q: string): string => `/search?${new URLSearchParams({ q })}`,
  channel: (channel: string, tab?: ChannelTab): string => `/channels/${channel}${tab ? `/${tab}` : ''}`,
  space: (slug: string): string => `/s/${slug}`,
  task: (slug: string, task: number | string): string => `/s/${slug}/t/${task}`,
  resource: (slug: string, resource: string): string => `/s/${slug}/resources/${resource}`,
  file: (slug: string, path: string): string =>
    `/s/${slug}/files/${path.split('/').map(encodeURIComponent).join('/')}`,
  room: (slug: string, channel: string): string => `/s/${slug}/messages?${new URLSearchParams({ channel })}`,
  activation: (activation: string): string => `/activate/${activation}`,
  /** `at` is an item's `channel_seq`. Without it, the thread opens at what is unread. */
  thread: (channel: string, thread: string, at?: number | 'end'): string =>
    desktopViews.thread(channel, thread) + (at === undefined ? '' : `?at=${at}`),
};

export const BASE_PATH = '/app';

/** The hub's address, for anything that is shown or copied. The page's own origin lasts only until the hub restarts. */
export function hubOrigin(): string {
  return `${location.protocol}//${lastingHost(location.host)}`;
}
