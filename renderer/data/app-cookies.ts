// Cookies that all of the app's origins share. They are sent to every port of localhost, so they hold no secret.

import { APP_DOMAIN } from '../../hub/contract/app-origin.ts';
import { DAY, SECOND } from '../../hub/contract/limits.ts';

const SECONDS = (400 * DAY) / SECOND;

export function readAppCookie(name: string): string | null {
  return new URLSearchParams(document.cookie.replaceAll('; ', '&')).get(name);
}

export function writeAppCookie(name: string, value: string): void {
  document.cookie = `${name}=${value}; Domain=${APP_DOMAIN}; Path=/app; Max-Age=${SECONDS}; SameSite=Lax`;
}
