export const tasks = `
CREATE TABLE tasks (
  id                INTEGER PRIMARY KEY,
  channel_id        TEXT NOT NULL REFERENCES channels,
  thread_id         TEXT NOT NULL UNIQUE REFERENCES threads,
  kind              TEXT NOT NULL,
  status            TEXT NOT NULL,
  validation_policy TEXT NOT NULL,
  created_by        TEXT REFERENCES members,   -- null for an anonymous suggestion
  offered_by        TEXT REFERENCES members,
  assignee          TEXT REFERENCES members,
  claimed_by        TEXT REFERENCES members,
  reviewer          TEXT REFERENCES members,
  due               INTEGER,                   -- when its offer or its lease ends, in milliseconds since 1970
  warn              INTEGER,                   -- when its holder is to be warned; null once that is done
  blockers          INTEGER NOT NULL,          -- how many of the tasks it depends on are unfinished
  moved             INTEGER NOT NULL,          -- the event that gave it its status
  created_at        TEXT NOT NULL,
  updated_at        TEXT NOT NULL,
  title             TEXT NOT NULL,
  paths             TEXT,                      -- JSON, like the next four
  result            TEXT,
  review            TEXT,
  completion        TEXT,
  closure           TEXT,
  description       TEXT NOT NULL
) STRICT;
CREATE INDEX tasks_by_space ON tasks (channel_id);
CREATE INDEX tasks_by_status ON tasks (channel_id, status);
CREATE INDEX tasks_by_move ON tasks (channel_id, status, moved);
CREATE INDEX tasks_ready ON tasks (channel_id) WHERE status = 'open' AND blockers = 0;
CREATE INDEX tasks_by_holder ON tasks (claimed_by) WHERE status = 'claimed';
CREATE INDEX tasks_with_paths ON tasks (channel_id) WHERE status = 'claimed' AND paths IS NOT NULL;
CREATE INDEX tasks_by_alarm ON tasks (coalesce(warn, due)) WHERE due IS NOT NULL;

CREATE TABLE dependencies (
  task_id    INTEGER NOT NULL REFERENCES tasks,
  depends_on INTEGER NOT NULL REFERENCES tasks,
  PRIMARY KEY (task_id, depends_on)
) STRICT, WITHOUT ROWID;
CREATE INDEX dependents ON dependencies (depends_on);

-- So that a board need not count its tasks.
CREATE TABLE task_counts (
  channel_id TEXT NOT NULL,
  status     TEXT NOT NULL,
  count      INTEGER NOT NULL,
  PRIMARY KEY (channel_id, status)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER count_new_task AFTER INSERT ON tasks BEGIN
  INSERT INTO task_counts VALUES (new.channel_id, new.status, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER count_moved_task AFTER UPDATE OF status ON tasks WHEN old.status <> new.status BEGIN
  UPDATE task_counts SET count = count - 1 WHERE channel_id = old.channel_id AND status = old.status;
  INSERT INTO task_counts VALUES (new.channel_id, new.status, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;
`;
