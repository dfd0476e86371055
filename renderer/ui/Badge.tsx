import type { ReactNode } from 'react';

export type BadgeTone = keyof typeof TONES;

const TONES = {
  neutral: 'border text-muted',
  accent: 'bg-accent-wash text-accent',
  caution: 'bg-caution-wash text-caution',
  solid: 'bg-accent text-on-accent',
};

export function Badge({ tone = 'neutral', children }: { tone?: BadgeTone; children: ReactNode }): ReactNode {
  return (
    <span
      className={`inline-flex h-4.5 min-w-4.5 shrink-0 items-center justify-center rounded-full px-1.5 text-[0.6875rem] font-medium whitespace-nowrap tabular-nums ${TONES[tone]}`}
    >
      {children}
    </span>
  );
}
