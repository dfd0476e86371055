import type { StartRecord } from './starts.ts';

/** The project's setting that starts each kind by itself. */
export const START_RULES = { work: 'auto_start', review: 'auto_review' } as const;

export function isUnderWay({ status }: Pick<StartRecord, 'status'>): boolean {
  return status === 'preparing' || status === 'launching';
}

export function startFailedId(startId: number): string {
  return `start_failed ${startId}`;
}
