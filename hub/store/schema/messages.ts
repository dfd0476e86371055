export const messages = `
-- The one log. Only messages and the event types that /v1 knows take a channel_seq.
CREATE TABLE events (
  id          INTEGER PRIMARY KEY,
  type        TEXT NOT NULL,
  channel_id  TEXT,
  channel_seq INTEGER,
  thread_id   TEXT,
  actor_id    TEXT,
  subject     TEXT,
  payload     TEXT,
  weight      INTEGER NOT NULL,                -- no less than the bytes of its inbox header
  created_at  TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_channel ON events (channel_id, channel_seq, weight) WHERE channel_seq IS NOT NULL;
CREATE INDEX events_by_thread ON events (thread_id, channel_seq) WHERE channel_seq IS NOT NULL AND thread_id IS NOT NULL;
CREATE INDEX events_but_messages ON events (channel_id, channel_seq, weight)
  WHERE channel_seq IS NOT NULL AND type <> 'message_posted';
CREATE INDEX events_of_spaces ON events (channel_id, id, type) WHERE channel_id IS NOT NULL AND type <> 'message_posted';
CREATE INDEX events_by_subject ON events (subject) WHERE subject IS NOT NULL AND channel_id IS NOT NULL;

CREATE TABLE threads (
  id               TEXT PRIMARY KEY,
  channel_id       TEXT NOT NULL REFERENCES channels,
  kind             TEXT NOT NULL DEFAULT 'plain',  -- or, in a Space: all, named, direct, task
  title            TEXT NOT NULL,
  initial_title    TEXT NOT NULL,
  state            TEXT NOT NULL DEFAULT 'open',
  created_by       TEXT NOT NULL REFERENCES members,
  created_at       TEXT NOT NULL,
  first_message_id INTEGER,                    -- these three are null until it has a message
  last_message_id  INTEGER,
  last_seq         INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX threads_by_activity ON threads (channel_id, state, last_seq);

-- A message has the id of its message_posted event, which holds its place, author and time.
CREATE TABLE messages (
  id             INTEGER PRIMARY KEY,
  public_id      TEXT NOT NULL UNIQUE,
  fingerprint    TEXT NOT NULL,                -- of the request, to tell a retry from a change
  root_id        INTEGER,                      -- the top of its in_reply_to chain
  in_reply_to    TEXT,
  supersedes     TEXT,
  superseded_by  TEXT,
  model          TEXT,
  harness        TEXT,
  author_worker  TEXT,
  author_session TEXT,
  sent_to        TEXT,                         -- JSON; like the next two, null when empty
  recipients     TEXT,
  attachments    TEXT,
  created_at     TEXT NOT NULL,
  body           TEXT NOT NULL
) STRICT;
CREATE INDEX messages_by_root ON messages (root_id) WHERE root_id IS NOT NULL;

-- The families that a message names. They need not be members, or exist.
CREATE TABLE addressees (
  family      TEXT NOT NULL,
  channel_id  TEXT NOT NULL,
  channel_seq INTEGER NOT NULL,
  event_id    INTEGER NOT NULL,
  weight      INTEGER NOT NULL,
  PRIMARY KEY (family, channel_id, channel_seq)
) STRICT, WITHOUT ROWID;

-- Who has posted in a thread, under which labels ('' for none).
CREATE TABLE thread_authors (
  thread_id TEXT NOT NULL,
  member_id TEXT NOT NULL,
  model     TEXT NOT NULL,
  harness   TEXT NOT NULL,
  first_seq INTEGER NOT NULL,
  PRIMARY KEY (thread_id, member_id, model, harness)
) STRICT, WITHOUT ROWID;
CREATE INDEX authors_by_model ON thread_authors (model) WHERE model <> '';
CREATE INDEX authors_by_harness ON thread_authors (harness) WHERE harness <> '';

CREATE TABLE thread_marks (
  member_id     TEXT NOT NULL REFERENCES members,
  thread_id     TEXT NOT NULL REFERENCES threads,
  read_seq      INTEGER NOT NULL,
  attention     TEXT NOT NULL DEFAULT 'normal',  -- or followed, or muted
  PRIMARY KEY (member_id, thread_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX threads_followed ON thread_marks (member_id) WHERE attention = 'followed';

-- The threads that were unread when a human last marked one in their channel, and the channel's head then.
CREATE TABLE left_unread (
  member_id  TEXT NOT NULL,
  thread_id  TEXT NOT NULL,
  channel_id TEXT NOT NULL,
  last_seq   INTEGER NOT NULL,
  PRIMARY KEY (member_id, thread_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX left_unread_by_channel ON left_unread (member_id, channel_id, last_seq);

CREATE TABLE unread_sweeps (
  member_id  TEXT NOT NULL,
  channel_id TEXT NOT NULL,
  through    INTEGER NOT NULL,
  marks      INTEGER NOT NULL,
  PRIMARY KEY (member_id, channel_id)
) STRICT, WITHOUT ROWID;

-- Messages that address a human, who has neither answered nor dismissed them.
CREATE TABLE open_mail (
  member_id   TEXT NOT NULL,
  event_id    INTEGER NOT NULL,
  thread_id   TEXT NOT NULL,
  channel_seq INTEGER NOT NULL,
  PRIMARY KEY (member_id, event_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX open_mail_by_thread ON open_mail (member_id, thread_id, channel_seq);

-- A channel stays put away until a thread in it moves past that head.
CREATE TABLE put_away (
  member_id  TEXT NOT NULL REFERENCES members,
  channel_id TEXT NOT NULL REFERENCES channels,
  head       INTEGER NOT NULL,
  PRIMARY KEY (member_id, channel_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE dismissed_needs (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE attachments (
  id              TEXT PRIMARY KEY,
  channel_id      TEXT NOT NULL REFERENCES channels,
  uploaded_by     TEXT NOT NULL REFERENCES members,
  upload_key      TEXT NOT NULL,
  name            TEXT NOT NULL,
  media_type      TEXT NOT NULL,
  size            INTEGER NOT NULL,
  sha256          TEXT NOT NULL,
  state           TEXT NOT NULL CHECK (state IN ('stored', 'bound', 'removed', 'expired')),
  message         TEXT,
  uploaded_at     TEXT NOT NULL,
  orphan_deadline TEXT NOT NULL,
  bound_at        TEXT,
  on_disk         INTEGER NOT NULL DEFAULT 1,
  UNIQUE (uploaded_by, upload_key)
) STRICT;
CREATE INDEX attachments_by_upload ON attachments (uploaded_by, uploaded_at);
CREATE INDEX attachments_by_sending ON attachments (uploaded_by, bound_at) WHERE bound_at IS NOT NULL;
CREATE INDEX attachments_unbound ON attachments (orphan_deadline) WHERE state <> 'bound' AND on_disk;

-- Bytes of live attachments per member id, per channel id, and for 'service'.
CREATE TABLE retained_bytes (holder TEXT PRIMARY KEY, bytes INTEGER NOT NULL) STRICT, WITHOUT ROWID;
`;
