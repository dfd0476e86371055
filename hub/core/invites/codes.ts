import { randomInt } from 'node:crypto';

/** Without the characters that are easy to misread. Ten of them hold 58 bits. */
const SHORT_ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789';

function randomText(alphabet: string, length: number): string {
  return Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join('');
}

export function newShortCode(): string {
  return randomText(SHORT_ALPHABET, 10);
}

export function newDigitCode(): string {
  return randomText('0123456789', 12);
}

export function isDigitCode(code: string): boolean {
  return /^\d{12}$/.test(code);
}

export function spellDigits(code: string): string {
  return code.replace(/(\d{3})(?=\d)/g, '$1-');
}

/** The code in what someone pasted or typed: a whole link, its last part, or digits however they are grouped. */
export function readCode(input: string): string {
  const text = input.normalize('NFKC').trim();
  const code = /\/i\/([\w-]+)/.exec(text)?.[1] ?? text;
  const digits = code.replace(/[\s.\p{Pd}]/gu, '');
  return isDigitCode(digits) ? digits : code;
}
