import type { Harness } from '../harness.ts';

export const copilotCli: Harness = {
  id: 'copilot-cli',
  name: 'GitHub Copilot CLI',
  shortName: 'copilot',
  program: 'copilot',
  npmPackage: '@github/copilot',
  variables: { shell: ['COPILOT_CLI'], window: /^COPILOT_AGENT_SESSION_ID$/, settings: ['COPILOT_HOME'] },
  loadSetup: async () => (await import('./setup.ts')).setup,
  // It gives up on a tool after 180 seconds.
  mcp: { name: 'copilot-cli', longestWait: 170 },
};
