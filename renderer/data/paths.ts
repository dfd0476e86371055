/** The app's addresses, below /app. */
export const paths = {
  inbox: '/',
  agents: '/agents',
  channel: (channel: string): string => `/channels/${channel}`,
  thread: (channel: string, thread: string): string => `/channels/${channel}/threads/${thread}`,
};
