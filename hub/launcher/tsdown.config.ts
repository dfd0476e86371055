import { defineConfig, type UserConfig } from 'tsdown';
import { inlinePlugins } from './inline-plugins.ts';
import { inlineRoutes } from './inline-routes.ts';
import { licences } from './licences.ts';
import { ROOT } from './run.ts';

/** V8 keeps each file's text in memory, at two bytes a character if even one needs them. */
const ASCII = { charset: 'ascii', comments: false } as const;

const common: UserConfig = {
  cwd: ROOT,
  // A command starts some 25 ms sooner from CommonJS than from a module.
  format: 'cjs',
  target: 'node22',
  // The app is built into the same folder.
  clean: false,
  hash: false,
  dts: false,
  deps: { neverBundle: ['better-sqlite3', '@napi-rs/keyring', 'electron'], onlyBundle: false },
  // Some packages have a UMD build as their `main`, which cannot be bundled.
  inputOptions: { resolve: { mainFields: ['module', 'main'] } },
  outputOptions: ASCII,
  plugins: [inlineRoutes, inlinePlugins],
};

export default defineConfig([
  {
    ...common,
    plugins: [inlineRoutes, inlinePlugins, licences()],
    entry: {
      cli: 'hub/cli/main.ts',
      'search-thread': 'hub/core/search/thread.ts',
      'check-thread': 'hub/runtime/backup/check-thread.ts',
      'archive-thread': 'hub/api/archive-thread.ts',
      'export-thread': 'hub/core/actions/spaces/export-thread.ts',
    },
  },
  // Each of these is one file: a sandboxed preload script can load no other, and the shell is packed apart.
  // A chunk of theirs would also overwrite the command's chunk of the same name.
  { ...common, entry: { shell: 'electron/main.ts' }, outputOptions: { ...ASCII, codeSplitting: false } },
  { ...common, entry: { preload: 'electron/preload.ts' } },
]);
