export const format5 = `
-- By this a repeat of a seat's post is known. It changes with each post, and the rest of a seat seldom does.
CREATE TABLE last_posts (
  seat_id      TEXT PRIMARY KEY,
  message_id   TEXT NOT NULL,
  content_hash TEXT NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO last_posts
  SELECT id, last_post_id, last_post_hash FROM seat_sessions WHERE last_post_id IS NOT NULL AND last_post_hash IS NOT NULL;
ALTER TABLE seat_sessions DROP COLUMN last_post_id;
ALTER TABLE seat_sessions DROP COLUMN last_post_hash;

-- The channel's head when the member last marked or, if a human, posted there; and how far they last marked all of it read.
ALTER TABLE unread_sweeps ADD COLUMN touched INTEGER NOT NULL DEFAULT 0;
ALTER TABLE unread_sweeps ADD COLUMN all_read INTEGER NOT NULL DEFAULT 0;
INSERT OR IGNORE INTO unread_sweeps (member_id, channel_id, through, marks)
  SELECT member_id, channel_id, 0, 0 FROM thread_authors CROSS JOIN threads ON id = thread_id
  WHERE member_id IN (SELECT id FROM members WHERE kind = 'human');
UPDATE unread_sweeps SET touched = coalesce(
  (SELECT max(channel_seq) FROM events WHERE channel_id = unread_sweeps.channel_id AND channel_seq IS NOT NULL), 0);
CREATE INDEX threads_muted ON thread_marks (member_id, thread_id) WHERE attention = 'muted';

ALTER TABLE open_mail ADD COLUMN channel_id TEXT;
UPDATE open_mail SET channel_id = (SELECT channel_id FROM events WHERE id = event_id);
CREATE INDEX open_mail_by_channel ON open_mail (member_id, channel_id, event_id);

-- The channels that a seat left by being retired, which it goes back to when it is restored.
CREATE TABLE retired_memberships (
  seat_id    TEXT NOT NULL REFERENCES seats,
  channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
  role       TEXT NOT NULL,
  PRIMARY KEY (seat_id, channel_id)
) STRICT, WITHOUT ROWID;
`;
