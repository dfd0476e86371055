export const channels = `
CREATE TABLE channels (
  id         TEXT PRIMARY KEY,
  name       TEXT NOT NULL,
  visibility TEXT NOT NULL CHECK (visibility IN ('private', 'public')),
  created_by TEXT NOT NULL REFERENCES members,
  created_at TEXT NOT NULL
) STRICT;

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
CREATE INDEX receipts_spent ON receipts (expires_at) WHERE result IS NULL;
CREATE INDEX receipts_live ON receipts (expires_at) WHERE result IS NOT NULL;
`;
