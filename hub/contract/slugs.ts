/** The slug of the Space that all of the Owner's local agents share. */
export const LOBBY = 'lobby';

/** Lower-case letters, digits and dashes; empty if the text has none. It leaves room for a suffix. */
export function slugOf(text: string, length = 40): string {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join('-').slice(0, length).replace(/-$/, '');
}
