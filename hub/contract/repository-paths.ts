import { invalid } from './errors.ts';

/** A pin that starts with this names a file of main. */
export const FILE_PIN = 'repo:';

/** A path in a repository as git has it, from however it was typed. The top is the empty string. */
export function repositoryPath(typed: string): string {
  const parts = typed
    .trim()
    .split('/')
    .filter((part) => part !== '' && part !== '.');
  if (parts.includes('..') || /\p{Cc}/u.test(parts.join('')))
    throw invalid('path', 'must lie inside the repository, with no control characters');
  return parts.join('/');
}

/** The folder of a project in which its agents' checkouts go. */
export const CHECKOUTS = 'belfry-checkouts';
