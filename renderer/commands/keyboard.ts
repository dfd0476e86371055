import { SECOND } from '../../hub/contract/limits.ts';
import { isOffered, runCommand } from './offers.ts';
import { commandIds, commands } from './table.ts';

const SEQUENCE_GAP = 2 * SECOND;

/** The key as the table of commands spells it. Shift is in the character, wherever the layout puts that. */
export function strokeOf({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  return `${ctrlKey || metaKey ? 'Mod+' : ''}${altKey ? 'Alt+' : ''}${key.length === 1 ? key.toLowerCase() : key}`;
}

/** Whether the key belongs to an input method. Safari reports the last one by this key code alone. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Runs commands by their keys, until the function that it returns is called. */
export function listenForKeys(): () => void {
  let previous = { stroke: '', at: 0 };

  function onKeyDown(event: KeyboardEvent): void {
    if (!isShortcut(event)) return;
    const stroke = strokeOf(event);
    const sequence = event.timeStamp - previous.at < SEQUENCE_GAP ? `${previous.stroke} ${stroke}` : stroke;
    const keys = commandIds.some((id) => commands[id].keys === sequence) ? sequence : stroke;
    previous = { stroke, at: event.timeStamp };

    const command = commandIds.find((id) => commands[id].keys === keys && isOffered(id));
    if (!command) return;
    event.preventDefault();
    runCommand(command);
  }

  addEventListener('keydown', onKeyDown);
  return () => removeEventListener('keydown', onKeyDown);
}

function isShortcut(event: KeyboardEvent): boolean {
  // A browser's autofill sends a keydown that has no key.
  if (!event.key || event.defaultPrevented || isComposing(event)) return false;
  if (document.querySelector('[role=dialog], [role=menu]')) return false;
  const typing = event.target instanceof Element && event.target.matches('input, textarea, select');
  return !typing || event.ctrlKey || event.metaKey;
}
