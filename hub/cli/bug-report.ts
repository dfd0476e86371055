// A report is pasted in public. So it is built from versions, counts and Belfry's own codes, and holds no text that a
// person, an agent or another program wrote: no name, no path, and no error's message.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { release } from 'node:os';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import type { Answer } from '../agent/answer.ts';
import { ownerClient, reachHub } from '../client/local.ts';
import { MIB, SECOND } from '../contract/limits.ts';
import { findHarness } from '../harnesses/list.ts';
import { commandState } from '../harnesses/setup/command.ts';
import { reportOn, survey, type Surveyed } from '../harnesses/setup/inspect.ts';
import { checkInterfaces } from '../harnesses/setup/interfaces.ts';
import { thisRuntime } from '../node-runtime.ts';
import { paths, revision } from '../paths.ts';

const MOST_FAULTS = 10;
const MOST_FRAMES = 4;
const FAULT =
  /^(\d{4}-\d\d-\d\dT[\d:.]{12}Z) ((?:(?:ERR|SQLITE|SHELL)_[A-Z_]+|E[A-Z]{3,12}|[A-Za-z]{0,12}Error)(?=:|$))?/;
const FRAME = /^ {4}at .*[\\/]([\w.-]+\.cjs)(:\d+:\d+)\)?$/;

export async function bugReport(home: string): Promise<Answer> {
  const sections = {
    Belfry: installation(),
    System: system(),
    ...(await hubSections(home)),
    'Coding tools': await codingTools(home),
    'Latest faults': latestFaults(home),
  };
  const text = Object.entries(sections).map(
    ([title, lines]) =>
      `${title}\n${(lines.length > 0 ? lines : ['none']).map((line) => `  ${line}`).join('\n')}`,
  );
  return { value: sections, text: text.join('\n') };
}

function installation(): string[] {
  const { node, electron } = process.versions;
  const isAppImage = electron && thisRuntime().program === process.env.APPIMAGE;
  return [
    `${manifest.version}, revision ${revision()}`,
    `Node ${node}${electron ? `, in Electron ${electron}` : ''}${isAppImage ? ', from an AppImage' : ''}`,
  ];
}

function system(): string[] {
  const names = [
    'DISPLAY',
    'WAYLAND_DISPLAY',
    'WSL_DISTRO_NAME',
    'BELFRY_HOME',
    'HTTPS_PROXY',
    'NODE_EXTRA_CA_CERTS',
  ];
  const set = names.filter((name) => process.env[name] || process.env[name.toLowerCase()]);
  const distribution = /^PRETTY_NAME="(.*)"$/m.exec(readIfAny('/etc/os-release'))?.[1];
  const isRestricted = readIfAny('/proc/sys/kernel/apparmor_restrict_unprivileged_userns').trim() === '1';
  return [
    `${process.platform} ${release()} ${process.arch}${distribution ? `, ${distribution}` : ''}`,
    `Variables that are set: ${set.join(', ') || 'none of note'}`,
    ...(isRestricted ? ['AppArmor restricts user namespaces'] : []),
  ];
}

async function hubSections(home: string): Promise<Record<string, string[]>> {
  try {
    const hub = await reachHub(home);
    const owner = ownerClient(hub);
    const [{ version }, { seats, all_paused }, { needs }] = await Promise.all([
      // Without a challenge it would use up the origin at which a browser is waiting to be signed in.
      owner.identifyHub({ challenge: 'report' }),
      owner.listSeats(),
      owner.listNeeds(),
    ]);
    const megabytes = (statSync(join(home, 'belfry.db')).size / MIB).toFixed(1);
    const agents = seats.map(({ harness, presence, state, mode, outlook, unfetched }) => {
      const tool = harness ? (findHarness(harness)?.name ?? 'Another tool') : 'Script';
      return `${tool}: ${presence}, state ${state}, mode ${mode}, wake status ${outlook.code}, ${unfetched} unfetched`;
    });
    return {
      Hub: [
        `${version}, on port ${new URL(hub.url).port}, started by ${hub.program ? 'a command' : 'the app or "belfry serve"'}`,
        `Database of ${megabytes} MB, wakes ${all_paused ? 'paused' : 'on'}`,
      ],
      Agents: tally(agents),
      'Needs you': tally(needs.map(({ kind }) => kind)),
    };
  } catch {
    return {
      Hub: [
        'It does not start, or does not answer. "belfry doctor" says why: read that before you share it.',
      ],
    };
  }
}

function tally(lines: string[]): string[] {
  return [...Map.groupBy(lines, (line) => line)].map(([line, { length }]) => `${length} × ${line}`);
}

async function codingTools(home: string): Promise<string[]> {
  const [surveyed, interfaces] = await Promise.all([survey(home), checkInterfaces()]);
  const tools = surveyed
    .filter(({ program }) => program)
    .map(async (tool) => {
      const { name } = tool.harness;
      const facts = [
        ...tool.registrations.map(reportOn).map(({ part, state }) => `${part} ${state}`),
        ...interfaces.filter(({ about }) => about === name).map(({ status }) => `interface ${status}`),
        `${tool.holds.length} settings in the way`,
      ];
      return `${name} ${await versionOf(tool)}: ${facts.join(', ')}`;
    });
  return [...(await Promise.all(tools)), `The command that they run is ${commandState(home)}`];
}

async function versionOf({ program = '', env }: Surveyed): Promise<string> {
  const { execa } = await import('execa');
  const options = { env, extendEnv: false, stdin: 'ignore', timeout: 10 * SECOND, reject: false } as const;
  const { stdout } = await execa(program, ['--version'], options);
  return /\b\d{1,4}\.\d{1,4}\.\d{1,5}\b/.exec(stdout ?? '')?.[0] ?? '(version unknown)';
}

/** Of each, its time, its code, and its places in Belfry's own files. */
function latestFaults(home: string): string[] {
  const faults: string[][] = [];
  for (const line of readIfAny(join(home, 'hub.log')).split(/\r?\n/)) {
    const [, time, code = 'Another error'] = FAULT.exec(line) ?? [];
    const [, file, place] = FRAME.exec(line) ?? [];
    if (time) faults.push([`${time} ${code}`]);
    else if (file && existsSync(join(dirname(paths.cli), file))) faults.at(-1)?.push(file + place);
  }
  return faults.slice(-MOST_FAULTS).map((parts) => parts.slice(0, 1 + MOST_FRAMES).join(' at '));
}

function readIfAny(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}
