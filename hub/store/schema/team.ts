export const team = `
-- The private side of a human who signs in by email.
CREATE TABLE accounts (
  member_id        TEXT PRIMARY KEY REFERENCES members,
  email            TEXT NOT NULL UNIQUE,
  server_admin     INTEGER NOT NULL DEFAULT 0,
  suspended_agents TEXT                        -- JSON: those that were suspended with the human, and come back with them
) STRICT, WITHOUT ROWID;

CREATE TABLE team_invitations (
  id         TEXT PRIMARY KEY,
  code_hash  TEXT NOT NULL UNIQUE,
  channel_id TEXT REFERENCES channels,         -- null for one to the hub alone
  created_by TEXT NOT NULL REFERENCES members,
  created_at TEXT NOT NULL,
  expires_at TEXT NOT NULL
) STRICT;

CREATE TABLE email_links (
  hash          TEXT PRIMARY KEY,
  email         TEXT NOT NULL,
  invitation_id TEXT,
  expires_at    TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX email_links_by_address ON email_links (email);
`;
