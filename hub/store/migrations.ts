import type { Database } from 'better-sqlite3';
import { ExplainedError } from '../contract/reasons.ts';
import { backlogs } from './schema/backlogs.ts';
import { channels } from './schema/channels.ts';
import { connections } from './schema/connections.ts';
import { format4 } from './schema/format-4/index.ts';
import { format5 } from './schema/format-5.ts';
import { links } from './schema/links.ts';
import { members } from './schema/members.ts';
import { messages } from './schema/messages.ts';
import { repositories } from './schema/repositories.ts';
import { seats } from './schema/seats.ts';
import { spaces } from './schema/spaces.ts';
import { tasks } from './schema/tasks.ts';
import { team } from './schema/team.ts';

/**
 * Format 1. Ids are the public ones, and times are ISO 8601 in UTC, which sorts as text.
 * Secrets that the hub only has to recognise are stored as SHA-256 hashes.
 */
const firstSchema = [members, channels, messages, spaces, tasks, seats, links].join('');

/** Entry N takes a database from format N to N + 1. A released entry never changes. */
export const migrations: readonly string[] = [
  firstSchema,
  [repositories, connections, team].join(''),
  backlogs,
  format4,
  format5,
];

/** "Blfy", in the header of every database that Belfry makes. */
const APPLICATION_ID = 0x426c6679;

/** Throws, having changed nothing, if this release cannot use the database. */
export function checkFormat(db: Database, steps: readonly string[]): number {
  const format = db.pragma('user_version', { simple: true }) as number;
  if (db.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
    throw new ExplainedError(
      `${db.name} is not a Belfry database. Move it away, or set BELFRY_HOME to another folder.`,
    );
  }
  if (format > steps.length) {
    throw new ExplainedError(
      `${db.name} was written by a newer Belfry (format ${format}; this one reads up to ${steps.length}). Upgrade Belfry to open it.`,
    );
  }
  return format;
}

/** One transaction holds every step and the new format number, so a failure leaves the old format whole. */
export function migrate(db: Database, from: number, steps: readonly string[]): void {
  if (from === steps.length) return;
  db.transaction(() => {
    for (const step of steps.slice(from)) db.exec(step);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${steps.length}`);
  })();
}
