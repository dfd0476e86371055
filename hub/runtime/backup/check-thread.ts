import { parentPort, workerData } from 'node:worker_threads';
import Database from 'better-sqlite3';
import { causeOf, ExplainedError } from '../../contract/reasons.ts';
import { checkFormat, migrations } from '../../store/migrations.ts';
import { createReader } from '../../store/reader.ts';
import type { Expected, Finding } from './checking.ts';

// The script of the thread that checks a database, which takes seconds for a large one.

function check(db: Database.Database): Expected {
  checkFormat(db, migrations);
  db.pragma('journal_mode = DELETE');
  const verdict = db.pragma('integrity_check(1)', { simple: true });
  if (verdict !== 'ok') throw new ExplainedError('it fails SQLite’s check');
  return createReader(db).all(`SELECT id, sha256 FROM attachments WHERE state IN ('stored', 'bound')`);
}

const db = new Database(workerData as string, { fileMustExist: true });
let finding: Finding;
try {
  finding = { expected: check(db) };
} catch (error) {
  // An error does not keep its class on the way to another thread.
  finding = { problem: causeOf(error) };
} finally {
  db.close();
}
parentPort?.postMessage(finding);
