import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client as McpClient } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Browser } from 'playwright';
import type { Client } from '../../hub/client/client.ts';
import { sealedIn } from './processes.ts';
import { CHECKOUT, LAUNCHER } from './released.ts';

// The ways in besides HTTP, for a hub whose home has the project "shop".

/** An agent's commands are run as `seat`. */
export async function runCommand(home: string, args: string[], seat?: string): Promise<string> {
  const options = { cwd: join(home, 'shop'), env: { ...sealedIn(home), BELFRY_AS: seat } };
  return (await promisify(execFile)(process.execPath, [join(CHECKOUT, LAUNCHER), ...args], options)).stdout;
}

export async function connectMcp(home: string, seat: string): Promise<McpClient & AsyncDisposable> {
  const client = new McpClient({ name: 'bench', version: '1' });
  const env = sealedIn(home) as Record<string, string>;
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(CHECKOUT, LAUNCHER), '--as', seat, 'mcp'],
      cwd: join(home, 'shop'),
      env,
    }),
  );
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
}

export async function useTool(
  client: McpClient,
  name: string,
  input: Record<string, unknown>,
): Promise<void> {
  const { isError, content } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(JSON.stringify(content));
}

/** Milliseconds until `selector` is on screen, with nothing cached. */
export async function paint(
  browser: Browser,
  owner: Client,
  path: string,
  selector: string,
): Promise<number> {
  const { origin, hash } = new URL((await owner.createSignInLink()).url);
  await using page = await browser.newPage();
  await page.goto(`${origin}/app${path}${hash}`, { waitUntil: 'commit' });
  const painted = await page.waitForFunction(
    (wanted) => document.querySelector(wanted) && performance.now(),
    selector,
  );
  return (await painted.jsonValue()) as number;
}
