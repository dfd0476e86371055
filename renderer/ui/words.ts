/** Made at first use, since the first one takes as long as drawing several rows. */
let list: Intl.ListFormat | undefined;

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

export function inProse(items: string[]): string {
  return (list ??= new Intl.ListFormat('en')).format(items);
}

/** Those of a text box that hold anything. */
export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
