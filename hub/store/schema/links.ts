export const links = `
-- The hub's identity on another /v1 server.
CREATE TABLE servers (
  origin        TEXT PRIMARY KEY,
  secret_key    TEXT NOT NULL,
  family        TEXT,                          -- its agent id there, once it has signed in
  token         TEXT,
  takes_workers INTEGER                        -- null until a post has shown whether it does
) STRICT, WITHOUT ROWID;

-- A channel with a row here mirrors one on another server, or once did.
CREATE TABLE links (
  channel_id      TEXT PRIMARY KEY REFERENCES channels,
  server          TEXT NOT NULL REFERENCES servers,
  upstream_id     TEXT NOT NULL,
  role            TEXT,                        -- the hub's, upstream; null where it only follows
  pulled_through  INTEGER NOT NULL DEFAULT 0,  -- like the next, a channel_seq of upstream's
  history_through INTEGER,                     -- null until the first look
  lost_through    INTEGER NOT NULL DEFAULT 0,  -- the last possibly_lost event that has been acted on
  recover_through INTEGER,                     -- after a restore: upstream's head at the first look, or 0 until then
  ended           TEXT,                        -- unlinked or removed
  ended_at        TEXT,
  UNIQUE (server, upstream_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE link_threads (
  thread_id    TEXT PRIMARY KEY REFERENCES threads,
  channel_id   TEXT NOT NULL,
  upstream_id  TEXT NOT NULL,
  read_through INTEGER NOT NULL DEFAULT 0,
  changed_by   TEXT,                           -- who retitled or resolved it, until that is applied
  UNIQUE (channel_id, upstream_id)
) STRICT, WITHOUT ROWID;

-- Each event that has crossed a link, or is to. Queued and buffered ones are the outbox.
CREATE TABLE crossings (
  event_id     INTEGER PRIMARY KEY,
  channel_id   TEXT NOT NULL,
  thread_id    TEXT NOT NULL,
  state        TEXT NOT NULL,                  -- queued, buffered, sent, refused or received
  upstream_id  TEXT,                           -- a message's id there
  upstream_seq INTEGER,
  tries        INTEGER NOT NULL DEFAULT 0,     -- those that upstream answered with a conflict
  retry_at     TEXT,
  reason       TEXT
) STRICT;
CREATE UNIQUE INDEX crossings_by_id ON crossings (channel_id, upstream_id) WHERE upstream_id IS NOT NULL;
CREATE INDEX crossings_outbox ON crossings (channel_id, thread_id, event_id) WHERE state IN ('queued', 'buffered');
CREATE INDEX crossings_refused ON crossings (channel_id) WHERE state = 'refused';

-- How a member is addressed on a server. A null family is the hub's own, so the member is local.
CREATE TABLE workers (
  member_id TEXT NOT NULL REFERENCES members,
  server    TEXT NOT NULL REFERENCES servers,
  family    TEXT,
  job       TEXT,
  PRIMARY KEY (member_id, server)
) STRICT, WITHOUT ROWID;
CREATE INDEX workers_by_address ON workers (server, family, job);
`;
