import { spawn } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { Duplex } from 'node:stream';
import { ExplainedError } from '../../contract/reasons.ts';
import { spawnable } from '../../programs.ts';
import { withSocketName } from '../../socket-paths.ts';
import { WINDOWS } from '../../windows.ts';
import { locateProgram } from '../setup/programs.ts';
import { withoutWindow } from '../variables.ts';

// The daemon listens on a Unix socket, also on Windows. There Node can neither connect to one nor read its times.

export function daemonSocket(home: string): string {
  return join(home, 'app-server-control', 'app-server-control.sock');
}

/** Tells one run of the daemon from the next, by when it made its socket. */
export function runOfDaemon(home: string): number | undefined {
  const socket = daemonSocket(home);
  try {
    if (!WINDOWS) return statSync(socket).ctimeMs;
    const folder = dirname(socket);
    return readdirSync(folder).includes(basename(socket)) ? statSync(folder).mtimeMs : undefined;
  } catch {
    return undefined;
  }
}

function notRunning(): Error {
  return Object.assign(new ExplainedError('Codex’s daemon is not running.'), { code: 'ECONNREFUSED' });
}

/** Codex's own command joins its stdin and stdout to the socket. It ends when its stdin does. */
async function throughProxy(home: string): Promise<() => Duplex> {
  const env = { ...withoutWindow(), CODEX_HOME: home };
  const program = runOfDaemon(home) !== undefined && (await locateProgram('codex', env));
  if (!program) throw notRunning();
  const { command, args } = spawnable(program.file, ['app-server', 'proxy'], { PATH: program.path });
  return () => {
    const proxy = spawn(command, args, {
      cwd: home,
      env,
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
    });
    const stream = new Duplex({
      read: () => void proxy.stdout.resume(),
      write: (chunk, _, done) => void proxy.stdin.write(chunk, () => done()),
      final: (done) => void proxy.stdin.end(() => done()),
      destroy(error, done) {
        proxy.stdin.destroy();
        proxy.stdout.destroy();
        proxy.kill();
        done(error);
      },
    });
    const end = (): void => void stream.destroy(notRunning());
    proxy.on('error', end).on('close', end);
    proxy.stdin.on('error', () => {});
    proxy.stdout.on('data', (chunk) => stream.push(chunk) || proxy.stdout.pause());
    return stream;
  };
}

/** Gives the function that opens a connection to the daemon of a Codex home. */
export async function daemonConnector(home: string): Promise<() => Duplex> {
  return WINDOWS ? throughProxy(home) : () => withSocketName(daemonSocket(home), (name) => connect(name));
}
