import { readFile, writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import { refuse } from '../agent/files.ts';
import { count } from '../agent/text.ts';
import { readArchive } from '../client/archives.ts';
import type { Client } from '../client/client.ts';
import { inline } from '../contract/visible.ts';
import { asOwner } from './actions.ts';
import { subcommands } from './options.ts';

export function addSpaceCommands(program: Command): void {
  const command = subcommands(
    program.command('space').description('move a project’s threads and board to another hub'),
  );
  command('export <project> <file>', 'write a project to a new file').action(asOwner(exportSpace));
  command('import <file>', 'bring in what another hub exported')
    .option('--slug <name>', 'the name to give it, if its own is taken here')
    .action(asOwner(importSpace));
}

async function exportSpace({ v0 }: Client, space: string, file: string): Promise<Answer> {
  const archive = await v0.exportSpace({ space });
  await writeFile(file, `${JSON.stringify(archive)}\n`, { flag: 'wx', mode: 0o600 }).catch(refuse(file));
  const { slug } = archive.space;
  const text = `Wrote ${slug} to ${file}: ${count(archive.events.length, 'event')}, ${count(archive.tasks.length, 'task')} and ${count(archive.resources.length, 'Resource')}.`;
  return { value: { slug, file }, text };
}

async function importSpace({ v0 }: Client, file: string, { slug }: { slug?: string }): Promise<Answer> {
  const json = new TextDecoder().decode(await readFile(file).catch(refuse(file)));
  const value = await v0.importSpace(readArchive(json, slug));
  const text = `Imported ${inline(value.name)} as ${value.slug}. Add your agents to it in the app.`;
  return { value, text };
}
