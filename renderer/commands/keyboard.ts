import { SECOND } from '../../hub/contract/limits.ts';
import { isComposing, strokeOf } from '../ui/keystrokes.ts';
import { isOffered, runCommand } from './offers.ts';
import { aimPageKey } from './page-keys.ts';
import { commandIds, commands } from './table.ts';

const SEQUENCE_GAP = 2 * SECOND;

/** Runs commands by their keys, until the function that it returns is called. */
export function listenForKeys(): () => void {
  let previous = { stroke: '', at: 0 };

  function onKeyDown(event: KeyboardEvent): void {
    // The Esc that closes an input method's candidates would also empty a search box.
    if (event.key === 'Escape' && isComposing(event)) event.preventDefault();
    if (!isShortcut(event)) return;
    aimPageKey(event);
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
  if (!event.key || event.defaultPrevented) return false;
  if (document.querySelector('[role=dialog], [role=menu]')) return false;
  const typing =
    event.target instanceof Element && event.target.matches('input:not([type=checkbox]), textarea, select');
  return !typing || event.ctrlKey || event.metaKey;
}
