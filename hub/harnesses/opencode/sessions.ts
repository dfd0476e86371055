import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { parseArgs, promisify } from 'node:util';
import * as z from 'zod';
import { sessionInfo, type Manner, type SessionInfo } from './events.ts';
import type { ApiRequest } from './plugin.ts';
import { SECOND } from '../../contract/limits.ts';
import { askPowerShell, WINDOWS } from '../../windows.ts';

/** Calls opencode's API through the plugin. */
export type Api = (method: ApiRequest['method'], url: string, body?: object) => Promise<unknown>;

export interface Sessions {
  add: (info: SessionInfo) => void;
  /** The conversation that a session belongs to: itself, unless it is a subagent's. */
  rootOf: (id: string) => Promise<SessionInfo>;
}

export function knownSessions(api: Api): Sessions {
  const known = new Map<string, SessionInfo>();
  async function rootOf(id: string): Promise<SessionInfo> {
    const info = known.get(id) ?? sessionInfo.parse(await api('get', `/session/${encodeURIComponent(id)}`));
    known.set(id, info);
    return info.parentID ? rootOf(info.parentID) : info;
  }
  return { add: (info) => void known.set(info.id, info), rootOf };
}

export function mannerOf({ agent, model }: SessionInfo): Manner {
  return {
    agent,
    model: model && { providerID: model.providerID, modelID: model.id, variant: model.variant },
  };
}

/** A plugin is told neither the window's arguments nor which conversation it shows. */
async function argumentsOf(pid: number): Promise<string[]> {
  try {
    if (process.platform === 'linux') return (await readFile(`/proc/${pid}/cmdline`, 'utf8')).split('\0');
    const query = `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CommandLine`;
    const ps = ['-ww', '-o', 'args=', '-p', String(pid)];
    const line = WINDOWS
      ? await askPowerShell(query)
      : (await promisify(execFile)('/bin/ps', ps, { timeout: 10 * SECOND })).stdout;
    return line.replaceAll('"', '').trim().split(/ +/);
  } catch {
    return [];
  }
}

/** What a window was opened with: the conversation that it resumes, and how it would prompt a new one. */
export async function readLaunch(api: Api, pid: number): Promise<{ resumed?: string; manner: Manner }> {
  const { values } = parseArgs({
    args: await argumentsOf(pid),
    strict: false,
    options: {
      continue: { type: 'boolean', short: 'c' },
      session: { type: 'string', short: 's' },
      model: { type: 'string', short: 'm' },
      agent: { type: 'string' },
    },
  });
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const [, providerID, modelID] = /^([^/]+)\/(.+)$/.exec(text(values.model) ?? '') ?? [];
  const manner = {
    agent: text(values.agent),
    model: providerID && modelID ? { providerID, modelID } : undefined,
  };
  if (values.fork || !values.continue || values.session)
    return { resumed: values.fork ? undefined : text(values.session), manner };

  const roots = z
    .array(sessionInfo)
    .catch([])
    .parse(await api('get', '/session?roots=true').catch(() => []));
  return { resumed: roots.toSorted((one, other) => other.time.updated - one.time.updated)[0]?.id, manner };
}
