import { join } from 'node:path';
import { ExplainedError } from '../../contract/reasons.ts';
import { commandLine } from '../../node-runtime.ts';
import type { Registration } from '../setup/registrations.ts';
import { readText, type Settings } from '../setup/settings/file.ts';
import { PLUGIN_SOURCE } from './plugin-source.ts';

const HEADING = "// Belfry's plugin for opencode.";

/** A file that has no settings in it: its whole text is its one value. */
function wholeFile(path: string): Settings {
  let text = readText(path);
  return {
    get text() {
      return text;
    },
    get: () => text,
    set: (_, value) => void (text = String(value)),
    remove: () => void (text = undefined),
  };
}

/** The plugin, in opencode's settings folder. Another file of that name is the user's, and is left alone. */
export function pluginFile(folder: string, home: string): Registration {
  const path = join(folder, 'plugins', 'belfry.ts');
  const { command, args } = commandLine(home, ['hook', 'opencode']);
  const wanted = PLUGIN_SOURCE.replace(/(?<=^const COMMAND: string\[\] = )\[\]/m, () =>
    JSON.stringify([command, ...args]),
  );

  return {
    part: 'plugin',
    file: { path, blank: '', open: () => wholeFile(path) },
    state: ({ text }) => (text === wanted ? 'present' : text?.startsWith(HEADING) ? 'stale' : 'missing'),
    add: (file) => {
      if (file.text && !file.text.startsWith(HEADING))
        throw new ExplainedError('it is another plugin: give it another name');
      file.set([], wanted);
    },
    remove: (file) => file.remove([]),
  };
}
