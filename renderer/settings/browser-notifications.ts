import { followAlerts, type ShowNotification } from '../../hub/client/alerts.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import { hub } from '../data/session.ts';
import { createStore } from '../ui/store.ts';
import { notePermittedHost, openRelay, permittedHost, showHere } from './notification-relay.ts';

const WANTED_KEY = 'belfry.notifications';

/**
 * `unasked`: the person has not chosen. `lapsed`: they chose notifications, and the browser has to be asked again, since
 * its permission is for an earlier origin of the app, and it lets no frame of that origin notify.
 */
export type NotificationState = 'on' | 'off' | 'unasked' | 'lapsed' | 'blocked' | 'unsupported';

function currentState(): NotificationState {
  if (!('Notification' in window)) return 'unsupported';
  const wanted = localStorage.getItem(WANTED_KEY);
  if (Notification.permission === 'denied') return 'blocked';
  if (wanted === 'false') return 'off';
  if (Notification.permission === 'granted' || permittedHost()) return 'on';
  return wanted ? 'lapsed' : 'unasked';
}

export const notificationState = createStore<NotificationState>(currentState());

/** A browser asks only in answer to a click. */
export async function wantNotifications(wanted: boolean): Promise<void> {
  localStorage.setItem(WANTED_KEY, JSON.stringify(wanted));
  if (wanted) await Notification.requestPermission();
  updateState();
}

/** The choice may change in another tab, or in the browser's own settings. */
export function watchNotificationState(signal: AbortSignal): void {
  for (const type of ['focus', 'storage']) addEventListener(type, updateState, { signal });
  updateState();
}

function updateState(): void {
  notePermittedHost();
  notificationState.set(currentState());
}

/** Only one tab follows the alerts, so each is shown once, and background tabs hold one connection between them. */
export function showAlerts(open: (view: string) => void, signal: AbortSignal): void {
  async function follow(): Promise<void> {
    const display = Notification.permission === 'granted' ? showHere : await openRelay(signal);
    if (!display) return updateState();
    const show: ShowNotification = ({ id, text }, view, report) =>
      display(id, text, (event) => (event === 'click' ? open(view) : report(event === 'show')));
    while (!signal.aborted)
      await followAlerts(hub(), 'browser', show, signal).catch(
        () => new Promise((resolve) => setTimeout(resolve, SECOND)),
      );
  }
  navigator.locks.request('belfry.alerts', { signal }, follow).catch(() => {});
}
