import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { commandFile, commandLine, thisRuntime, type Runtime } from '../../node-runtime.ts';
import { WINDOWS, type CommandLine } from '../../windows.ts';
import { writeAtomically } from '../../write-atomically.ts';
import { connectedHarnesses } from './record.ts';
import { batchScript, quote, shellScript } from './scripts.ts';
import { windowsHookLine } from './windows-hooks.ts';

export { commandFile, quote };

/** The program and arguments that start the MCP server. */
export function serverCommand(home: string): CommandLine {
  return commandLine(home, ['mcp']);
}

/** Windows has this script too, since Git Bash cannot run a batch file when its path and an argument both have spaces. */
function shellFile(home: string): string {
  return join(home, 'bin', 'belfry');
}

function forShell(path: string): string {
  return WINDOWS ? path.replaceAll('\\', '/') : path;
}

/** The command as a POSIX shell must be given it. Git runs its helpers in one on every system. */
export function shellCommand(home: string): string {
  return quote(forShell(shellFile(home)));
}

/**
 * The command line of a hook, and then those of earlier releases, which work too. It does nothing once the script has
 * been deleted with the data folder.
 */
export function hookCommands(home: string, args: string): [string, ...string[]] {
  if (WINDOWS) return [windowsHookLine(commandFile(home), args)];
  const plain = `${shellCommand(home)} hook ${args}`;
  return [`test ! -x ${shellCommand(home)} || exec ${plain}`, plain];
}

function scripts(home: string, runtime: Runtime): [file: string, text: string][] {
  const shell = shellScript(home, { ...runtime, program: forShell(runtime.program) });
  const batch: [string, string][] = WINDOWS ? [[commandFile(home), batchScript(home, runtime)]] : [];
  return [[shellFile(home), shell], ...batch];
}

function holds(file: string, text: string): boolean {
  return existsSync(file) && readFileSync(file, 'utf8') === text;
}

export function commandState(home: string): 'present' | 'missing' | 'stale' {
  if (!existsSync(commandFile(home))) return 'missing';
  return scripts(home, thisRuntime()).every(([file, text]) => holds(file, text)) ? 'present' : 'stale';
}

export function writeCommand(home: string, runtime: Runtime = thisRuntime()): void {
  mkdirSync(dirname(commandFile(home)), { recursive: true, mode: 0o700 });
  for (const [file, text] of scripts(home, runtime)) {
    // Windows refuses to replace a file that a shell is reading.
    if (!WINDOWS || !holds(file, text)) writeAtomically(file, text, { mode: 0o700 });
  }
}

export function removeCommand(home: string): void {
  for (const file of [commandFile(home), shellFile(home)]) rmSync(file, { force: true });
}

/** Points the command at this installation, if set-up has made one or has connected a harness to it. */
export function refreshCommand(home: string): void {
  const state = commandState(home);
  if (state === 'stale' || (state === 'missing' && connectedHarnesses(home).length > 0)) writeCommand(home);
}
