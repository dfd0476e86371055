import { useEffect, useState, type ReactNode } from 'react';
import { SECOND } from '../../hub/contract/limits.ts';
import { inFull, timeLeft } from './Time.logic.ts';

/** The milliseconds until `at`, kept up to date. Null stands for never. */
export function useTimeLeft(at: string | null): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), SECOND);
    return () => clearInterval(timer);
  }, []);
  return at ? Date.parse(at) - now : Infinity;
}

export function Countdown({ to }: { to: string | null }): ReactNode {
  const left = useTimeLeft(to);
  if (!to) return <span>Never expires</span>;
  return (
    <time dateTime={to} title={inFull(new Date(to))} className="whitespace-nowrap tabular-nums">
      {left > 0 ? `Expires in ${timeLeft(left)}` : 'Expired'}
    </time>
  );
}
