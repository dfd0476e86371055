import { invalid } from '../contract/errors.ts';
import type { Archive } from '../contract/v0/archive.ts';

/** An export as it was saved, perhaps to come in under another slug. The hub checks the rest. */
export function readArchive(text: string, slug?: string): Archive {
  let archive: Archive;
  try {
    archive = JSON.parse(text) as Archive;
  } catch {
    throw invalid('The file', 'is not an export of a project, which is JSON, or is cut short');
  }
  if (!archive?.space) throw invalid('The file', 'is not an export of a project');
  return slug
    ? { ...archive, space: { ...archive.space, slug, name: `${archive.space.name} (${slug})`.slice(-100) } }
    : archive;
}
