export const connections = `
CREATE TABLE connections (
  id         TEXT PRIMARY KEY,
  channel_id TEXT NOT NULL REFERENCES channels,
  name       TEXT NOT NULL,
  origin     TEXT NOT NULL,
  attach     TEXT NOT NULL,                    -- JSON
  sealed     TEXT NOT NULL,                    -- the secret, under a key that is not in the data folder
  hint       TEXT NOT NULL,
  status     TEXT NOT NULL CHECK (status IN ('active', 'disabled')),
  may_ask    INTEGER NOT NULL,
  created_by TEXT NOT NULL REFERENCES members,
  created_at TEXT NOT NULL,
  rotated_at TEXT,
  UNIQUE (channel_id, name)
) STRICT;

CREATE TABLE grants (
  id            TEXT PRIMARY KEY,
  connection_id TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
  member_id     TEXT NOT NULL REFERENCES members,
  task_id       INTEGER REFERENCES tasks,
  methods       TEXT NOT NULL,                 -- JSON
  path          TEXT NOT NULL,
  created_by    TEXT NOT NULL REFERENCES members,
  created_at    TEXT NOT NULL
) STRICT;
CREATE INDEX grants_by_connection ON grants (connection_id, member_id);

CREATE TABLE tickets (
  id            TEXT PRIMARY KEY,
  connection_id TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
  member_id     TEXT NOT NULL REFERENCES members,
  task_id       INTEGER REFERENCES tasks,
  status        TEXT NOT NULL CHECK (status IN ('pending', 'issued', 'declined', 'used')),
  decided_by    TEXT REFERENCES members,       -- null where a grant covers it
  created_at    TEXT NOT NULL,
  expires_at    TEXT NOT NULL,
  reason        TEXT,
  method        TEXT NOT NULL,
  path          TEXT NOT NULL,
  headers       TEXT NOT NULL,                 -- JSON; emptied, like the body, once it is used or declined
  body          TEXT
) STRICT;
CREATE INDEX tickets_by_connection ON tickets (connection_id, status, expires_at);

-- It outlasts its connection, and holds no header, query or body.
CREATE TABLE executions (
  id          TEXT PRIMARY KEY,
  channel_id  TEXT NOT NULL REFERENCES channels,
  connection  TEXT NOT NULL,
  ticket      TEXT NOT NULL,
  member_id   TEXT NOT NULL REFERENCES members,
  task_id     INTEGER REFERENCES tasks,
  grant_id    TEXT,
  approved_by TEXT REFERENCES members,
  method      TEXT NOT NULL,
  path        TEXT NOT NULL,
  created_at  TEXT NOT NULL,
  outcome     TEXT NOT NULL                    -- JSON
) STRICT;
CREATE INDEX executions_by_space ON executions (channel_id);
`;
