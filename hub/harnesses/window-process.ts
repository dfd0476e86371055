import { askPowerShell, WINDOWS } from '../windows.ts';

const SHELL = /^(cmd|powershell|pwsh)\.exe$/i;

export const LIST_PROCESSES = `Get-CimInstance Win32_Process -Property ProcessId,ParentProcessId,Name | ForEach-Object { '{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, $_.Name }`;

/** The id of the coding tool's process that started this one. On Windows, shells stand between the two. */
export async function windowProcess(): Promise<number> {
  if (!WINDOWS) return process.ppid;
  const listed = (await askPowerShell(LIST_PROCESSES).catch(() => '')).matchAll(/(\d+) (\d+) (.*)/g);
  const parentsOfShells = new Map(
    Array.from(listed).flatMap(([, pid, parent, name = '']) =>
      SHELL.test(name) ? [[Number(pid), Number(parent)]] : [],
    ),
  );
  // Windows reuses the id of a parent that has ended, so the way up could be a circle.
  const way = new Set([process.ppid]);
  for (const pid of way) way.add(parentsOfShells.get(pid) ?? pid);
  return [...way].at(-1) ?? process.ppid;
}
