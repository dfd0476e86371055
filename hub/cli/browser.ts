import { lastingHost } from '../contract/app-origin.ts';
import { causeOf } from '../contract/reasons.ts';

/** The link is printed as well, so nothing is lost where there is no browser. */
export async function showInBrowser(url: string): Promise<void> {
  const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY && !WSL_DISTRO_NAME) return;
  if (process.platform === 'darwin') {
    const { host, pathname, hash } = new URL(url);
    console.error(
      `If Safari cannot find that name, use another browser, or http://${lastingHost(host)}${pathname}${hash}`,
    );
  }
  const { default: openInBrowser } = await import('open');
  await openInBrowser(url).catch((error: Error) => console.error(`No browser opened (${causeOf(error)}).`));
}
