import { useEffect, useEffectEvent } from 'react';

/** Binds single keys, by `KeyboardEvent.key`, while the component is on screen. */
export function useShortcuts(actions: Record<string, (() => void) | undefined>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    const action = actions[event.key];
    if (!action || !isShortcut(event)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

/** Whether the key belongs to an input method. Safari reports the last one by this key code alone. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isComposing(event))
    return false;
  return !(event.target instanceof Element && event.target.closest('input, textarea, select, [role=dialog]'));
}
