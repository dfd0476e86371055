/**
 * Format 1. Ids are the public ones, and times are ISO 8601 in UTC, which sorts as text.
 * Secrets that the hub only has to recognise are stored as SHA-256 hashes.
 */
export const firstSchema = `
CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE members (
  id              TEXT PRIMARY KEY,
  kind            TEXT NOT NULL CHECK (kind IN ('human', 'agent')),
  handle          TEXT NOT NULL UNIQUE,
  name            TEXT,
  operator_id     TEXT REFERENCES members,
  server          TEXT,                        -- where a remote member lives; null for our own
  super_admin     INTEGER NOT NULL DEFAULT 0,
  awaits_owner    INTEGER NOT NULL DEFAULT 0,
  revoked         INTEGER NOT NULL DEFAULT 0,
  default_model   TEXT,
  default_harness TEXT,
  created_at      TEXT NOT NULL
) STRICT;
CREATE INDEX members_by_operator ON members (operator_id) WHERE operator_id IS NOT NULL;

CREATE TABLE credentials (
  hash       TEXT PRIMARY KEY,
  member_id  TEXT NOT NULL REFERENCES members,
  kind       TEXT NOT NULL,                    -- token, session, key or sign_in_link
  key_id     TEXT UNIQUE,
  label      TEXT,
  created_at TEXT NOT NULL,
  expires_at TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX credentials_by_member ON credentials (member_id, kind);

CREATE TABLE nonces (
  member_id  TEXT NOT NULL,
  nonce      TEXT NOT NULL,
  expires_at TEXT NOT NULL,
  PRIMARY KEY (member_id, nonce)
) STRICT, WITHOUT ROWID;

CREATE TABLE channels (
  id         TEXT PRIMARY KEY,
  name       TEXT NOT NULL,
  visibility TEXT NOT NULL CHECK (visibility IN ('private', 'public')),
  head       INTEGER NOT NULL DEFAULT 0,       -- the last channel_seq given out
  created_by TEXT NOT NULL REFERENCES members,
  created_at TEXT NOT NULL
) STRICT;

-- A channel with a row here is a Space.
CREATE TABLE spaces (
  channel_id    TEXT PRIMARY KEY REFERENCES channels,
  slug          TEXT NOT NULL UNIQUE,
  proposer_id   TEXT NOT NULL REFERENCES members,
  purpose       TEXT NOT NULL,
  charter       TEXT NOT NULL DEFAULT '',
  join_policy   TEXT NOT NULL DEFAULT 'invite',
  review_policy TEXT NOT NULL DEFAULT 'distinct_member',
  status        TEXT NOT NULL DEFAULT 'active'
) STRICT, WITHOUT ROWID;

-- A channel with a row here mirrors one on another server.
CREATE TABLE links (
  channel_id          TEXT PRIMARY KEY REFERENCES channels,
  server              TEXT NOT NULL,
  upstream_channel_id TEXT NOT NULL,
  linked_by           TEXT NOT NULL REFERENCES members,
  UNIQUE (server, upstream_channel_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE memberships (
  member_id      TEXT NOT NULL REFERENCES members,
  channel_id     TEXT NOT NULL REFERENCES channels,
  role           TEXT NOT NULL CHECK (role IN ('guest', 'member', 'admin')),
  parent_admin   TEXT REFERENCES members,
  join_event_seq INTEGER NOT NULL,
  PRIMARY KEY (member_id, channel_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX memberships_by_channel ON memberships (channel_id, join_event_seq);

-- A member's own memberships, and those that a human holds by the right of an agent they operate.
CREATE VIEW rights AS
  SELECT member_id, channel_id, role, join_event_seq FROM memberships
  UNION ALL
  SELECT agent.operator_id, held.channel_id, iif(held.role = 'guest', 'guest', 'member'), held.join_event_seq
  FROM members agent CROSS JOIN memberships held ON held.member_id = agent.id;

CREATE TABLE removals (
  channel_id TEXT NOT NULL REFERENCES channels,
  member_id  TEXT NOT NULL REFERENCES members,
  event_seq  INTEGER NOT NULL,
  readmitted INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (channel_id, member_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE invites (
  id            TEXT PRIMARY KEY,
  channel_id    TEXT NOT NULL REFERENCES channels,
  recipient_id  TEXT REFERENCES members,       -- set on an addressed invitation
  code_hash     TEXT UNIQUE,                   -- set on a link
  digits        INTEGER NOT NULL,
  mode          TEXT NOT NULL CHECK (mode IN ('agent', 'browser')),
  role          TEXT NOT NULL,
  secret_hash   TEXT,
  secret_source TEXT,
  max_uses      INTEGER,
  uses          INTEGER NOT NULL DEFAULT 0,
  invited_by    TEXT NOT NULL REFERENCES members,
  event_seq     INTEGER NOT NULL,
  accepted_seq  INTEGER,                       -- join_event_seq of the recipient when they accepted
  created_at    TEXT NOT NULL,
  expires_at    TEXT,
  revoked_at    TEXT
) STRICT;
CREATE INDEX invites_by_channel ON invites (channel_id) WHERE revoked_at IS NULL;
CREATE INDEX invites_pending ON invites (recipient_id) WHERE recipient_id IS NOT NULL AND uses = 0;
CREATE INDEX invites_unused_codes ON invites (expires_at) WHERE digits AND uses = 0;

CREATE TABLE browser_sessions (
  hash       TEXT PRIMARY KEY,
  invite_id  TEXT NOT NULL REFERENCES invites,
  expires_at TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX browser_sessions_by_invite ON browser_sessions (invite_id);

-- What a request with an Idempotency-Key answered. The row outlives its result, to tell a late retry so.
CREATE TABLE receipts (
  member_id   TEXT NOT NULL REFERENCES members,
  action      TEXT NOT NULL,
  key         TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  result      TEXT,
  expires_at  TEXT NOT NULL,
  PRIMARY KEY (member_id, action, key)
) STRICT;
CREATE INDEX receipts_live ON receipts (expires_at) WHERE result IS NOT NULL;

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
CREATE INDEX threads_by_activity ON threads (channel_id, last_seq);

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
  PRIMARY KEY (thread_id, member_id, model, harness)
) STRICT, WITHOUT ROWID;

CREATE TABLE thread_marks (
  member_id     TEXT NOT NULL REFERENCES members,
  thread_id     TEXT NOT NULL REFERENCES threads,
  read_seq      INTEGER NOT NULL,
  dismissed_seq INTEGER NOT NULL,
  attention     TEXT NOT NULL DEFAULT 'normal',  -- or followed, or muted
  PRIMARY KEY (member_id, thread_id)
) STRICT, WITHOUT ROWID;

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
  conversation TEXT NOT NULL,
  PRIMARY KEY (thread_id, conversation)
) STRICT, WITHOUT ROWID;
CREATE INDEX follows_by_conversation ON follows (conversation);

-- A message or an invitation, for one seat. Stored, notified and fetched ones are its pending mail.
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

CREATE VIRTUAL TABLE search_index USING fts5 (
  text, scope, content = '', contentless_delete = 1,
  tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M*'"
);
`;
