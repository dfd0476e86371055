import { join } from 'node:path';
import { serverCommand } from '../setup/command.ts';
import { hookSet } from '../setup/hooks.ts';
import {
  approvalValue,
  holdsIn,
  isOverruled,
  SERVER,
  serverEntry,
  type HarnessSetup,
} from '../setup/registrations.ts';
import { listOf, userHome } from '../setup/settings/file.ts';
import { jsonFile, peek } from '../setup/settings/formats.ts';

/** The timeout is in milliseconds. */
const HOOKS = ['SessionStart', 'BeforeAgent', 'AfterAgent', 'Notification'].map((event) => ({
  event,
  args: 'gemini-cli',
  options: { name: SERVER, timeout: 10_000 },
}));
const ENTRY = ['mcpServers', SERVER];
const APPROVAL = [...ENTRY, 'trust'];

// `gemini mcp add` is not used: it reformats settings.json, and replaces it if it is a link.
export const setup: HarnessSetup = (home, env) => {
  const folder = join(env.GEMINI_CLI_HOME || userHome(env), '.gemini');
  const settings = jsonFile(join(folder, 'settings.json'), { disallowComments: false });
  const get = peek(settings);
  const allowed = listOf(get(['mcp', 'allowed']));

  return {
    advice:
      get(['security', 'folderTrust', 'enabled']) === false
        ? undefined
        : 'Gemini CLI disables MCP servers in untrusted folders, Belfry’s included: trust each project when it asks, or with /permissions.',
    registrations: [
      serverEntry(settings, ENTRY, serverCommand(home)),
      hookSet(settings, home, HOOKS),
      ...approvalValue(settings, APPROVAL, true, get),
    ],
    holds: holdsIn(settings, [
      listOf(get(['mcp', 'excluded'])).includes(SERVER) && 'mcp.excluded turns Belfry’s MCP server off.',
      allowed.length > 0 && !allowed.includes(SERVER) && `mcp.allowed does not list "${SERVER}".`,
      get(['hooksConfig', 'enabled']) === false &&
        'hooksConfig.enabled is off, so Belfry cannot tell what a window is doing.',
      isOverruled(get(APPROVAL), true) && 'trust is off for Belfry, so each of its tools waits for you.',
    ]),
  };
};
