import { expect, test } from 'vitest';
import { findMentions } from './mentions.ts';

const family = 'ag_Zm9vYmFyYmF6cXV4MTIz_-';

test.for([
  [`Ask ${family}, or (@${family}).`, [{}, {}]],
  [`\`${family}\``, [{}]],
  [`@[family=${family},job=reviewer]`, [{ job: 'reviewer' }]],
  [`@[ job = a=b , family = ${family} , machine=* ]`, [{ job: 'a=b' }]],
  [`@[{"family": "${family}", "job": "a, [b] \\"c\\""}]`, [{ job: 'a, [b] "c"' }]],
  [`@[ {\r\n  "job": "7",\r\n  "family": "${family}"\r\n} ]`, [{ job: '7' }]],
  [`@[{"family": "${family}", "job": 7}]`, [{}]],
  [`@[family=${family},team=a]`, [{}]],
  [`@[family=${family},__proto__=a]`, [{}]],
  [`@[note] @[family=${family},job=a]`, [{ job: 'a' }]],
  [`fl${family} ag_short @[job=reviewer] @[family=*] @[] @[{}]`, []],
])('%j', ([text, workers]) => {
  const selectors = findMentions(text).map((mention) => mention.selector);
  expect(selectors).toEqual(workers.map((worker) => ({ family, ...worker })));
});

test('a mention says where it stands', () => {
  const text = `Hi @${family} and @[family=${family}]!`;
  const spans = findMentions(text).map(({ start, end }) => text.slice(start, end));
  expect(spans).toEqual([`@${family}`, `@[family=${family}]`]);
});

// At this size, a scan that went over the rest of the text from each opening would take many minutes.
test.for(['@[{"\\"', '@[{"', '@[ '])('a long run of %s is scanned once', (piece) => {
  expect(findMentions(piece.repeat(400_000))).toEqual([]);
});
