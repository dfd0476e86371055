import { appendFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../e2e/support/scratch-folder.ts';
import { createLog } from './log.ts';

test('the log stays within two files of a mebibyte', () => {
  const home = scratchFolder();
  const log = createLog(home, (text) => appendFileSync(join(home, 'hub.log'), `${text}\n`));
  for (let n = 0; n < 400; n++) log(new Error(`Fault ${n} ${'x'.repeat(10_000)}`));
  expect(readdirSync(home)).toEqual(['hub.log', 'hub.log.1']);
  for (const name of readdirSync(home)) expect(statSync(join(home, name)).size).toBeLessThan(1.02 * 2 ** 20);
});

test('it holds no token and nothing that an error carries, and no fault twice in a row', () => {
  const written = [];
  const log = createLog(scratchFolder(), (text) => written.push(text));
  const fault = Object.assign(new Error(`Refused sk_commons_${'a'.repeat(43)}`, { cause: 'private words' }), {
    body: 'private words',
  });
  log(fault);
  log(fault);
  log('private words');
  try {
    JSON.parse('private words');
  } catch (error) {
    log(error);
  }
  expect(written).toEqual([
    expect.stringMatching(/Error: Refused \[secret\]\n {4}at /),
    expect.any(String),
    expect.stringContaining('SyntaxError'),
  ]);
  expect(written.join()).not.toContain('private');
});
