import { hash } from 'node:crypto';
import type { Harness, SessionDetails } from '../harness.ts';
import { readHookInput } from '../hook-input.ts';
import { windowSocket, writeToWindow } from './socket.ts';
import { readTurnHook } from './turn-hooks.ts';

/** The hub gets only a hash of the socket and its token: enough to know the window, and not to write to it. */
function session(conversation = process.env.CLAUDE_CODE_SESSION_ID): SessionDetails {
  const socket = windowSocket();
  const key = socket && hash('sha256', `${socket.path} ${socket.token}`, 'base64url');
  return { conversation: conversation || undefined, key };
}

export const claudeCode: Harness = {
  id: 'claude-code',
  name: 'Claude Code',
  shortName: 'claude',
  program: 'claude',
  npmPackage: '@anthropic-ai/claude-code',
  installFolder: '.claude/local',
  variables: {
    shell: ['CLAUDECODE', 'CLAUDE_CODE_SESSION_ID'],
    // The user's own settings, such as CLAUDE_CODE_USE_BEDROCK, are not among these.
    window:
      /^CLAUDE_(CODE_(\w*SESSION\w*|MESSAGING_\w+|ENTRYPOINT|SSE_PORT|EXECPATH|\w+_FILE_DESCRIPTOR)|PROJECT_DIR|PID)$/,
    settings: ['CLAUDE_CONFIG_DIR'],
  },
  loadSetup: async () => (await import('./setup.ts')).setup,
  setupVersion: 2,
  loadStarter: async () => (await import('./starter.ts')).starter,
  loadTokenReader: async () => (await import('./tokens.ts')).tokenReader,
  mcp: {
    name: 'claude-code',
    session: (_, connection) =>
      windowSocket() ? { ...session(), adapter: 'socket' } : { ...session(), ...connection },
    // Its model must search for any other tool first, which would cost each wake a round trip.
    alwaysLoaded: { 'anthropic/alwaysLoad': true },
  },
  shell: { session },
  readHook: (input) => readTurnHook(input, session) ?? readHookInput(input, session),
  queuesDialogs: true,
  observing: {
    isHookCall: (meta) => !('claudecode/toolUseId' in meta),
    load: async () => (await import('./observer.ts')).observeWindow,
    whySilent: 'this release of Claude Code may keep its status in a way that Belfry does not know',
  },
  wake: {
    socket: () => {
      const socket = windowSocket();
      return socket && ((notice) => writeToWindow(socket, notice));
    },
    hook: { exitCode: 2, windowPid: () => Number(process.env.CLAUDE_PID) || process.ppid },
  },
};
