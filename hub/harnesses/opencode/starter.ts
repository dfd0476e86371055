import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, open, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import getPort from 'get-port';
import * as z from 'zod';
import { MINUTE, SECOND } from '../../contract/limits.ts';
import { ExplainedError } from '../../contract/reasons.ts';
import { endTree } from '../../process-trees.ts';
import { hasEnded } from '../../processes.ts';
import { spawnable } from '../../programs.ts';
import type { BackgroundAgent, Starter } from '../starting.ts';
import { awaitEnd } from '../tool-processes.ts';

// opencode has no shared service, so each agent is a server of its own, on loopback and with its own password.

const USER = 'opencode';

const refusal = z.object({ data: z.object({ message: z.string() }) });
const providers = z.object({
  providers: z.array(z.object({ id: z.string(), models: z.record(z.string(), z.unknown()) })),
});

async function request(
  { data }: BackgroundAgent,
  path: string,
  body?: object,
  patience = 2 * MINUTE,
): Promise<unknown> {
  const response = await fetch(`${data.url}${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: `Basic ${btoa(`${USER}:${data.password}`)}`,
      'content-type': 'application/json',
    },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  });
  const reply: unknown = await response.json().catch(() => undefined);
  if (response.ok) return reply;
  throw new ExplainedError(
    refusal.safeParse(reply).data?.data.message ?? `opencode answered ${response.status} to ${path}.`,
  );
}

/** The id of the server's process, once it answers to its password. Another program may have that id by now. */
async function findServer(agent: BackgroundAgent): Promise<number | undefined> {
  const pid = Number(agent.data.pid);
  const deadline = Date.now() + MINUTE;
  while (pid && !hasEnded(pid) && Date.now() < deadline) {
    try {
      await request(agent, '/global/health', undefined, 2 * SECOND);
      return pid;
    } catch {
      await sleep(100);
    }
  }
  return undefined;
}

async function startServer(agent: BackgroundAgent): Promise<void> {
  const [port, password] = [await getPort({ host: '127.0.0.1' }), randomUUID()];
  const scratch = await mkdtemp(join(tmpdir(), 'belfry-'));
  const log = await open(join(scratch, 'log'), 'a');
  try {
    const serve = ['serve', '--hostname', '127.0.0.1', '--port', String(port)];
    const { command, args } = spawnable(agent.program, serve, agent.env);
    const server = spawn(command, args, {
      cwd: agent.folder,
      env: { ...agent.env, OPENCODE_SERVER_USERNAME: USER, OPENCODE_SERVER_PASSWORD: password },
      stdio: ['ignore', log.fd, log.fd],
      detached: true,
      windowsHide: true,
    });
    await once(server, 'spawn');
    server.unref();
    await agent.remember({ pid: String(server.pid), url: `http://127.0.0.1:${port}`, password });
    if (await findServer(agent)) return;
    await endTree(server.pid as number, 'SIGKILL');
    const said = stripVTControlCharacters(await readFile(join(scratch, 'log'), 'utf8')).trim();
    throw new ExplainedError(said || 'opencode’s server did not start.');
  } finally {
    await log.close();
    await rm(scratch, { recursive: true }).catch(() => {});
  }
}

/** The server takes a prompt for a model that it lacks, and fails only later. */
async function modelNamed(
  agent: BackgroundAgent,
  typed: string,
): Promise<{ providerID: string; modelID: string }> {
  const models = providers
    .parse(await request(agent, '/config/providers'))
    .providers.flatMap(({ id, models }) =>
      Object.keys(models).map((modelID) => ({ providerID: id, modelID })),
    );
  const model = models.find(({ providerID, modelID }) =>
    [`${providerID}/${modelID}`, modelID].includes(typed),
  );
  if (!model)
    throw new ExplainedError(`opencode has no model ${typed}. "opencode models" lists those that it has.`);
  return model;
}

export const starter: Starter = {
  async launch(agent, { name, model: typed, prompt }) {
    await startServer(agent);
    const model = typed ? await modelNamed(agent, typed) : undefined;
    const session = agent.conversation
      ? await request(agent, `/session/${encodeURIComponent(agent.conversation)}`)
      : await request(agent, '/session', { title: name });
    const { id } = z.object({ id: z.string() }).parse(session);
    await agent.takeSeat({ conversation: id });
    if (prompt)
      await request(agent, `/session/${id}/prompt_async`, { model, parts: [{ type: 'text', text: prompt }] });
  },

  async watch(agent, signal) {
    const pid = await findServer(agent);
    if (pid) await awaitEnd(pid, signal);
  },

  async stop(agent) {
    const pid = await findServer(agent);
    if (!pid) return;
    // Its shell commands are in process groups of their own, which only the server can end.
    if (agent.conversation)
      await request(agent, `/session/${agent.conversation}/abort`, {}, 5 * SECOND).catch(() => {});
    await endTree(pid, 'SIGTERM');
    if (!(await awaitEnd(pid, AbortSignal.timeout(5 * SECOND)))) await endTree(pid, 'SIGKILL');
  },

  attach: ({ data, conversation }) => ({
    args: ['attach', data.url ?? '', '--session', conversation ?? ''],
    env: { OPENCODE_SERVER_USERNAME: USER, OPENCODE_SERVER_PASSWORD: data.password ?? '' },
  }),
};
