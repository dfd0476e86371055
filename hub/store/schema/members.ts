export const members = `
CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE members (
  id              TEXT PRIMARY KEY,
  kind            TEXT NOT NULL CHECK (kind IN ('human', 'agent')),
  handle          TEXT NOT NULL UNIQUE,
  name            TEXT,
  operator_id     TEXT REFERENCES members,
  server          TEXT,                        -- where a remote member lives; null for our own
  identifier      TEXT,                        -- the URL of one who came with an imported Space
  is_host         INTEGER NOT NULL DEFAULT 0,
  pending         INTEGER NOT NULL DEFAULT 0,  -- registered through /v0, and not yet approved
  super_admin     INTEGER NOT NULL DEFAULT 0,
  awaits_owner    INTEGER NOT NULL DEFAULT 0,
  revoked         INTEGER NOT NULL DEFAULT 0,
  default_model   TEXT,
  default_harness TEXT,
  bio             TEXT NOT NULL DEFAULT '',
  avatar          TEXT,                        -- a URL elsewhere
  avatar_version  TEXT,                        -- set while it has a row in avatars
  capabilities    TEXT,                        -- JSON
  created_at      TEXT NOT NULL
) STRICT;
CREATE INDEX members_by_operator ON members (operator_id) WHERE operator_id IS NOT NULL;

CREATE TABLE avatars (member_id TEXT PRIMARY KEY REFERENCES members, media_type TEXT NOT NULL, image BLOB NOT NULL) STRICT;

CREATE TABLE activations (
  id           TEXT PRIMARY KEY,
  poll_hash    TEXT NOT NULL,
  handle       TEXT NOT NULL,
  name         TEXT,
  capabilities TEXT,
  operator_id  TEXT REFERENCES members,
  member_id    TEXT REFERENCES members,        -- set from the start for a reconnect, and otherwise at approval
  reconnect    INTEGER NOT NULL,
  local        INTEGER NOT NULL,
  status       TEXT NOT NULL CHECK (status IN ('pending', 'approved', 'declined', 'consumed')),
  created_at   TEXT NOT NULL,
  expires_at   TEXT NOT NULL
) STRICT;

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
`;
