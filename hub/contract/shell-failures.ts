/** Why the desktop shell sent the person to a browser. A link carries only the code, so no page can choose the words. */
const REASONS = {
  crashed: 'the desktop app crashed',
  no_window: 'the desktop window could not be made',
  page_crashed: 'the desktop window kept crashing',
  page_not_loaded: 'the desktop window did not load',
};

export type ShellFailure = keyof typeof REASONS;

/** Its name in a sign-in link's fragment. */
export const FAILURE_PARAMETER = 'shell';

/** The last line that the shell writes to its crash guard when it quits. */
export const GUARD_DISMISSED = 'quit';

export function isShellFailure(code: string): code is ShellFailure {
  return Object.hasOwn(REASONS, code);
}

export function describeShellFailure(failure: ShellFailure): string {
  return `Opened in your browser: ${REASONS[failure]}.`;
}

/** A sign-in link that also says why it was opened. `view` is an address below /app. */
export function linkAfterFailure(signInLink: string, failure: ShellFailure, view = ''): string {
  const { origin, pathname, hash } = new URL(signInLink);
  const [path, ...fragment] = view.split('#');
  return [`${origin}${pathname}${path}${hash}`, `${FAILURE_PARAMETER}=${failure}`, ...fragment].join('&');
}

/** For the hub's log, from which `belfry doctor --report` takes the code. */
export function shellError(failure: ShellFailure, detail: string): Error {
  return Object.assign(new Error(detail), { code: `SHELL_${failure.toUpperCase()}` });
}
