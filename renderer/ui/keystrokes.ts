/** The key as the table of commands spells it. Shift is in the character, wherever the layout puts that. */
export function strokeOf(event: KeyboardEvent): string {
  // An input method's key is no key of ours.
  if (isComposing(event)) return 'Composing';
  const { key, ctrlKey, metaKey, altKey } = event;
  return `${ctrlKey || metaKey ? 'Mod+' : ''}${altKey ? 'Alt+' : ''}${key.length === 1 ? key.toLowerCase() : key}`;
}

/** Whether the key belongs to an input method. Safari reports the last one by this key code alone. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Sends what is in a text box. */
export const SEND_KEYS = 'Mod+Enter';
