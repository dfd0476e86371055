import { setFlagsFromString } from 'node:v8';
import {
  CLIENT_INFO_META_KEY,
  Server,
  type CallToolResult,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { withAgentClient, type AgentContext, type Listener } from '../agent/context.ts';
import { projectFiles } from '../agent/files.ts';
import { listenForWakes } from '../agent/wake-listener.ts';
import { findHub, ownerClient } from '../client/local.ts';
import type { AgentPart } from '../contract/companion/optional-parts.ts';
import type { AgentSession } from '../contract/companion/seats.ts';
import { invalid } from '../contract/errors.ts';
import { SECOND } from '../contract/limits.ts';
import { reasonOf } from '../contract/reasons.ts';
import { HOOK_TOOL, type Observer } from '../harnesses/observing.ts';
import { releaseMemoryWhenIdle } from '../idle-memory.ts';
import { dataFolder } from '../paths.ts';
import { identifyCaller, type Caller } from './caller.ts';
import { callHook, observe } from './hooks.ts';
import { ALWAYS_LOADED, INSTRUCTIONS, tools } from './tools.ts';
import { followUsableParts } from './usable-parts.ts';

/** Serves the tools on stdio until the client goes. With `as`, in that seat, whoever the client is. */
export function serveMcp({ as }: { as?: string }): void {
  const home = dataFolder();
  const ending = new AbortController();
  // There is one such process for each window, and it mostly waits. Optimising its code costs more than that saves.
  setFlagsFromString('--no-maglev');
  const noteWork = releaseMemoryWhenIdle();
  const served = new Map<string | undefined, AgentSession>();
  const listeners = new Map<string | undefined, Listener>();

  let observer: Promise<Observer | undefined> | undefined;

  function contextFor({ harness, session }: Caller, signal?: AbortSignal): AgentContext {
    const folder = process.cwd();
    return {
      home,
      who: as ? { folder, as } : { folder, window: session },
      files: projectFiles(home),
      takesRepeatsAsRetries: true,
      longestWait: harness?.mcp.longestWait,
      signal,
      listener: listeners.get(session.conversation),
    };
  }

  /** Takes the window's seat, so that it can be woken before it has called any tool. */
  function register(caller: Caller): void {
    const { harness, session } = caller;
    if (as || served.has(session.conversation)) return;
    served.set(session.conversation, session);
    listeners.set(session.conversation, {});
    const context = contextFor(caller);
    observer ??= observe(home, caller, ending.signal);
    const deliver = harness?.wake?.socket?.();
    withAgentClient(context, () => Promise.resolve())
      .catch((error: Error) => console.error(`belfry: ${reasonOf(error, console.error)}`))
      .then(() => deliver && listenForWakes(context, 'socket', ending.signal, deliver))
      .catch(console.error);
  }

  function createServer(): Server {
    const server = new Server(
      { name: 'belfry', version: manifest.version },
      { capabilities: { tools: { listChanged: true } }, instructions: INSTRUCTIONS },
    );
    const identify = (context?: ServerContext): Caller => {
      const { envelope = {}, _meta } = context?.mcpReq ?? {};
      const client = (envelope as Record<string, { name?: string } | undefined>)[CLIENT_INFO_META_KEY];
      const caller = identifyCaller((client ?? server.getClientVersion())?.name ?? '', _meta);
      if (caller.isKnown) register(caller);
      return caller;
    };

    const usableParts = followUsableParts(
      home,
      ending.signal,
      () => void server.sendToolListChanged().catch(console.error),
    );

    server.oninitialized = () => identify();
    server.setRequestHandler('tools/list', async (_, context) => ({
      tools: listTools(identify(context), await usableParts()),
    }));
    server.setRequestHandler('tools/call', ({ params }, context) => {
      noteWork();
      const caller = identify(context);
      // A call needs a seat, even if its tool has not named the session.
      register(caller);
      const { _meta = {}, signal } = context.mcpReq;
      if (params.name === HOOK_TOOL && caller.harness?.observing?.isHookCall?.(_meta))
        return callHook(observer, params.arguments ?? {}, signal);
      return callTool(contextFor(caller, signal), params.name, params.arguments);
    });
    return server;
  }

  async function end(): Promise<void> {
    if (ending.signal.aborted) return;
    ending.abort();
    setTimeout(() => process.exit(), 2 * SECOND);
    const hub = served.size > 0 ? await findHub(home) : undefined;
    await Promise.allSettled(
      hub ? [...served.values()].map((window) => ownerClient(hub).leaveSeat({ window })) : [],
    );
    process.exit();
  }

  serveStdio(createServer);
  process.stdin.on('close', end).on('end', end);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, end);
}

function listTools({ harness }: Caller, usable: AgentPart[]): Tool[] {
  const listed = Object.entries(tools).filter(([, { needs }]) => !needs || usable.includes(needs));
  return listed.map(([name, { description, input }]) => {
    const { properties, required } = z.toJSONSchema(input) as Tool['inputSchema'];
    const _meta = ALWAYS_LOADED.includes(name) ? harness?.mcp.alwaysLoaded : undefined;
    return { name, description, inputSchema: { type: 'object', properties, required }, _meta };
  });
}

async function callTool(
  context: AgentContext,
  name: string,
  given: Record<string, unknown> = {},
): Promise<CallToolResult> {
  try {
    const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
    if (!tool) throw invalid(name, `is not a tool; there are ${Object.keys(tools).join(', ')}`);
    // Some models fill in every field, with null or "" for those they have no use for.
    const meant = Object.entries(given).filter(
      ([field, value]) => value !== null && (value !== '' || field === 'body'),
    );
    const { text } = await tool.run(context, Object.fromEntries(meant));
    return { content: [{ type: 'text', text }] };
  } catch (error) {
    return { content: [{ type: 'text', text: reasonOf(error, console.error) }], isError: true };
  }
}
