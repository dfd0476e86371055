import { DAY, HOUR, MINUTE, SECOND } from './limits.ts';

const UNITS = { d: DAY, h: HOUR, min: MINUTE, s: SECOND };

/** Such as "40 s", "5 min" or "3 h": the largest unit that says it closely enough. */
export function inWords(milliseconds: number): string {
  const fits = ([, size]: [string, number]): boolean => milliseconds >= 1.99 * size || milliseconds === size;
  const [unit, size] = Object.entries(UNITS).find(fits) ?? ['s', SECOND];
  return `${Math.round(milliseconds / size)} ${unit}`;
}
