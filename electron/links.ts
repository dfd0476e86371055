import { desktopViews } from '../hub/contract/desktop.ts';

export const SCHEME = 'belfry';

const ID = '[0-9A-Z]{26}';
const VIEW = new RegExp(`^/(agents|settings|channels/ch_${ID}(/threads/th_${ID})?)$`);

/**
 * The view that a `belfry://` link among these words asks for. Any web page can send one, so it can
 * only show things.
 */
export function viewOfLink(words: string[]): string | undefined {
  const url = words.map((word) => URL.parse(word)).find((each) => each?.protocol === `${SCHEME}:`);
  if (!url) return undefined;
  const path = `/${url.host.toLowerCase()}${url.pathname}`.replace(/\/+$/, '');
  if (path === '/join') return desktopViews.join((url.searchParams.get('link') ?? '').slice(0, 2000));
  return VIEW.test(path) ? path : desktopViews.inbox;
}
