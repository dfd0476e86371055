/** Splits a text so that the parts at odd positions are words of the query. */
export function splitAtMatches(text: string, query: string): string[] {
  const wanted = query.replace(/(?<!\S)(?:-"[^"]*"?|-\S+|or(?!\S))/gi, ' ').match(/[\p{L}\p{N}\p{M}]+/gu);
  if (!wanted) return [text];
  // Scripts that put no space between words match anywhere.
  const letter = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}]`;
  return text.split(new RegExp(`(?<!${letter})(${wanted.join('|')})(?!${letter})`, 'iu'));
}

/** The choices of a filter: none, then each label that is known. */
export function labelOptions(any: string, labels: (string | null | undefined)[]): [string, string][] {
  const known = [...new Set(labels)].filter((label): label is string => Boolean(label)).toSorted();
  return [['', any], ...known.map((label): [string, string] => [label, label])];
}
