import type { ComponentProps, ReactNode } from 'react';

export function TextField({ label, ...props }: ComponentProps<'input'> & { label: string }): ReactNode {
  return (
    <label className="grid gap-1.5 font-medium">
      {label}
      <input autoComplete="off" className="field h-9 min-w-0 px-3 text-base font-normal" {...props} />
    </label>
  );
}
