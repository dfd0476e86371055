import { HANDOVER_PATH } from '../../hub/contract/app-origin.ts';
import { handOver } from '../data/handover.ts';
import { BADGE_FRAGMENT, relayBadge } from '../data/installed.ts';
import { storeNextToken } from '../data/restarts.ts';
import { codeInUrl } from '../data/session.ts';
import { NOTIFICATIONS_FRAGMENT, relayNotifications } from '../settings/notification-relay.ts';

/** Whether the app holds this page in a frame, to act on the origin of another run. The hub lets no other page do so. */
export function isHiddenFrame(): boolean {
  return location.pathname === HANDOVER_PATH && parent !== window;
}

export function serveFrame(): void {
  const code = codeInUrl();
  if (code) storeNextToken(code);
  else if (location.hash === BADGE_FRAGMENT) relayBadge();
  else if (location.hash === NOTIFICATIONS_FRAGMENT) relayNotifications();
  else handOver();
}
