import type { ComponentProps, ReactNode } from 'react';

export function TextField({ label, ...props }: ComponentProps<'input'> & { label: string }): ReactNode {
  return (
    <label className="grid gap-1.5 font-medium">
      {label}
      <input
        autoComplete="off"
        className="h-9 rounded-lg border border-line-strong bg-raised px-3 text-base font-normal outline-none focus:border-accent focus:ring-2 focus:ring-accent/15"
        {...props}
      />
    </label>
  );
}
