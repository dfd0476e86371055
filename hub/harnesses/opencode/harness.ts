import type { Harness } from '../harness.ts';

export const opencode: Harness = {
  id: 'opencode',
  name: 'opencode',
  shortName: 'opencode',
  program: 'opencode',
  npmPackage: 'opencode-ai',
  installFolder: '.opencode/bin',
  variables: { shell: ['OPENCODE'], window: /^BELFRY_OPENCODE_/, settings: ['XDG_CONFIG_HOME'] },
  setupVersion: 2,
  loadSetup: async () => (await import('./setup.ts')).setup,
  loadStarter: async () => (await import('./starter.ts')).starter,
  // The plugin gives both its window's key. An opencode that is started from a shell inherits only the second.
  mcp: {
    name: 'opencode',
    session: (_, connection) => ({ key: process.env.BELFRY_OPENCODE_SERVER ?? connection.key }),
  },
  shell: { session: () => ({ key: process.env.BELFRY_OPENCODE_SHELL }) },
  loadPlugin: async () => (await import('./pipes.ts')).servePlugin,
  check: async (env, program) => (await import('./check.ts')).checkVersion(env, program),
  wake: { plugin: true },
};
