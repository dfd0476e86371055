import { ChevronDown, Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useRef, type ComponentProps, type ReactNode } from 'react';
import { Button, IconButton } from '../ui/Button.tsx';
import { Keys } from './Keys.tsx';
import { isOffered, runCommand } from './offers.ts';
import { isPermitted } from './on-device.ts';
import { commands, type CommandId } from './table.ts';

export function CommandButton({
  command,
  ...props
}: { command: CommandId } & ComponentProps<typeof Button>): ReactNode {
  if (!isPermitted(command)) return null;
  return (
    <Button onClick={() => runCommand(command)} {...props}>
      {commands[command].title}
      {props.tone !== 'primary' && <Keys command={command} />}
    </Button>
  );
}

export function CommandIcon({ command }: { command: CommandId }): ReactNode {
  const { icon, title } = commands[command];
  return (
    icon &&
    isPermitted(command) && <IconButton icon={icon} label={title} onClick={() => runCommand(command)} />
  );
}

interface CommandMenuProps {
  label: string;
  /** In place of three dots. */
  showsLabel?: boolean;
  /** Commands that go somewhere. They come first, above a line. */
  places?: CommandId[];
  items: CommandId[];
}

/** Lists those of its commands that are on offer when it opens. */
export function CommandMenu({ label, showsLabel, places = [], items }: CommandMenuProps): ReactNode {
  const trigger = useRef<HTMLButtonElement>(null);
  const chosen = useRef<CommandId>(null);

  // The command runs once focus is back, so a dialog that it opens knows where to return to.
  function afterClosing(event: Event): void {
    if (!chosen.current) return;
    event.preventDefault();
    trigger.current?.focus();
    runCommand(chosen.current);
    chosen.current = null;
  }

  if (!items.some(isPermitted)) return null;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {showsLabel ? (
          <Button ref={trigger} tone="quiet" className="gap-1! px-2!">
            {label} <ChevronDown className="size-3.5" />
          </Button>
        ) : (
          <IconButton ref={trigger} icon={Ellipsis} label={label} />
        )}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={showsLabel ? 'start' : 'end'}
          collisionPadding={8}
          sideOffset={4}
          className="floating max-h-(--radix-dropdown-menu-content-available-height) w-60 overflow-y-auto p-1"
          onCloseAutoFocus={afterClosing}
        >
          <Items items={places} onChoose={(id) => (chosen.current = id)} />
          <DropdownMenu.Separator className="-mx-1 my-1 border-t first:hidden last:hidden" />
          <Items items={items} onChoose={(id) => (chosen.current = id)} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Items({ items, onChoose }: { items: CommandId[]; onChoose: (id: CommandId) => void }): ReactNode {
  return items.filter(isOffered).map((id) => (
    <DropdownMenu.Item key={id} className="option" onSelect={() => onChoose(id)}>
      <CommandLabel command={id} />
    </DropdownMenu.Item>
  ));
}

export function CommandLabel({ command }: { command: CommandId }): ReactNode {
  const { icon: Icon, title } = commands[command];
  return (
    <>
      {Icon && <Icon />}
      <span className="flex-1">{title}</span>
      <Keys command={command} />
    </>
  );
}
