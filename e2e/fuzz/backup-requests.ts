import type { Recipe, World } from './world.ts';
import { byOwner } from './recipes.ts';

async function backupUrl({ hub: { owner } }: World): Promise<string> {
  return (await owner.createBackupLink({ snapshot: (await owner.takeSnapshot()).name })).url;
}

const onSnapshot: Recipe = async (world) =>
  byOwner(world, { snapshot: (await world.hub.owner.takeSnapshot()).name });

export const BACKUP_REQUESTS: Record<string, Recipe> = {
  takeSnapshot: (world) => byOwner(world),
  createBackupLink: onSnapshot,
  restoreSnapshot: onSnapshot,
  downloadBackup: async (world) => ({ path: { ticket: (await backupUrl(world)).split('/').at(-1) } }),
  uploadBackup: async (world) => ({
    ...byOwner(world),
    file: await (await fetch(await backupUrl(world))).bytes(),
  }),
};
