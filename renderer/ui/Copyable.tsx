import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './Button.tsx';
import { notifyFailure } from './Notices.tsx';

/** Text to paste into a terminal or an agent's window. */
export function Copyable({ text, label }: { text: string; label?: string }): ReactNode {
  return (
    <div role="group" aria-label={label} className="grid gap-1.5 text-left">
      {label && <p className="text-xs font-medium text-muted">{label}</p>}
      <div className="flex items-center gap-3 rounded-lg border bg-sunken py-1.5 pr-1.5 pl-3">
        <code className="flex-1 font-mono text-xs leading-5 wrap-anywhere select-all">{text}</code>
        <CopyButton text={text} />
      </div>
    </div>
  );
}

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactNode {
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(text), onError: notifyFailure });
  return (
    <IconButton
      icon={copy.isSuccess ? Check : Copy}
      label={copy.isSuccess ? 'Copied' : label}
      onClick={() => copy.mutate()}
      onBlur={copy.reset}
    />
  );
}
