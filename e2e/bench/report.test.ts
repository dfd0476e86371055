import { expect, test } from 'vitest';
import type { Measurement } from './measure.ts';
import { isMissed, tables } from './report.ts';

const cells = (...rows: Measurement[]) =>
  tables(rows).map((table) =>
    table
      .split('\n')
      .toSpliced(1, 1)
      .map((line) => line.slice(1, -1).replaceAll(/ +/g, ' ').trim()),
  );

test('Belfry is judged against each peer that ran, or against a figure', () => {
  const posts = {
    what: 'Posts',
    unit: 'a second',
    samples: { Belfry: [1, 5000, 9000], ntfy: [2000] },
    targets: [
      { against: 'ntfy', atLeast: 3 },
      { against: 'absent', atLeast: 5 },
    ],
  };
  const allow = {
    what: 'Allow',
    samples: { Belfry: [150], 'a key': [60] },
    targets: [{ against: 'a key', atMost: 1, plus: 100 }, { atMost: 150 }],
  };
  expect(cells(posts, allow)).toEqual([
    [
      'What is measured | Belfry | Compared with | Target | Result',
      'Posts | 5,000 a second | ntfy: 2,000 a second | ≥ 3× ntfy; ≥ 5× absent | 2.50×, **missed**; not measured',
      'Allow | 150 ms | a key: 60 ms | ≤ a key + 100 ms; ≤ 150 ms | met; met',
    ],
  ]);
  expect([posts, allow].map(isMissed)).toEqual([true, false]);
});

test('a slow first call misses the target, unless it is a single sample', () => {
  const row = { samples: { small: [2], large: [2] }, targets: [{ against: 'small', atMost: 1.5 }] };
  expect(
    cells(
      { ...row, what: 'List', first: { small: [4, 4], large: [8, 8] } },
      { ...row, what: 'Read', first: { small: [4], large: [8] } },
    ),
  ).toEqual([
    [
      'What is measured | small | large | First call, small | First call, large | Target | Result',
      'List | 2 ms | 2 ms | 4 ms | 8 ms | ≤ 1.5× | 1.00×, first call 2.00×, **missed**',
      'Read | 2 ms | 2 ms | 4 ms | 8 ms | ≤ 1.5× | 1.00×, met',
    ],
  ]);
});
