import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLasting } from './useLasting.ts';

interface StillWaitingProps {
  isPending: boolean;
  className?: string;
  children?: string;
}

/** Says that an action is under way, once it has taken longer than one should. */
export function StillWaiting({
  isPending,
  className = '',
  children = 'Waiting for the hub…',
}: StillWaitingProps): ReactNode {
  if (!useLasting(isPending)) return null;
  return (
    <p role="status" className={`flex items-center gap-1.5 text-xs text-caution ${className}`}>
      <LoaderCircle className="size-3.5 motion-safe:animate-spin" />
      {children}
    </p>
  );
}
