import type { ReactNode } from 'react';
import { Link, type LinkProps } from 'react-router';

/** A row that opens something. */
export function RowLink({ className = 'items-center gap-3', ...props }: LinkProps): ReactNode {
  return (
    <Link
      data-row
      {...props}
      className={`flex px-4 py-2.5 hover:bg-hover focus-visible:rounded-lg ${className}`}
    />
  );
}
