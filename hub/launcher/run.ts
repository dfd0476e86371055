import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a program in the checkout, passing signals on. */
export async function attempt(
  program: string,
  ...args: string[]
): Promise<{ code: number; interrupted: boolean }> {
  const child = spawn(program, args, { cwd: ROOT, stdio: 'inherit' });
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);
  const [code] = (await once(child, 'exit')) as [number | null];
  for (const signal of SIGNALS) process.off(signal, forward);
  return { code: code ?? 1, interrupted: child.killed };
}

/** If the program fails, this process ends with its exit code. */
export async function run(program: string, ...args: string[]): Promise<void> {
  const { code } = await attempt(program, ...args);
  if (code !== 0) process.exit(code);
}

export function node(...args: string[]): Promise<void> {
  return run(process.execPath, ...args);
}

/** Runs a package's command on this Node, whichever Node is on PATH. */
export function tool(name: string, ...args: string[]): Promise<void> {
  const folder = join(ROOT, 'node_modules', name === 'tsc' ? 'typescript' : name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as {
    bin: string | Record<string, string>;
  };
  return node(join(folder, typeof bin === 'string' ? bin : (bin[name] ?? name)), ...args);
}
