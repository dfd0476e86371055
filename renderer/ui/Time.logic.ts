import { DAY, HOUR, MINUTE, SECOND } from '../../hub/contract/limits.ts';

/** Made at first use, since each takes as long as drawing several rows. */
function dateFormat(options: Intl.DateTimeFormatOptions): (then: Date) => string {
  let made: Intl.DateTimeFormat | undefined;
  return (then) => (made ??= new Intl.DateTimeFormat(undefined, options)).format(then);
}

const clock = dateFormat({ timeStyle: 'short' });
const day = dateFormat({ month: 'short', day: 'numeric' });
const date = dateFormat({ dateStyle: 'medium' });
const full = dateFormat({ dateStyle: 'full', timeStyle: 'medium' });

export function age(then: Date, now: Date): string {
  const elapsed = now.getTime() - then.getTime();
  if (elapsed < MINUTE) return 'now';
  if (elapsed < HOUR) return `${Math.floor(elapsed / MINUTE)} min`;
  if (elapsed < DAY) return `${Math.floor(elapsed / HOUR)} h`;
  return elapsed < 7 * DAY ? `${Math.floor(elapsed / DAY)} d` : dayOf(then, now);
}

export function ago(then: Date, now: Date): string {
  const elapsed = now.getTime() - then.getTime();
  if (elapsed < MINUTE) return 'just now';
  return elapsed < 7 * DAY ? `${age(then, now)} ago` : `on ${dayOf(then, now)}`;
}

/** To the second within the last hour, when someone may be watching it. */
export function timeLeft(milliseconds: number): string {
  if (milliseconds >= 2 * DAY) return `${Math.round(milliseconds / DAY)} days`;
  if (milliseconds >= HOUR) return `${Math.round(milliseconds / HOUR)} h`;
  const seconds = Math.floor(milliseconds / SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** The time of day, after the date unless that is today. */
export function moment(then: Date, now: Date): string {
  const today = then.toDateString() === now.toDateString();
  return today ? clock(then) : `${dayOf(then, now)}, ${clock(then)}`;
}

export function inFull(then: Date): string {
  return full(then);
}

function dayOf(then: Date, now: Date): string {
  return (then.getFullYear() === now.getFullYear() ? day : date)(then);
}
