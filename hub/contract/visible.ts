/** Control characters could drive a terminal, and direction overrides could disguise what is said. */
export function visible(text: string): string {
  const hidden = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
  return text.replace(hidden, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
