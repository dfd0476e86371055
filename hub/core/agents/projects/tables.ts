import type { Hub, TxHub } from '../../base/hub.ts';
import { updateRow } from '../../base/rows.ts';
import type { Location } from './repositories.ts';
import type { Identity } from './repository-identity.ts';

/** A row of `projects`. */
export interface Project {
  name: string;
  channel_id: string;
}

/** A row of `project_folders`. */
export interface Folder extends Identity {
  id: number;
  root: string | null;
  path: string;
  project: string;
}

export function projectOfChannel(hub: Hub, channelId: string): string | undefined {
  return hub.store.value('SELECT name FROM projects WHERE channel_id = ?', channelId);
}

/** The project whose own Space this is, or to which it was joined. */
export function projectOfSpace(hub: Hub, channelId: string): Project | undefined {
  return hub.store.get(
    `SELECT name, channel_id FROM projects
     WHERE channel_id = @channelId OR name = (SELECT project FROM joined_spaces WHERE channel_id = @channelId)`,
    { channelId },
  );
}

export function insertProject(hub: TxHub, { name, channel_id }: Project): void {
  hub.store.run('INSERT INTO projects (name, channel_id) VALUES (?, ?)', name, channel_id);
}

/** The schema carries the new name to its seats, folders and joined Spaces. */
export function renameProject(hub: TxHub, from: string, to: string): void {
  hub.store.run('UPDATE projects SET name = ? WHERE name = ?', to, from);
}

/** Gives its Spaces and folders to another project, and deletes it. Its seats must have moved already. */
export function mergeProject(hub: TxHub, from: Project, into: string): void {
  hub.store.run('INSERT INTO joined_spaces VALUES (?, ?)', from.channel_id, into);
  for (const table of ['joined_spaces', 'project_folders'])
    hub.store.run(`UPDATE ${table} SET project = ? WHERE project = ?`, into, from.name);
  hub.store.run('DELETE FROM projects WHERE name = ?', from.name);
}

export function findFolder(hub: Hub, root: string): Folder | undefined {
  return hub.store.cached.get('SELECT * FROM project_folders WHERE root = ?', root);
}

export function allFolders(hub: Hub): Folder[] {
  return hub.store.all('SELECT * FROM project_folders ORDER BY id');
}

export function foldersOf(hub: Hub, project: string): Folder[] {
  return hub.store.all('SELECT * FROM project_folders WHERE project = ? ORDER BY id', project);
}

/** Returns the id of its row. */
export function addFolder(hub: TxHub, { root, path }: Location, project: string): number {
  const sql = 'INSERT INTO project_folders (root, path, project) VALUES (?, ?, ?)';
  return hub.store.run(sql, root, path, project).lastInsertRowid;
}

export function updateFolder(hub: TxHub, id: number, changes: Partial<Folder>): void {
  updateRow(hub, 'project_folders', id, changes);
}

export function deleteFolder(hub: TxHub, id: number): void {
  hub.store.run('DELETE FROM project_folders WHERE id = ?', id);
}
