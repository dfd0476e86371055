export const members = `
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
`;
