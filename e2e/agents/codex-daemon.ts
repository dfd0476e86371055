import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSocketServer, type AddressInfo, type Socket } from 'node:net';
import { dirname } from 'node:path';
import { onTestFinished } from 'vitest';
import { WebSocketServer, type WebSocket } from 'ws';
import { daemonSocket } from '../../hub/harnesses/codex/socket.ts';

// A stand-in that does what Codex's daemon does on its socket. e2e/harness runs the real one.

/** The times that it gives for every turn. */
export const TURN_ENDS = Math.floor(Date.now() / 1000 - 60) * 1000;
export const TURN_STARTS = TURN_ENDS - 60_000;

interface Message {
  id?: number;
  method?: string;
  params?: { threadId?: string; initialTurnsPage?: object; input?: { text: string }[] };
  result?: unknown;
}

interface Turn {
  id: string;
  status: string;
  items: object[];
  error?: object;
  startedAt: number;
  completedAt?: number;
}

interface Thread {
  id: string;
  subscribers: Set<WebSocket>;
  begin: (asked: string) => void;
  /** With last words it has finished, with an error it has failed, and with neither it was interrupted. */
  end: (how?: string | { message: string; codexErrorInfo: string }, item?: object) => void;
  /** Returns what settles it in the terminal. */
  ask: (method: string, params: object, item?: object) => () => void;
  unload: () => void;
  /** Gives it a terminal, as `codex resume` does to an idle thread. Resolves to what kills it: once Belfry watches it, unless the hub is stopped. */
  openTerminal: () => Promise<() => void>;
  /** Another client resumes it, and its terminal stays the same. */
  join: () => void;
}

export interface StandInDaemon {
  /** With a parent it is a subagent, to which every client is subscribed. */
  load: (id: string, parent?: string) => Thread;
  /** The answers that settled a request, and the text that was added to a turn, in order. */
  received: unknown[];
  /** How often it has been asked for a thread's terminal. */
  terminalLookups: number;
  /** Methods that it refuses. */
  unknownMethods: Set<string>;
  clients: Set<WebSocket>;
  start: () => Promise<void>;
  stop: () => Promise<void>;
}

interface Loaded {
  record: { id: string; parentThreadId?: string; status: object };
  subscribers: Set<WebSocket>;
  turn?: Turn;
  terminal?: { name: string; httpOrigin: string };
  requests: Map<number, { message: object; settle: () => void }>;
}

function send(sockets: Iterable<WebSocket>, message: object): void {
  for (const socket of sockets) socket.send(JSON.stringify(message));
}

export async function startDaemon(codexHome: string): Promise<StandInDaemon> {
  const http = createServer();
  const { clients } = new WebSocketServer({ server: http }).on('connection', (socket) => {
    socket.on('message', (data: Buffer) => hear(socket, JSON.parse(data.toString()) as Message));
    socket.on('close', () => threads.forEach(({ subscribers }) => subscribers.delete(socket)));
  });
  const threads = new Map<string, Loaded>();
  let count = 0;

  function announceResume(threadId?: string): void {
    send(clients, { method: 'thread/goal/cleared', params: { threadId } });
  }

  function hear(socket: WebSocket, { id, method, params = {}, result }: Message): void {
    if (id === undefined) return;
    if (!method) {
      const request = [...threads.values()].map(({ requests }) => requests.get(id)).find(Boolean);
      if (request) daemon.received.push(result);
      return request?.settle();
    }
    if (daemon.unknownMethods.has(method))
      return send([socket], { id, error: { message: 'unknown variant' } });
    const thread = threads.get(params.threadId ?? '');
    const page = { data: thread?.turn ? [thread.turn] : [] };
    const results: Record<string, object> = {
      'thread/loaded/list': { data: [...threads.keys()] },
      'thread/turns/list': page,
      'mcpServerStatus/list': { data: thread?.terminal ? [thread.terminal] : [] },
    };
    const initialTurnsPage = params.initialTurnsPage && page;
    send([socket], { id, result: results[method] ?? { thread: thread?.record, initialTurnsPage } });

    if (method === 'mcpServerStatus/list') daemon.terminalLookups++;
    if (method === 'turn/steer') daemon.received.push(params.input?.[0]?.text);
    if (method === 'thread/unsubscribe') thread?.subscribers.delete(socket);
    if (method !== 'thread/resume') return;
    thread?.subscribers.add(socket);
    announceResume(params.threadId);
    thread?.requests.forEach(({ message }) => send([socket], message));
  }

  function load(threadId: string, parentThreadId?: string): Thread {
    const subscribers = new Set(parentThreadId ? clients : []);
    const thread: Loaded = {
      record: { id: threadId, parentThreadId, status: {} },
      subscribers,
      requests: new Map(),
    };
    function become(type: string): void {
      const activeFlags = thread.requests.size > 0 ? ['waitingOnApproval'] : [];
      const status = (thread.record.status = type === 'active' ? { type, activeFlags } : { type });
      send(clients, { method: 'thread/status/changed', params: { threadId, status } });
    }
    threads.set(threadId, thread);
    become('idle');

    return {
      id: threadId,
      subscribers,
      begin: (text) => {
        const items = [{ type: 'userMessage', id: 'asked', content: [{ type: 'text', text }] }];
        thread.turn = { id: `turn-${++count}`, status: 'inProgress', items, startedAt: TURN_STARTS / 1000 };
        become('active');
        send(subscribers, { method: 'turn/started', params: { threadId } });
      },
      end: (how, item) => {
        thread.requests.forEach(({ settle }) => settle());
        const error = typeof how === 'object' ? how : undefined;
        become(error ? 'systemError' : 'idle');
        // Codex stores the end a little later, and until then the turn reads as interrupted.
        const turn = Object.assign(thread.turn as Turn, { status: 'interrupted' });
        setTimeout(() => {
          if (item) turn.items.push(item);
          if (typeof how === 'string') turn.items.push({ type: 'agentMessage', id: 'said', text: how });
          const status = error ? 'failed' : how ? 'completed' : 'interrupted';
          Object.assign(turn, { status, error, completedAt: TURN_ENDS / 1000 });
        }, 10);
      },
      ask: (method, params, item) => {
        const id = ++count;
        const message = { id, method, params: { threadId, turnId: thread.turn?.id, ...params } };
        const settle = (): void => {
          thread.requests.delete(id);
          send(subscribers, { method: 'serverRequest/resolved', params: { threadId, requestId: id } });
          become('active');
        };
        if (item) thread.turn?.items.push(item);
        thread.requests.set(id, { message, settle });
        become('active');
        send(subscribers, message);
        return settle;
      },
      openTerminal: async () => {
        const server = createSocketServer().listen(0, '127.0.0.1');
        await once(server, 'listening');
        const { port } = server.address() as AddressInfo;
        thread.terminal = { name: 'codex_tui', httpOrigin: `http://127.0.0.1:${port}` };
        const watchers: Socket[] = [];
        server.on('connection', (socket) => watchers.push(socket));
        announceResume(threadId);
        if (clients.size > 0) await once(server, 'connection');
        return () => {
          server.close();
          for (const watcher of watchers) watcher.destroy();
        };
      },
      join: () => announceResume(threadId),
      unload: () => {
        become('notLoaded');
        threads.delete(threadId);
        send(clients, { method: 'thread/closed', params: { threadId } });
      },
    };
  }

  const daemon: StandInDaemon = {
    load,
    received: [],
    terminalLookups: 0,
    unknownMethods: new Set(),
    clients,
    start: async () => {
      mkdirSync(dirname(daemonSocket(codexHome)), { recursive: true });
      await once(http.listen(daemonSocket(codexHome)), 'listening');
    },
    stop: async () => {
      clients.forEach((socket) => socket.terminate());
      await new Promise((resolve) => http.close(resolve));
    },
  };
  await daemon.start();
  onTestFinished(daemon.stop);
  return daemon;
}
