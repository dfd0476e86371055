// A browser installs the app at one origin, and lets only a page of that origin set its badge. After the hub restarts, the
// app's window moves on to the new run's origin. It then keeps a hidden frame of the first, which is told only the number.

import { HANDOVER_PATH, isAppHost } from '../../hub/contract/app-origin.ts';
import { hiddenFrame } from '../ui/hidden-frame.ts';

export const BADGE_FRAGMENT = '#badge';

let frame: HTMLIFrameElement | undefined;
let badge = 0;

/** A window's name outlasts its moves. The first origin that an installed app's window leaves is the installed one. */
export function noteInstalledOrigin(): void {
  if (isAppHost(location.host) && matchMedia('(display-mode: standalone)').matches)
    window.name ||= location.host;
}

/** Shows a number on the installed app's icon. Zero shows none. */
export function showBadge(count: number): void {
  badge = count;
  if (!isAppHost(window.name) || window.name === location.host) return setOwnBadge(count);
  const origin = `http://${window.name}`;
  const tell = (): void => frame?.contentWindow?.postMessage(badge, origin);
  if (frame) return tell();
  frame = hiddenFrame(origin + HANDOVER_PATH + BADGE_FRAGMENT);
  frame.addEventListener('load', tell);
  document.body.append(frame);
}

/** In the frame. */
export function relayBadge(): void {
  addEventListener('message', ({ source, data }) => source === parent && setOwnBadge(Number(data)));
}

function setOwnBadge(count: number): void {
  // Some browsers have no badges, and iOS refuses them to an app that may not notify.
  if ('setAppBadge' in navigator) navigator.setAppBadge(count).catch(() => {});
}
