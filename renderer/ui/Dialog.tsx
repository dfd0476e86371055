import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { IconButton } from './Button.tsx';
import { isComposing } from './keystrokes.ts';

export const DialogTitle = Primitive.Title;

interface DialogProps {
  title: string;
  description: string;
  wide?: boolean | 'widest';
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. On a phone it is a sheet at the foot of the screen. */
export function Dialog({ title, description, wide = false, onClose, children }: DialogProps): ReactNode {
  return (
    <DialogFrame
      className={`grid grid-cols-1 gap-4 p-4 sm:p-5 ${wide === 'widest' ? 'max-w-5xl' : wide ? 'max-w-2xl' : 'max-w-lg'}`}
      onClose={onClose}
    >
      <div className="pr-8 wrap-anywhere">
        <DialogTitle className="text-base font-semibold">{title}</DialogTitle>
        <Primitive.Description className="mt-0.5 text-muted">{description}</Primitive.Description>
      </div>
      {children}
      <IconButton
        icon={X}
        label="Close"
        className="absolute top-4 right-4 pointer-coarse:top-1.5 pointer-coarse:right-1.5"
        onClick={onClose}
      />
    </DialogFrame>
  );
}

interface DialogFrameProps {
  className: string;
  onClose: () => void;
  /** Called when it is gone, and focus is back where it was. */
  onClosed?: () => void;
  children: ReactNode;
}

export function DialogFrame({ className, onClose, onClosed, children }: DialogFrameProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="visible-screen z-20 overflow-y-auto bg-scrim max-sm:flex max-sm:flex-col max-sm:pt-8 sm:px-3 sm:py-[12vh]">
          <Primitive.Content
            data-drop-zone
            className={`floating relative mx-auto rounded-xl max-sm:mt-auto max-sm:w-full max-sm:max-w-none max-sm:shrink-0 max-sm:rounded-b-none max-sm:border-x-0 max-sm:border-b-[length:env(safe-area-inset-bottom)] max-sm:border-b-raised ${className}`}
            onEscapeKeyDown={(event) => closesSomethingInside(event) && event.preventDefault()}
            onCloseAutoFocus={() => {
              // Unless the screen that came next has put focus somewhere.
              if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
              onClosed?.();
            }}
          >
            {children}
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** An input method's candidates, or a text box's completions. */
function closesSomethingInside(escape: KeyboardEvent): boolean {
  const { target } = escape;
  return isComposing(escape) || (target instanceof Element && target.matches('textarea[aria-controls]'));
}
