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
`;
