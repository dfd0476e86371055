import { match, ok } from 'node:assert/strict';
import { on } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { sealedIn } from './processes.ts';
import { CHECKOUT, LAUNCHER } from './released.ts';
import type { Hub } from './servers/belfry.ts';

export interface Window extends AsyncDisposable {
  pid: number;
  mcp: Client;
  /** Calls a tool, and gives the text of its answer. */
  call(name: string, input?: Record<string, unknown>): Promise<string>;
  /** Resolves once for each notice, whenever that came. */
  nextNotice(): Promise<void>;
}

/** The real `belfry mcp`, with a socket that stands for its Claude Code window. It has its seat on return. */
export async function openWindow(
  { home }: Hub,
  { folder, n, checkout = CHECKOUT }: { folder: string; n: number; checkout?: string },
): Promise<Window> {
  const path = join(home, `w${n}`);
  const inbox = createServer((socket) => socket.once('data', (frames) => inbox.emit('notice', frames)));
  const notices = on(inbox.listen(path), 'notice');
  const env = { ...sealedIn(home), CLAUDE_CODE_MESSAGING_SOCKET: path } as Record<string, string>;
  const mcp = new Client({ name: 'claude-code', version: '1' });
  const args = [join(checkout, LAUNCHER), 'mcp'];
  const transport = new StdioClientTransport({ command: process.execPath, args, cwd: folder, env });
  await mcp.connect(transport);

  async function call(name: string, input?: Record<string, unknown>): Promise<string> {
    const { content, isError } = await mcp.callTool({ name, arguments: input });
    const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    ok(!isError, text);
    return text;
  }

  await call('inbox');
  return {
    pid: transport.pid as number,
    mcp,
    call,
    nextNotice: async () => match(String((await notices.next()).value), /Belfry notice/),
    async [Symbol.asyncDispose]() {
      await mcp.close();
      inbox.close();
    },
  };
}
