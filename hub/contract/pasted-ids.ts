const ULID_LENGTH = 26;

/** The last id of a kind in some text, such as a pasted link, in whatever case. */
export function idIn(text: string, prefixes: string): string | undefined {
  const kinds = prefixes.split('|');
  return text
    .match(/\b[a-z]+_[0-9a-z]{26}\b/gi)
    ?.map((id) => id.slice(0, -ULID_LENGTH).toLowerCase() + id.slice(-ULID_LENGTH).toUpperCase())
    .findLast((id) => kinds.includes(id.slice(0, -ULID_LENGTH - 1)));
}
