import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch-folder.ts';
import { openDatabase } from './database.ts';
import { createStore } from './store.ts';

const SCHEMA = 'CREATE TABLE notes (text PRIMARY KEY, parent REFERENCES notes DEFERRABLE INITIALLY DEFERRED)';

function setUp(schema = SCHEMA) {
  const file = join(scratchFolder(), 'belfry.db');
  const db = openDatabase(file, [schema]);
  const store = createStore(db);
  const observer = new Database(file);
  onTestFinished(() => {
    observer.close();
    store.close();
  });
  const add = (text, parent = null) => store.run('INSERT INTO notes VALUES (?, ?)', text, parent);
  const committed = () => observer.prepare('SELECT text FROM notes ORDER BY text').pluck().all();
  return { db, store, add, committed };
}

const outcomes = async (writes) =>
  (await Promise.allSettled(writes)).map(({ reason }) => reason?.code ?? reason?.message ?? 'ok');

test('writes that arrive together share one commit, and none is answered before it', async () => {
  const { store, add, committed } = setUp();
  const seen = await Promise.all(
    ['a', 'b', 'c'].map(async (text) => {
      const during = await store.write(() => add(text) && committed());
      return [during, committed()];
    }),
  );
  expect(seen).toEqual(Array(3).fill([[], ['a', 'b', 'c']]));
});

test('a job that throws is undone, effects and all, and spares the others', async () => {
  const { store, add, committed } = setUp();
  const heard = [];
  const job = (text) => () => {
    add(text);
    store.afterCommit(() => heard.push(`${text} after ${committed().join('')}`));
    if (text === 'b') throw new Error('refused');
  };
  expect(await outcomes(['a', 'b', 'c'].map((text) => store.write(job(text))))).toEqual([
    'ok',
    'refused',
    'ok',
  ]);
  expect(heard).toEqual(['a after ac', 'c after ac']);
});

test('jobs that can be taken back run once, or again if one throws, and then only that one is undone', async () => {
  const { store, add, committed } = setUp();
  const [outside, heard] = [[], []];
  let runs = 0;
  const write = (text) =>
    store.write(
      () => {
        runs++;
        outside.push(add(text) && text);
        store.afterCommit(() => heard.push(text));
        if (text === 'd') throw new Error('refused');
      },
      () => outside.includes(text) && outside.splice(outside.indexOf(text), 1),
    );
  expect([await outcomes(['a', 'b'].map(write)), runs]).toEqual([['ok', 'ok'], 2]);
  expect(await outcomes(['c', 'd', 'e'].map(write))).toEqual(['ok', 'refused', 'ok']);
  expect([committed(), heard, outside].map((list) => list.join(''))).toEqual(['abce', 'abce', 'abcde']);
});

test('on a full disk the answer is NOT_APPLIED, and it is true', async () => {
  const { db, store, add, committed } = setUp();
  db.pragma('max_page_count = 5');
  const [small, large] = await outcomes(
    ['a', 'x'.repeat(50_000)].map((text) => store.write(() => add(text))),
  );
  expect(large).toBe('NOT_APPLIED');
  expect([small, committed()]).toEqual(small === 'ok' ? ['ok', ['a']] : ['NOT_APPLIED', []]);
  expect(await outcomes([store.write(() => add('b'))])).toEqual(['ok']);
});

test('a commit that throws is OUTCOME_UNKNOWN for its whole batch, and no listener hears of it', async () => {
  const { store, add } = setUp();
  const heard = [];
  const batch = [
    store.write(() => store.afterCommit(() => heard.push(add('a')))),
    store.write(() => add('b', 'a parent that the commit will miss')),
  ];
  expect(await outcomes(batch)).toEqual(['OUTCOME_UNKNOWN', 'OUTCOME_UNKNOWN']);
  expect(await outcomes([store.write(() => add('c'))])).toEqual(['ok']);
  expect(heard).toEqual([]);
});

test('past 10,000 waiting writes the answer is OVERLOADED', async () => {
  const { store } = setUp();
  const all = await outcomes(Array.from({ length: 10_001 }, () => store.write(() => null)));
  expect([all.indexOf('OVERLOADED'), all.lastIndexOf('ok')]).toEqual([10_000, 9999]);
});

test('closing commits what is queued, and refuses what comes later', async () => {
  const { store, add, committed } = setUp();
  expect(() => add('outside')).toThrow('inside store.write');
  const queued = store.write(() => add('a'));
  store.close();
  expect(await outcomes([queued, store.write(() => add('b'))])).toEqual(['ok', 'NOT_APPLIED']);
  expect(committed()).toEqual(['a']);
});

test('an answer is cached until its table changes, and never from a write that was undone', async () => {
  const { store, add } = setUp();
  const count = () => store.cached.value('SELECT count(*) FROM notes');
  const random = () => store.cached.value('SELECT random(), count(*) FROM notes');
  expect([count(), random()]).toEqual([0, random()]);
  await store.write(() => add('a'));
  expect(count()).toBe(1);

  const refused = () => add('b') && count() && add('a');
  const uncommittable = () => add('c', 'no such parent') && count();
  for (const job of [refused, uncommittable]) {
    await expect(store.write(job)).rejects.toThrow();
    expect(count()).toBe(1);
  }
  await expect(store.write(() => store.get('DELETE FROM notes RETURNING text'))).rejects.toThrow(
    'Only store.run()',
  );
});

test('a cached answer follows changes that reach it through a view, a trigger or a foreign key', async () => {
  const { store, add } = setUp(`${SCHEMA};
    CREATE TABLE tags (note REFERENCES notes ON DELETE CASCADE);
    CREATE TABLE history (entry);
    CREATE VIEW recent AS SELECT entry FROM history;
    CREATE TRIGGER untagged AFTER DELETE ON tags BEGIN INSERT INTO history VALUES (old.note); END`);
  await store.write((tx) => add('a') && tx.run(`INSERT INTO tags VALUES ('a')`));
  const read = () => ['tags', 'recent'].map((name) => store.cached.all(`SELECT * FROM ${name}`));
  expect(read()).toEqual([[{ note: 'a' }], []]);
  await store.write((tx) => tx.run('DELETE FROM notes'));
  expect(read()).toEqual([[], [{ entry: 'a' }]]);
});
