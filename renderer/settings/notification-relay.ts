// A browser's permission to notify is for one origin, and the app has a new one with each run of the hub. So a hidden frame
// of the origin that has the permission shows the notifications. That origin may have served another program's page since,
// so it is told only that there is an alert, and not what about.

import { HANDOVER_PATH, isAppHost } from '../../hub/contract/app-origin.ts';
import { parseJson } from '../../hub/contract/json.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import { hiddenFrame } from '../ui/hidden-frame.ts';

export const NOTIFICATIONS_FRAGMENT = '#notifications';

const HOST_KEY = 'belfry.notifications-host';
const RELAYED_TEXT = 'Something needs you. Click to see it.';
const LOAD_TIMEOUT = 20 * SECOND;

const EVENTS = ['show', 'error', 'click'] as const;
type Listener = (event: (typeof EVENTS)[number]) => void;

/** Shows a notification, and returns how to close it. */
type Show = (tag: string, text: string, listener: Listener) => () => void;

export const showHere: Show = (tag, body, listener) => {
  const notification = new Notification('Belfry', { body, tag });
  for (const event of EVENTS) notification.addEventListener(event, () => listener(event));
  notification.addEventListener('click', () => {
    parent.focus();
    notification.close();
  });
  return () => notification.close();
};

/** The earlier host of the app that has the permission, if the hub serves it. */
export function permittedHost(): string | undefined {
  const host = String(parseJson(localStorage.getItem(HOST_KEY) ?? ''));
  return isAppHost(host) && host !== location.host && host.endsWith(`:${location.port}`) ? host : undefined;
}

export function notePermittedHost(): void {
  if (window.Notification?.permission === 'granted')
    localStorage.setItem(HOST_KEY, JSON.stringify(location.host));
}

/** Resolves to nothing, and forgets the permitted host, if its frame may not notify. */
export async function openRelay(signal: AbortSignal): Promise<Show | undefined> {
  const origin = `http://${permittedHost()}`;
  const frame = hiddenFrame(origin + HANDOVER_PATH + NOTIFICATIONS_FRAGMENT);
  signal.addEventListener('abort', () => frame.remove());
  document.body.append(frame);

  const permission = await new Promise((resolve) => {
    addEventListener('message', ({ source, data }) => source === frame.contentWindow && resolve(data), {
      signal,
    });
    signal.addEventListener('abort', resolve);
    setTimeout(resolve, LOAD_TIMEOUT);
  });
  if (signal.aborted) return undefined;
  if (permission !== 'granted') {
    localStorage.removeItem(HOST_KEY);
    return undefined;
  }

  return (tag, _, listener) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', ({ data }: MessageEvent<Parameters<Listener>[0]>) => listener(data));
    port1.start();
    frame.contentWindow?.postMessage(tag, origin, [port2]);
    return () => port1.postMessage('close');
  };
}

/** In the frame. Each notification has a channel, which carries its events one way and its closing the other. */
export function relayNotifications(): void {
  addEventListener('message', ({ source, data, ports: [port] }) => {
    if (source !== parent || !port) return;
    const close = showHere(String(data), RELAYED_TEXT, (event) => port.postMessage(event));
    port.addEventListener('message', close);
    port.start();
  });
  parent.postMessage(Notification.permission, '*');
}
