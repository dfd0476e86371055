import { ChevronDown } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface SelectProps<Value> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange: (value: Value) => void;
}

/** Give it an `aria-label`, or use `SelectField`. */
export function Select<Value extends string | number>({
  options,
  onChange,
  className = 'h-7 max-w-48',
  ...props
}: SelectProps<Value>): ReactNode {
  return (
    <span className="relative inline-flex min-w-0 items-center font-normal">
      <select
        className={`field w-full cursor-pointer appearance-none truncate pr-7 pl-2.5 ${className}`}
        onChange={({ target }) => {
          const chosen = options[target.selectedIndex];
          if (chosen) onChange(chosen[0]);
        }}
        {...props}
      >
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute right-2 size-3.5 text-muted" />
    </span>
  );
}

export function SelectField<Value extends string | number>({
  label,
  ...props
}: SelectProps<Value> & { label: string }): ReactNode {
  return (
    <label className="grid min-w-0 flex-1 basis-32 gap-1.5 font-medium">
      {label}
      <Select className="h-9" {...props} />
    </label>
  );
}
