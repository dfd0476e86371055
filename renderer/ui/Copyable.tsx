import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './Button.tsx';

/** Text to paste into a terminal or an agent's window. */
export function Copyable({ text }: { text: string }): ReactNode {
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(text) });
  return (
    <div className="flex items-center gap-3 rounded-lg border bg-sunken py-1.5 pr-1.5 pl-3 text-left">
      <code className="flex-1 font-mono text-xs leading-5 wrap-anywhere select-all">{text}</code>
      <IconButton
        icon={copy.isSuccess ? Check : Copy}
        label={copy.isSuccess ? 'Copied' : 'Copy'}
        onClick={() => copy.mutate()}
        onBlur={copy.reset}
      />
    </div>
  );
}
