export const backlogs = `
-- Up to which event a seat knows of its stored mail: by a look, and, but for what is held, by its outstanding notice.
-- So telling it of a long backlog changes one row.
ALTER TABLE seats ADD COLUMN told_through INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN noticed_through INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN told_at TEXT;
UPDATE seats SET
  told_through = coalesce(
    (SELECT min(event_id) - 1 FROM deliveries WHERE seat_id = seats.id AND state = 'stored'),
    (SELECT max(event_id) FROM deliveries WHERE seat_id = seats.id AND state = 'notified'),
    0),
  told_at = (SELECT max(changed_at) FROM deliveries WHERE seat_id = seats.id AND state = 'notified');
UPDATE deliveries SET state = 'stored' WHERE seat_id IN (SELECT id FROM seats) AND state = 'notified';
DROP INDEX mail_counts_by_size;
CREATE INDEX mail_counts_by_size ON mail_counts (seat_id, count) WHERE state = 'stored';
CREATE INDEX deliveries_of_invitations ON deliveries (seat_id) WHERE thread_id IS NULL AND state = 'stored';

-- The stretches of 64 sequence numbers in which a thread has a message with these labels ('' for none).
CREATE TABLE label_stretches (
  thread_id TEXT NOT NULL,
  model     TEXT NOT NULL,
  harness   TEXT NOT NULL,
  stretch   INTEGER NOT NULL,
  PRIMARY KEY (thread_id, model, harness, stretch)
) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO label_stretches
  SELECT thread_id, coalesce(model, ''), coalesce(harness, ''), channel_seq / 64
  FROM messages CROSS JOIN events USING (id) WHERE model IS NOT NULL OR harness IS NOT NULL;

CREATE INDEX messages_redacted ON messages (id) WHERE fingerprint = '';
`;
