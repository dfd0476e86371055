import type { ComponentProps, ReactNode } from 'react';
import { SEND_KEYS, strokeOf } from './keystrokes.ts';

type FieldProps<Tag extends 'input' | 'textarea'> = Omit<ComponentProps<Tag>, 'onChange'> & {
  label: string;
  onChange?: (text: string) => void;
};

export function TextField({ label, onChange, ...props }: FieldProps<'input'>): ReactNode {
  return (
    <label className="grid gap-1.5 font-medium">
      {label}
      <input
        autoComplete="off"
        className="field h-9 min-w-0 px-3 text-base font-normal"
        onChange={({ target }) => onChange?.(target.value)}
        {...props}
      />
    </label>
  );
}

export function TextArea({ label, onChange, className = '', ...props }: FieldProps<'textarea'>): ReactNode {
  return (
    <label className="grid gap-1.5 font-medium">
      {label}
      <textarea
        rows={4}
        className={`field min-w-0 px-3 py-2 text-base font-normal ${className}`}
        onChange={({ target }) => onChange?.(target.value)}
        onKeyDown={(event) =>
          strokeOf(event.nativeEvent) === SEND_KEYS && event.currentTarget.form?.requestSubmit()
        }
        {...props}
      />
    </label>
  );
}
