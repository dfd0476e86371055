// Does what Claude Code's `mcp add` and `mcp remove` do to its state file, and logs each call.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const given = process.argv.slice(2);
appendFileSync(join(homedir(), 'calls.log'), `claude ${given.slice(0, 5).join(' ')}\n`);

const [, verb, , , name = '', , command, ...args] = given;
const file = join(process.env.CLAUDE_CONFIG_DIR ?? homedir(), '.claude.json');
const state = JSON.parse(existsSync(file) ? readFileSync(file, 'utf8') : '{}') as { mcpServers?: object };
const entry = verb === 'add' ? { type: 'stdio', command, args, env: {} } : undefined;
writeFileSync(
  file,
  JSON.stringify({ ...state, mcpServers: { ...state.mcpServers, [name]: entry } }, null, 2),
);
