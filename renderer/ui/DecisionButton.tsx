import type { ComponentProps, ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Kbd } from './Kbd.tsx';

type DecisionButtonProps = ComponentProps<typeof Button> & { shortcut: string };

/** A button that one key presses while its card has focus. */
export function DecisionButton({ shortcut, children, ...props }: DecisionButtonProps): ReactNode {
  return (
    <Button aria-keyshortcuts={shortcut} {...props}>
      {children}
      <span className="hidden group-focus/card:contents [&>kbd]:border-current/30 [&>kbd]:text-current">
        <Kbd>{shortcut.toUpperCase()}</Kbd>
      </span>
    </Button>
  );
}
