import { Switch as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';

export function Switch(props: Primitive.SwitchProps): ReactNode {
  return (
    <Primitive.Root
      className="h-4.5 w-8 shrink-0 cursor-pointer rounded-full bg-muted/50 p-0.5 transition-colors disabled:cursor-default disabled:opacity-50 data-[state=checked]:bg-accent"
      {...props}
    >
      <Primitive.Thumb className="block size-3.5 rounded-full bg-page shadow-card transition-transform data-[state=checked]:translate-x-3.5" />
    </Primitive.Root>
  );
}

export function SwitchField({
  label,
  hint,
  ...props
}: Primitive.SwitchProps & { label: string; hint: string }): ReactNode {
  return (
    <label className="flex items-center justify-between gap-4">
      <span>
        <span className="block font-medium">{label}</span>
        <span className="text-muted">{hint}</span>
      </span>
      <Switch {...props} />
    </label>
  );
}
