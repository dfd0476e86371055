import {
  chmodSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch-folder.ts';
import { openDatabase } from './database.ts';
import { listSnapshots } from './snapshots.ts';

const FIRST = 'CREATE TABLE notes (text); INSERT INTO notes VALUES (zeroblob(50000))';
const SECOND = 'CREATE TABLE tags (name)';

function existing(...steps) {
  const file = join(scratchFolder(), 'belfry.db');
  openDatabase(file, steps).close();
  return file;
}

function tablesOf(file, steps) {
  const db = openDatabase(file, steps);
  const names = db.prepare('SELECT name FROM sqlite_schema').pluck().all();
  db.close();
  return names;
}

test('every commit is synced', () => {
  const db = openDatabase(existing(FIRST), [FIRST]);
  const settings = ['journal_mode', 'synchronous', 'fullfsync'].map((name) =>
    db.pragma(name, { simple: true }),
  );
  db.close();
  expect(settings).toEqual(['wal', 2, 1]);
});

test('an upgrade applies all of its steps or none', () => {
  const file = existing(FIRST);
  expect(() => openDatabase(file, [FIRST, SECOND, 'DROP TABLE notes; NONSENSE'])).toThrow('syntax error');
  expect(tablesOf(file, [FIRST])).toEqual(['notes']);
  expect(tablesOf(file, [FIRST, SECOND])).toEqual(['notes', 'tags']);
});

test('an upgrade leaves a snapshot in the old format, and a start with none to do leaves none', () => {
  const file = existing(FIRST);
  openDatabase(file, [FIRST]).close();
  expect(listSnapshots(dirname(file))).toEqual([]);
  openDatabase(file, [FIRST, SECOND]).close();
  const [{ kind, path }] = listSnapshots(dirname(file));
  expect([kind, tablesOf(join(path, 'belfry.db'), [FIRST])]).toEqual(['before-upgrade', ['notes']]);

  rmSync(file);
  expect(() => openDatabase(file, [FIRST])).toThrow(`belfry restore "${path}"`);
});

test('a first start that was interrupted does not block the next', () => {
  const file = join(scratchFolder(), 'belfry.db');
  expect(() => openDatabase(file, [FIRST, 'NONSENSE'])).toThrow('syntax error');
  writeFileSync(`${file}.new`, 'half written');
  expect(tablesOf(file, [FIRST])).toEqual(['notes']);
});

test.for([
  ['from a newer release', /newer Belfry/, (file) => openDatabase(file, [FIRST, SECOND]).close()],
  [
    'of another program',
    /not a Belfry database/,
    (file) => new Database(file).exec('PRAGMA application_id = 0').close(),
  ],
  ['that is overwritten', /is damaged/, (file) => writeFileSync(file, 'x'.repeat(9000))],
  [
    'with a page wiped',
    /is damaged.*belfry restore/,
    (file) => writeFileSync(file, readFileSync(file).fill(0, 10_240, 12_288)),
  ],
  ['that is cut short', /is damaged/, (file) => truncateSync(file, 9000)],
  ['that is cut to one byte', /is damaged/, (file) => truncateSync(file, 1)],
  ['that is emptied', /is damaged/, (file) => truncateSync(file, 0)],
])('a database %s is refused and left as it is', ([, message, spoil]) => {
  const file = existing(FIRST);
  spoil(file);
  const before = readFileSync(file);
  expect(() => openDatabase(file, [FIRST])).toThrow(message);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test('a write-ahead log without its database is not taken for a first start', () => {
  const file = existing(FIRST);
  renameSync(file, `${file}-wal`);
  expect(() => openDatabase(file, [FIRST])).toThrow('it is missing');
  expect([existsSync(file), existsSync(`${file}-wal`)]).toEqual([false, true]);
});

test.skipIf(process.platform === 'win32')('a copy put in its place is made private', () => {
  const file = existing(FIRST);
  chmodSync(file, 0o644);
  openDatabase(file, [FIRST]).close();
  expect(statSync(file).mode & 0o777).toBe(0o600);
});
