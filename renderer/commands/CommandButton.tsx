import type { ComponentProps, ReactNode } from 'react';
import { Button, IconButton } from '../ui/Button.tsx';
import { Keys } from './Keys.tsx';
import { runCommand } from './offers.ts';
import { commands, type CommandId } from './table.ts';

export function CommandButton({
  command,
  ...props
}: { command: CommandId } & ComponentProps<typeof Button>): ReactNode {
  return (
    <Button onClick={() => runCommand(command)} {...props}>
      {commands[command].title}
      {props.tone !== 'primary' && <Keys command={command} />}
    </Button>
  );
}

export function CommandIcon({ command }: { command: CommandId }): ReactNode {
  const { icon, title } = commands[command];
  return icon && <IconButton icon={icon} label={title} onClick={() => runCommand(command)} />;
}
