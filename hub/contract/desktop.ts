/** What the desktop shell adds to the app's page, as `window.belfryDesktop`. A browser has none. */
export interface DesktopBridge {
  /**
   * Calls `listener` with each address, below /app, that the shell wants shown: from a notification, a
   * menu or a `belfry://` link. The latest one that came while nobody listened is passed on at once.
   * Returns the function that stops it.
   */
  onNavigate: (listener: (path: string) => void) => () => void;
  getStartAtLogin: () => Promise<boolean>;
  /** Resolves to what the system now says, which may have refused. */
  setStartAtLogin: (on: boolean) => Promise<boolean>;
  /** A one-time code for `startSession`. Rejects while the hub is away. */
  newSignInCode: () => Promise<string>;
  /** Asks the person for a folder, in the system's own dialog. Null if they cancel. */
  chooseFolder: () => Promise<string | null>;
  /** Puts `belfry` on the user's PATH. */
  installCommand: () => Promise<CommandInstall>;
}

export interface CommandInstall {
  installed: boolean;
  /** What was done or why it was not, and anything left for the person to do. */
  text: string;
}

/** The addresses, below /app, that the shell asks for by itself. */
export const desktopViews = {
  inbox: '/',
  agents: '/agents',
  settings: '/settings',
  alert: (alert: string): string => `/alerts/${alert}`,
  thread: (channel: string, thread: string): string => `/channels/${channel}/threads/${thread}`,
  /** Shows where an invitation leads, and joins only on confirmation: any web page can send one. */
  join: (link: string): string => `/join#${new URLSearchParams({ link }).toString()}`,
};

declare global {
  interface Window {
    belfryDesktop?: DesktopBridge;
  }
}
