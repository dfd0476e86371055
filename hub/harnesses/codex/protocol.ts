import * as z from 'zod';

// The part of Codex's app-server protocol that Belfry uses. `codex app-server generate-ts` prints all of it.

export const threadStatus = z.object({ type: z.string(), activeFlags: z.array(z.string()).default([]) });

export type ThreadStatus = z.infer<typeof threadStatus>;

const thread = z.object({
  id: z.string(),
  status: threadStatus,
  parentThreadId: z.string().nullish(),
  path: z.string().nullish(),
});

const item = z.looseObject({ type: z.string(), id: z.string() });

const turn = z.object({
  id: z.string(),
  status: z.string(),
  items: z.array(item),
  error: z.object({ message: z.string(), codexErrorInfo: z.unknown() }).nullish(),
  startedAt: z.number().nullish(),
  completedAt: z.number().nullish(),
});

export type Turn = z.infer<typeof turn>;
const turns = z.object({ data: z.array(turn) });

const anything = z.unknown();

export const RESULTS = {
  initialize: anything,
  'account/read': z.object({ account: z.unknown(), requiresOpenaiAuth: z.boolean() }),
  'config/read': z.object({
    config: z.object({
      projects: z.record(z.string(), z.unknown()).nullish(),
      default_permissions: z.unknown().optional(),
      sandbox_mode: z.string().nullish(),
      sandbox_workspace_write: z.object({ writable_roots: z.array(z.string()).nullish() }).nullish(),
    }),
  }),
  'mcpServerStatus/list': z.object({
    data: z.array(z.object({ name: z.string(), httpOrigin: z.string().nullish() })),
  }),
  'thread/archive': anything,
  'thread/unarchive': anything,
  'thread/start': z.object({ thread }),
  'thread/resume': z.object({ thread, initialTurnsPage: turns.nullish() }),
  'thread/read': z.object({ thread }),
  'thread/unsubscribe': anything,
  'thread/loaded/list': z.object({ data: z.array(z.string()) }),
  'thread/turns/list': turns,
  'turn/start': z.object({ turn: z.object({ id: z.string() }) }),
  'turn/steer': anything,
} satisfies Record<keyof Params, z.ZodType>;

type TurnsPage = { limit: number; itemsView: 'notLoaded' | 'summary' | 'full' };
type Input = { type: 'text'; text: string }[];

export interface Params {
  initialize: { clientInfo: { name: string; version: string }; capabilities: { experimentalApi: boolean } };
  'account/read': Record<string, never>;
  'config/read': { cwd: string };
  'mcpServerStatus/list': { threadId: string; serverName: string; detail: 'toolsAndAuthOnly' };
  'thread/archive': { threadId: string };
  'thread/unarchive': { threadId: string };
  /** Subscribes. A thread stays loaded for as long as it has a subscriber. */
  'thread/start': { cwd: string; model?: string | null; runtimeWorkspaceRoots?: string[] };
  /** Subscribes, loads the thread if it is not loaded, and sends its open requests again. */
  'thread/resume': {
    threadId: string;
    excludeTurns: true;
    runtimeWorkspaceRoots?: string[];
    initialTurnsPage?: TurnsPage;
  };
  'thread/read': { threadId: string };
  'thread/unsubscribe': { threadId: string };
  'thread/loaded/list': Record<string, never>;
  /** Newest first. */
  'thread/turns/list': { threadId: string } & TurnsPage;
  'turn/start': { threadId: string; input: Input };
  /** Adds to a turn that is running. */
  'turn/steer': { threadId: string; expectedTurnId: string; input: Input };
}

export type Method = keyof Params;
export type Result<Name extends Method> = z.infer<(typeof RESULTS)[Name]>;
