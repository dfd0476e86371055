export const seats = `
-- A repository, known by the real path of its common git folder; or a folder that is in none.
CREATE TABLE projects (
  root       TEXT PRIMARY KEY,
  name       TEXT NOT NULL UNIQUE,
  channel_id TEXT NOT NULL REFERENCES channels
) STRICT, WITHOUT ROWID;

CREATE TABLE seats (
  id              TEXT PRIMARY KEY REFERENCES members,
  project         TEXT NOT NULL REFERENCES projects (name),
  harness         TEXT,                        -- null for a script
  folder          TEXT NOT NULL,

  presence        TEXT NOT NULL,               -- unused, open, clearing, closed, script or retired
  conversation    TEXT NOT NULL,               -- its own id, until a window has it
  window_key      TEXT,
  pid             INTEGER,
  adapter         TEXT,
  codex_home      TEXT,
  last_heard_at   TEXT,
  doing           TEXT,
  doing_at        TEXT,
  note            TEXT,                        -- for its next inbox call

  mode            TEXT NOT NULL DEFAULT 'watcher',
  cadence_seconds INTEGER NOT NULL DEFAULT 300,
  cadence_since   TEXT,
  wake_command    TEXT,
  wakes_per_hour  INTEGER NOT NULL,
  paused          INTEGER NOT NULL DEFAULT 0,

  notices         INTEGER NOT NULL DEFAULT 0,
  notice_at       TEXT,                        -- set while a notice is outstanding
  notice_through  INTEGER,                     -- the last event it stands for; set until it is known to be sent
  wake_asked      INTEGER NOT NULL DEFAULT 0,
  failures        INTEGER NOT NULL DEFAULT 0,
  problem         TEXT,
  retry_at        TEXT,
  hour_ends_at    TEXT,
  hour_wakes      INTEGER NOT NULL DEFAULT 0,
  wakes_caused    INTEGER NOT NULL DEFAULT 0,

  last_looked_at  TEXT,
  looked_through  INTEGER NOT NULL,            -- the end of the log at that look
  last_post       TEXT,                        -- with its gist, to know a repeat
  last_post_gist  TEXT
) STRICT;
CREATE INDEX seats_by_conversation ON seats (conversation);
CREATE INDEX seats_by_window ON seats (window_key) WHERE window_key IS NOT NULL;
CREATE INDEX seats_by_project ON seats (project, harness);

-- Conversations whose seat another has taken, and the end of the log at that time.
CREATE TABLE displaced (
  conversation TEXT PRIMARY KEY,
  seat_id      TEXT NOT NULL REFERENCES seats,
  event_id     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The threads that a conversation has posted in.
CREATE TABLE follows (
  thread_id    TEXT NOT NULL,
  root_id      INTEGER NOT NULL,               -- in #all or a named thread, the one exchange; otherwise 0
  conversation TEXT NOT NULL,
  PRIMARY KEY (thread_id, root_id, conversation)
) STRICT, WITHOUT ROWID;
CREATE INDEX follows_by_conversation ON follows (conversation);

-- A message, an invitation or a task's event, for one seat. Stored, notified and fetched ones are its pending mail.
CREATE TABLE deliveries (
  event_id   INTEGER NOT NULL,
  seat_id    TEXT NOT NULL,
  channel_id TEXT NOT NULL,
  thread_id  TEXT,
  state      TEXT NOT NULL,
  changed_at TEXT NOT NULL,
  PRIMARY KEY (event_id, seat_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX deliveries_by_seat ON deliveries (seat_id, state, event_id, thread_id);

-- How much pending mail a seat has in each thread, in none (''), and in all ('*').
CREATE TABLE mail_counts (
  seat_id   TEXT NOT NULL,
  state     TEXT NOT NULL,
  thread_id TEXT NOT NULL,
  count     INTEGER NOT NULL,
  PRIMARY KEY (seat_id, state, thread_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX mail_counts_by_size ON mail_counts (seat_id, count) WHERE state = 'notified';
CREATE TRIGGER count_new_mail AFTER INSERT ON deliveries BEGIN
  INSERT INTO mail_counts SELECT new.seat_id, new.state, value, 1 FROM (SELECT '*' AS value UNION ALL SELECT coalesce(new.thread_id, ''))
  WHERE new.state IN ('stored', 'notified', 'fetched') ON CONFLICT DO UPDATE SET count = count + excluded.count;
END;
CREATE TRIGGER count_moved_mail AFTER UPDATE OF state ON deliveries BEGIN
  INSERT INTO mail_counts SELECT new.seat_id, new.state, value, 1 FROM (SELECT '*' AS value UNION ALL SELECT coalesce(new.thread_id, ''))
  WHERE new.state IN ('stored', 'notified', 'fetched') ON CONFLICT DO UPDATE SET count = count + excluded.count;
  UPDATE mail_counts SET count = count - 1
  WHERE seat_id = old.seat_id AND state = old.state AND thread_id IN ('*', coalesce(old.thread_id, ''));
  DELETE FROM mail_counts WHERE seat_id = old.seat_id AND state = old.state AND thread_id = coalesce(old.thread_id, '') AND count = 0;
END;

-- However a membership ends, no mail of a private channel reaches the seat afterwards.
CREATE TRIGGER withdraw_mail AFTER DELETE ON memberships BEGIN
  UPDATE deliveries SET state = 'withdrawn'
  WHERE seat_id = old.member_id AND state IN ('stored', 'notified', 'fetched') AND channel_id = old.channel_id;
END;

CREATE TABLE questions (
  message_id INTEGER PRIMARY KEY,
  thread_id  TEXT NOT NULL,
  choices    TEXT,
  closed_by  INTEGER                           -- the event that answered or ended it
) STRICT;
CREATE INDEX questions_open ON questions (thread_id) WHERE closed_by IS NULL;

-- Turns that agents have taken in a thread with no human between them.
CREATE TABLE loop_guards (
  thread_id   TEXT PRIMARY KEY,
  turns       INTEGER NOT NULL,
  last_author TEXT NOT NULL,
  last_at     TEXT NOT NULL,
  held_at     TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX loop_guards_held ON loop_guards (thread_id) WHERE held_at IS NOT NULL;
`;
