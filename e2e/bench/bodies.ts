import { createHash, hash } from 'node:crypto';

const BODY_BYTES = 500;
const VOCABULARY = 10_000;

/** Made-up words of 2 to 9 letters. */
export const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => {
  const bytes = hash('sha256', `${rank}`, 'buffer').subarray(0, 2 + (rank % 8));
  return String.fromCharCode(...bytes.map((byte) => 97 + (byte % 26)));
});

/**
 * The body of the nth message, the same on every server and in every run. As in prose, a word's
 * frequency falls with its rank, which is what gives a search index its real work.
 */
export function bodyOf(n: number): string {
  const random = createHash('shake256', { outputLength: BODY_BYTES }).update(`${n}`).digest();
  let text = `${n}`;
  for (let at = 0; text.length < BODY_BYTES - 1; at += 2) {
    text += ` ${WORDS[Math.floor(VOCABULARY ** (random.readUInt16BE(at) / 2 ** 16)) - 1]}`;
  }
  return `${text.slice(0, BODY_BYTES - 1)}.`;
}
