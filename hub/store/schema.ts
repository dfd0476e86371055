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
  PRIMARY KEY (member_id, thread_id)
) STRICT, WITHOUT ROWID;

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

CREATE VIRTUAL TABLE search_index USING fts5 (
  text, scope, content = '', contentless_delete = 1,
  tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M*'"
);
`;
