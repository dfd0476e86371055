import { hash } from 'node:crypto';
import { cpSync, existsSync, globSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { execa } from 'execa';
import { DATABASE_FILE } from '../../hub/store/snapshots.ts';
import { writeHistory, type Past } from './history.ts';
import { CACHE, scratchFolder } from './processes.ts';
import { CHECKOUT } from './released.ts';

// A million messages take minutes to write, so a history is kept. It is used again only on the same day, and only while
// the present code would store the same.

/** What decides the text and the search index. */
const SOURCES = ['e2e/bench/{history,bodies}.ts', 'hub/core/search/*.ts', 'hub/store/search-file.ts'];

/** The schema, and for each column its count, its bytes and the sum of its numbers. Ids and times differ, but not in length. */
function describeDatabase(file: string): unknown[] {
  const db = new Database(file, { readonly: true });
  const columns = db
    .prepare<[], { owner: string; name: string }>(
      `SELECT t.name AS owner, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'`,
    )
    .all();
  const totals = columns.map(({ owner, name }) =>
    db
      .prepare(
        `SELECT count(x), total(length(x)), total(iif(typeof(x) = 'integer' AND x < 1e9, x, 0)) FROM (SELECT "${name}" AS x FROM "${owner}")`,
      )
      .get(),
  );
  const schema = db.prepare('SELECT sql FROM sqlite_schema').all();
  db.close();
  return [schema, totals];
}

async function currentKey(): Promise<string> {
  const { home } = await writeHistory(scratchFolder(), 1000);
  const files = globSync(SOURCES.map((pattern) => join(CHECKOUT, pattern))).toSorted();
  const sources = files.map((file) => readFileSync(file, 'utf8'));
  const stored = describeDatabase(join(home, 'data', DATABASE_FILE));
  return hash('sha256', JSON.stringify([new Date().toDateString(), sources, stored]));
}

/** A history of its own for the caller to change. */
export async function copyOfHistory(size: number): Promise<Past> {
  const [kept, key] = [join(CACHE, `history-${size}`), await currentKey()];
  const record = join(kept, `${key}.json`);
  if (!existsSync(record)) {
    console.error(`  Writing ${size.toLocaleString('en')} messages in ${kept}`);
    rmSync(kept, { recursive: true, force: true });
    writeFileSync(record, JSON.stringify(await writeHistory(kept, size)));
  }
  const home = scratchFolder();
  cpSync(join(kept, 'data'), join(home, 'data'), { recursive: true });
  // The database knows the project by its real path.
  symlinkSync(join(kept, 'shop'), join(home, 'shop'));
  // Or the hub's first sync would wait for the whole copy.
  await execa('sync');
  return { ...(JSON.parse(readFileSync(record, 'utf8')) as Past), home };
}
