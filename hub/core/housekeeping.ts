import { HOUR } from '../contract/limits.ts';
import { clearDeadFiles } from './attachments/removal.ts';
import { dropClosedWindows } from './budgets/meter.ts';
import { timestamp } from './clock.ts';
import type { Hub } from './hub.ts';

const SWEEPS = [
  'DELETE FROM nonces WHERE expires_at < ?',
  'DELETE FROM credentials WHERE expires_at < ?',
  'DELETE FROM browser_sessions WHERE expires_at < ?',
  `DELETE FROM activations WHERE expires_at < strftime('%FT%TZ', ?, '-30 days')`,
  'DELETE FROM email_links WHERE expires_at < ?',
  'DELETE FROM team_invitations WHERE expires_at < ?',
  `DELETE FROM tickets WHERE expires_at < strftime('%FT%TZ', ?, '-1 day')`,
  // By then nobody is still retrying, to be told that it is too late.
  `DELETE FROM receipts WHERE result IS NULL AND expires_at < strftime('%FT%TZ', ?, '-30 days')`,
  'UPDATE receipts SET result = NULL WHERE result IS NOT NULL AND expires_at < ?',
];

/**
 * Returns the function that each request calls to clear away, at most hourly, what has expired.
 * No rule depends on it having run, and an idle hub needs no timer.
 */
export function housekeeper(hub: Hub): () => void {
  let due = 0;
  return () => {
    if (hub.clock() < due) return;
    due = hub.clock() + HOUR;
    sweep(hub).catch(hub.report);
  };
}

async function sweep(hub: Hub): Promise<void> {
  dropClosedWindows(hub.windows, hub.clock());
  hub.snapshots.dropExpired(hub.clock());
  await Promise.all([
    hub.store.write(() => SWEEPS.forEach((sql) => hub.store.run(sql, timestamp(hub.clock)))),
    clearDeadFiles(hub),
  ]);
}
