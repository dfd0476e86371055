import { execFile } from 'node:child_process';
import { win32 } from 'node:path';
import { promisify } from 'node:util';

// How programs are named and given their arguments on Windows.

export const WINDOWS = process.platform === 'win32';

export interface CommandLine {
  command: string;
  args: string[];
}

/** One of Windows' own programs. A bare name would be looked for in the current folder first. */
export function systemProgram(name: string): string {
  return win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', name);
}

/**
 * Runs a batch file from a program that uses no shell. If a quotation mark came first, cmd would drop those around a path that
 * has `&` or a bracket. A word with no space gets no quotation marks, so its special characters are escaped.
 */
export function throughCmd(file: string, args: string[]): CommandLine {
  const words = [file, ...args].map((word) =>
    word.includes(' ') ? word : word.replace(/[&()<>|,;=]/g, '^$&'),
  );
  return { command: systemProgram('cmd.exe'), args: ['/d', '/c', '@', ...words] };
}

/** What a command prints in the PowerShell that comes with Windows. */
export async function askPowerShell(command: string): Promise<string> {
  const program = systemProgram('WindowsPowerShell/v1.0/powershell.exe');
  const asking = promisify(execFile)(program, ['/NoProfile', '/Command', command], {
    windowsHide: true,
    timeout: 10_000,
  });
  asking.child.stdin?.end();
  return (await asking).stdout;
}

/** PowerShell also takes curly quotation marks for plain ones. */
export function quoteForPowerShell(word: string): string {
  return `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}
