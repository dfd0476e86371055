// Loaded into every Node under Wine. Two copies of Node stand in for programs that Wine has only in part.
const { execFileSync } = require('node:child_process');
const { writeSync } = require('node:fs');

function listProcesses() {
  const table = execFileSync('wmic', ['process', 'get', 'name,parentprocessid,processid'], {
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 10_000,
  }).toString('utf16le');
  return Array.from(table.matchAll(/(\S+) +(\d+) +(\d+)/g), ([, name, parent, pid]) => ({
    name,
    parent: Number(parent),
    pid: Number(pid),
  }));
}

// The one question that Belfry asks PowerShell here. shells.windows.ts runs the real command.
if (/powershell\.exe$/i.test(process.execPath)) {
  for (const { pid, parent, name } of listProcesses()) writeSync(1, `${pid} ${parent} ${name}\r\n`);
  process.exit(0);
}

// `taskkill /t /f /pid N`
if (/taskkill\.exe$/i.test(process.execPath)) {
  const tree = new Set([Number(process.argv.at(-1))]);
  const reach = process.argv.some((word) => /[/\\]t$/i.test(word)) ? listProcesses() : [];
  for (const each of tree) for (const { parent, pid } of reach) if (parent === each) tree.add(pid);
  for (const pid of tree) {
    try {
      process.kill(pid);
    } catch {
      // It has ended with its parent.
    }
  }
  process.exit(0);
}
