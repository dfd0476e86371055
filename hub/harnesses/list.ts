import type { HarnessFacts } from '../contract/companion/computer.ts';
import { claudeCode } from './claude-code/harness.ts';
import { codex } from './codex/harness.ts';
import { copilotCli } from './copilot-cli/harness.ts';
import { geminiCli } from './gemini-cli/harness.ts';
import type { Harness } from './harness.ts';
import { opencode } from './opencode/harness.ts';

/** The coding tools, in the order that people are shown them. docs/adding-a-coding-tool.md says how to add one. */
export const HARNESSES: Harness[] = [claudeCode, codex, geminiCli, opencode, copilotCli];

export const HARNESS_FACTS: HarnessFacts[] = HARNESSES.map(
  ({ id, name, shortName, queuesDialogs, loadStarter, wake }) => ({
    id,
    name,
    shortName,
    queuesDialogs,
    wakes: wake !== undefined,
    starts: loadStarter !== undefined,
  }),
);

/** The short names of the tools that Belfry can start. */
export const STARTABLE = HARNESSES.filter(({ loadStarter }) => loadStarter).map(({ shortName }) => shortName);

export function findHarness(id: string | null): Harness | undefined {
  return HARNESSES.find((harness) => harness.id === id);
}
