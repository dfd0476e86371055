// Each guide is followed as a reader would, with the commands that its own code blocks hold.

import { expect, test } from 'vitest';
import { DAILY_WORK } from './daily-work.ts';
import { OTHER_COMPUTERS } from './other-computers.ts';
import { PAGES } from './pages.ts';
import { YOUR_DATA } from './your-data.ts';

const WALKS = { ...DAILY_WORK, ...OTHER_COMPUTERS, ...YOUR_DATA };

test('every guide is followed', () => {
  expect(Object.keys(WALKS)).toEqual(
    expect.arrayContaining(PAGES.filter((page) => page.includes('/guides/'))),
  );
});

test.for(Object.entries(WALKS))('the commands of %s do what it says', async ([page, walk]) => {
  expect((await walk(page)).remaining).toEqual([]);
});
