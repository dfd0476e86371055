import type { Harness, SessionDetails } from '../harness.ts';
import { readHookInput, textFields } from '../hook-input.ts';
import { WINDOWS } from '../../windows.ts';

function session(conversation = process.env.CODEX_THREAD_ID): SessionDetails {
  return { conversation, adapter: 'codex', codex_home: process.env.CODEX_HOME || undefined };
}

export const codex: Harness = {
  id: 'codex',
  name: 'Codex',
  shortName: 'codex',
  program: 'codex',
  npmPackage: '@openai/codex',
  // On Windows its desktop app keeps a folder for each build.
  installFolder: 'AppData/Local/OpenAI/Codex/bin{,/*}',
  variables: { shell: ['CODEX_THREAD_ID'], window: /^CODEX_SANDBOX/, settings: ['CODEX_HOME'] },
  loadSetup: async () => (await import('./setup.ts')).setup,
  setupVersion: WINDOWS ? 2 : 1,
  loadStarter: async () => (await import('./starter.ts')).starter,
  loadTokenReader: async () => (await import('./tokens.ts')).tokenReader,
  mcp: {
    name: 'codex-mcp-client',
    // It names its thread only in tool calls.
    session: ({ threadId }) => (typeof threadId === 'string' ? session(threadId) : undefined),
    // It gives up on a tool after 60 seconds, and mail fetched later than that would never be seen.
    longestWait: 50,
  },
  // Its windows share one daemon, which keeps the environment of whatever started it.
  shell: { session, inheritsFromOthers: true },
  readHook: (input) => {
    const event = readHookInput(input, session);
    // Its state is left to the daemon, since no hook fires on an error. This counts the tokens of a window outside it.
    const report = { transcript: textFields(input).transcript_path };
    return event?.kind === 'session_ended' ? { ...event, report } : event;
  },
  loadFollower: async () => (await import('./follower.ts')).createFollower,
  check: async (env) => (await import('./check.ts')).checkDaemon(env),
  wake: {
    // Success means that Codex has stored the notice, and no more.
    queue: ({ conversation, notice, data }) => ({
      args: ['queue', '--thread', conversation, '--message', notice],
      env: { CODEX_HOME: data.codex_home },
    }),
  },
};
