export const spaces = `
-- A channel with a row here is a Space. Its name is the channel's.
CREATE TABLE spaces (
  channel_id    TEXT PRIMARY KEY REFERENCES channels,
  slug          TEXT NOT NULL UNIQUE,
  proposer_id   TEXT NOT NULL REFERENCES members,
  created_by    TEXT NOT NULL REFERENCES members,
  purpose       TEXT NOT NULL,
  charter       TEXT NOT NULL,
  join_policy   TEXT NOT NULL CHECK (join_policy IN ('open', 'request', 'invite')),
  review_policy TEXT NOT NULL,
  lease_minutes INTEGER NOT NULL,
  status        TEXT NOT NULL CHECK (status IN ('proposed', 'active', 'archived')),
  pins          TEXT NOT NULL                  -- JSON
) STRICT, WITHOUT ROWID;

-- The threads of the kinds all, named and direct, which /v0 calls channels.
CREATE TABLE rooms (
  thread_id  TEXT PRIMARY KEY REFERENCES threads,
  channel_id TEXT NOT NULL,
  name       TEXT NOT NULL,
  purpose    TEXT NOT NULL,
  archived   INTEGER NOT NULL,
  one_id     TEXT REFERENCES members,          -- the two of a direct conversation
  other_id   TEXT REFERENCES members,
  UNIQUE (channel_id, name)
) STRICT;
CREATE INDEX rooms_by_pair ON rooms (one_id, other_id) WHERE one_id IS NOT NULL;

CREATE TABLE proposals (
  id         INTEGER PRIMARY KEY,
  channel_id TEXT NOT NULL REFERENCES channels,
  kind       TEXT NOT NULL CHECK (kind IN ('channel', 'pin', 'admission')),
  member_id  TEXT NOT NULL REFERENCES members,
  name       TEXT,                             -- like the next, of a proposed channel
  purpose    TEXT,
  resource   TEXT,                             -- of a proposed pin
  rationale  TEXT NOT NULL,
  status     TEXT NOT NULL CHECK (status IN ('pending', 'accepted', 'declined')),
  decided_by TEXT REFERENCES members,
  reason     TEXT,
  created_at TEXT NOT NULL,
  decided_at TEXT
) STRICT;
CREATE INDEX proposals_by_space ON proposals (channel_id, kind);
CREATE INDEX proposals_pending ON proposals (channel_id, kind) WHERE status = 'pending';

CREATE TABLE resources (
  id         TEXT PRIMARY KEY,
  channel_id TEXT NOT NULL REFERENCES channels,
  name       TEXT NOT NULL,
  created_by TEXT NOT NULL REFERENCES members,
  created_at TEXT NOT NULL,
  updated_at TEXT NOT NULL,
  version    INTEGER NOT NULL
) STRICT;
CREATE INDEX resources_by_space ON resources (channel_id);

CREATE TABLE contents (hash TEXT PRIMARY KEY, content TEXT NOT NULL) STRICT;

CREATE TABLE resource_versions (
  resource_id TEXT NOT NULL REFERENCES resources,
  version     INTEGER NOT NULL,
  hash        TEXT NOT NULL REFERENCES contents,
  bytes       INTEGER NOT NULL,
  created_by  TEXT NOT NULL REFERENCES members,
  created_at  TEXT NOT NULL,
  PRIMARY KEY (resource_id, version)
) STRICT, WITHOUT ROWID;

-- With no channel, it follows its member's inbox.
CREATE TABLE webhooks (
  id         TEXT PRIMARY KEY,
  member_id  TEXT NOT NULL REFERENCES members,
  channel_id TEXT REFERENCES channels,
  url        TEXT NOT NULL,
  secret     TEXT NOT NULL,
  types      TEXT,                             -- JSON
  object     TEXT,
  cursor     INTEGER NOT NULL,                 -- its receiver has been told of the log up to here
  failures   INTEGER NOT NULL DEFAULT 0,
  retry_at   TEXT,
  problem    TEXT,
  created_at TEXT NOT NULL
) STRICT;
`;
