import { expect, test } from 'vitest';
import { countNeeds } from '../../hub/contract/companion/news.ts';
import { cardsOf, isDismissable, nextShown } from './Inbox.logic.ts';

const mail = (id, channel_seq, more = {}) => ({
  kind: 'mail',
  author: 'ann',
  asks: false,
  id,
  channel_seq,
  since: '2027-01-01T00:00:00Z',
  thread: 'th',
  question: null,
  waiting: [],
  ...more,
});
const card = (id, kind = 'mail') => ({ id, kind });
const ids = (decisions) => decisions.map(({ id }) => id);

test('each question is a card in the hub’s order, and one author’s news in a thread is one', () => {
  const listed = [
    mail('late', 9),
    { kind: 'review', id: 'review', waiting: [] },
    mail('asked', 5, { asks: true, question: { open: true } }),
    mail('early', 2),
  ];
  const { needs, news } = cardsOf(listed);
  expect(ids(needs)).toEqual(['review', 'asked']);
  expect(news).toMatchObject([{ messages: [{ id: 'early' }, { id: 'late' }], latest: { id: 'late' } }]);
  expect(countNeeds(listed)).toBe(needs.length);
  expect(ids(needs.filter(isDismissable))).toEqual(['asked']);
});

test.each([
  ['present', null, 1],
  ['closed', null, 0],
  ['closed', { open: true }, 1],
  ['gone', { open: true }, 0],
])(
  'from a conversation that is %s, a request with the question %j counts %i',
  (author_state, question, count) => {
    expect(countNeeds([mail('id', 1, { author_state, asks: true, question })])).toBe(count);
  },
);

test('cards keep their places while the person is at them, and follow the hub otherwise', () => {
  const [shown, listed] = [
    [card('a'), card('b')],
    [card('new'), card('b'), card('a')],
  ];
  const hasDraft = () => false;
  expect(ids(nextShown(shown, listed, { holdStill: true, hasDraft }))).toEqual(['a', 'b', 'new']);
  expect(ids(nextShown(shown, listed, { holdStill: false, hasDraft }))).toEqual(['new', 'b', 'a']);
});

test('a question that was dealt with elsewhere stays only if something was typed into it', () => {
  const shown = [card('typed'), card('blank'), card('other', 'review')];
  const next = nextShown(shown, [], { holdStill: false, hasDraft: ({ id }) => id !== 'blank' });
  expect(next).toEqual([{ ...card('typed'), gone: true }]);
});
