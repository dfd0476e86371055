import type { Harness } from '../harness.ts';
import { readHook } from './hooks.ts';

export const geminiCli: Harness = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  shortName: 'gemini',
  program: 'gemini',
  npmPackage: '@google/gemini-cli',
  variables: { shell: ['GEMINI_CLI'], settings: ['GEMINI_CLI_HOME'] },
  loadSetup: async () => (await import('./setup.ts')).setup,
  setupVersion: 2,
  loadTokenReader: async () => (await import('./tokens.ts')).tokenReader,
  mcp: { name: 'gemini-cli-mcp-client' },
  readHook,
  observing: {
    load: async () => (await import('./observer.ts')).observeWindow,
    whySilent: 'its hooks have not run',
  },
};
