import { defineConfig } from 'tsdown';
import { inlineRoutes } from './inline-routes.ts';
import { ROOT } from './run.ts';

export default defineConfig({
  cwd: ROOT,
  entry: { cli: 'hub/cli/main.ts', 'search-thread': 'hub/core/search/thread.ts' },
  // A command starts some 25 ms sooner from CommonJS than from a module.
  format: 'cjs',
  target: 'node22',
  // The app is built into the same folder.
  clean: false,
  hash: false,
  dts: false,
  deps: { neverBundle: ['better-sqlite3', 'electron'], onlyBundle: false },
  // Some packages have a UMD build as their `main`, which cannot be bundled.
  inputOptions: { resolve: { mainFields: ['module', 'main'] } },
  plugins: [inlineRoutes],
});
