import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { IconButton } from './Button.tsx';

interface DialogProps {
  title: string;
  description: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 overflow-y-auto bg-scrim px-3 py-[12vh]">
          <Primitive.Content
            className="relative mx-auto grid max-w-lg grid-cols-1 gap-4 rounded-xl border bg-raised p-5 shadow-float outline-none"
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          >
            <div className="pr-8 wrap-anywhere">
              <Primitive.Title className="text-base font-semibold">{title}</Primitive.Title>
              <Primitive.Description className="mt-0.5 text-muted">{description}</Primitive.Description>
            </div>
            {children}
            <IconButton icon={X} label="Close" className="absolute top-4 right-4" onClick={onClose} />
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
