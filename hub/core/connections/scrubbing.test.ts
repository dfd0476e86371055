import { expect, test } from 'vitest';
import { scrub } from './scrubbing.ts';
const SECRET = 'sk-test/Zq8+Lm3"vX0_pR7&tY2wB5nK9dF4hJ6';
const each = (write) => Array.from(SECRET, (character) => write(character.charCodeAt(0))).join('');

test.for([
  SECRET,
  JSON.stringify(SECRET),
  encodeURIComponent(SECRET),
  btoa(SECRET),
  btoa(`a:${SECRET}`),
  btoa(`ab:${SECRET}!`),
  Buffer.from(`${SECRET}?`).toString('base64url'),
  Buffer.from(SECRET).toString('hex'),
])('%s is cut out', (echo) => {
  expect(scrub(`before ${echo} after`, SECRET)).toEqual({
    text: expect.stringMatching(/^before .{0,6}\[secret removed\].{0,6} after$/),
    redactions: 1,
  });
});

test.for([
  SECRET.toLowerCase(),
  SECRET.slice(0, -5),
  SECRET.replace('&', '&amp;').replace('"', '&quot;'),
  SECRET.replace('&', '\\u0026'),
  SECRET.split('').join('\n'),
  btoa(SECRET).replace(/.{10}/g, '$&\\r\\n'),
  encodeURIComponent(encodeURIComponent(SECRET)),
  each((code) => `%${code.toString(16)}`),
  each((code) => `&#${code};`),
])('an answer with %j is withheld', (echo) => {
  expect(scrub(`before ${echo} after`, SECRET).text).toBeNull();
});

test('an answer with no secret, or only its masked ends, is left as it is', () => {
  const text = '{"error":"The key sk-test/Zq***hJ6 is 100% wrong\\n"}';
  expect(scrub(text, SECRET)).toEqual({ text, redactions: 0 });
});

test('24 of its letters in a row are found wherever they stand, and 23 are not', () => {
  const letters = SECRET.replace(/\W|_/g, '');
  for (let before = 0; before < 30; before++) {
    const echo = (length) => scrub(`${'o'.repeat(before)}${letters.slice(3, 3 + length)}`, SECRET).text;
    expect([echo(24), echo(23)]).toEqual([null, expect.any(String)]);
  }
});
