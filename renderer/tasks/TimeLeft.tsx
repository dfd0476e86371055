import type { ReactNode } from 'react';
import { inWords } from '../../hub/contract/durations.ts';
import { MINUTE } from '../../hub/contract/limits.ts';
import { useTimeLeft } from '../ui/Countdown.tsx';
import { inFull } from '../ui/Time.logic.ts';

/** Of a lease or an offer. */
export function TimeLeft({ until }: { until: string }): ReactNode {
  const left = useTimeLeft(until);
  return (
    <time
      dateTime={until}
      title={inFull(new Date(until))}
      className={`whitespace-nowrap tabular-nums ${left < 15 * MINUTE ? 'text-caution' : ''}`}
    >
      {inWords(Math.max(0, left))} left
    </time>
  );
}
