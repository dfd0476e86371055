import { expect, test } from 'vitest';
import { placesOf } from '../ui/found.tsx';
import { foundIn, labelOptions, pathOf, plainExcerpt } from './Search.logic.ts';

test('the words that a result found are marked again where a word starts with them', () => {
  const found = foundIn({
    title: 'Art',
    title_marks: [[0, 3]],
    excerpt: 'v1.2 (x)',
    excerpt_marks: [
      [1, 4],
      [5, 8],
    ],
  });
  const text = 'An artist starts clipArt v1.2 (x), not 102';
  expect(placesOf(found, text).map((place) => text.slice(...place))).toEqual(['art', 'Art', '1.2', '(x)']);
});

test('an excerpt drops markup, unless that is what was found', () => {
  const { text, marks } = plainExcerpt({
    excerpt: '**Call** `f(**kw)`',
    excerpt_marks: [
      [2, 6],
      [12, 16],
    ],
  });
  expect([text, ...marks.map((mark) => text.slice(...mark))]).toEqual(['Call f(**kw)', 'Call', '**kw']);
});

test.each([
  ['thread', '/channels/ch/threads/th'],
  ['message', '/channels/ch/threads/th?at=7'],
  ['task', '/s/shop/t/3'],
  ['resource', '/s/shop/resources/res'],
])('a %s opens at %s', (type, path) => {
  expect(
    pathOf({ type, channel_id: 'ch', thread: 'th', channel_seq: 7, space: 'shop', task: 3, resource: 'res' }),
  ).toBe(path);
});

test('a filter offers each known label once, in order', () => {
  expect(
    labelOptions(
      'model',
      ['b', null, 'a', '', 'b', undefined].map((model) => ({ model })),
    ),
  ).toEqual([
    ['', 'Any model'],
    ['a', 'a'],
    ['b', 'b'],
  ]);
});
