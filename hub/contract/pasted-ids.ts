/** The last id of a kind in some text, such as a pasted link, in whatever case. */
export function idIn(text: string, prefixes: string): string | undefined {
  const [, prefix, ulid] =
    [...text.matchAll(new RegExp(`\\b(${prefixes})_([0-9a-z]{26})\\b`, 'gi'))].at(-1) ?? [];
  return prefix && `${prefix.toLowerCase()}_${ulid?.toUpperCase()}`;
}
