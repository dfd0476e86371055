import type { ComponentProps, ReactNode } from 'react';
import { strokeOf } from '../commands/keyboard.ts';
import { commands } from '../commands/table.ts';

export function TextArea({
  label,
  className = '',
  ...props
}: ComponentProps<'textarea'> & { label: string }): ReactNode {
  return (
    <label className="grid gap-1.5 font-medium">
      {label}
      <textarea
        rows={4}
        className={`field min-w-0 px-3 py-2 text-base font-normal ${className}`}
        onKeyDown={(event) =>
          strokeOf(event.nativeEvent) === commands.send.keys && event.currentTarget.form?.requestSubmit()
        }
        {...props}
      />
    </label>
  );
}
