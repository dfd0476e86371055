import { hub } from '../data/session.ts';

/** A project on this computer takes its agents with it, both ways. Only the Owner, there, has such projects. */
export async function setArchived(slug: string, archived: boolean, isLocalOwner: boolean): Promise<unknown> {
  const { projects = [] } = isLocalOwner ? await hub().listProjects() : {};
  if (projects.some(({ name }) => name === slug)) return hub().changeProject({ project: slug, archived });
  return hub().v0[archived ? 'archiveSpace' : 'restoreSpace']({ space: slug });
}
