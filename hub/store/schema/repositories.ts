export const repositories = `
-- Git holds a repository's objects. Its refs are these rows, so they move in the same transaction as the tasks do.
-- A Space with no row is still at the empty first commit.
CREATE TABLE repositories (channel_id TEXT PRIMARY KEY REFERENCES channels, main TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- One for each claim on a repository task.
CREATE TABLE candidates (
  task_id    INTEGER NOT NULL REFERENCES tasks,
  attempt    INTEGER NOT NULL,
  channel_id TEXT NOT NULL REFERENCES channels,
  sha        TEXT,                             -- null until the first push
  ended_at   TEXT,
  PRIMARY KEY (task_id, attempt)
) STRICT, WITHOUT ROWID;
CREATE INDEX candidates_by_space ON candidates (channel_id, ended_at);
`;
