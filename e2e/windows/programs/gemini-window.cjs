// Stands in for a window of Gemini CLI: it starts its MCP server, and runs its hook with each message that it is sent.
const { spawn } = require('node:child_process');

const { server, hook } = JSON.parse(process.argv[2] ?? '');
const clientInfo = { name: 'gemini-cli-mcp-client', version: '1' };
const opening = [
  { id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
];

const { stdin } = spawn(server.command, server.args);
for (const message of opening) stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
process.on('message', (input) => spawn(hook.command, hook.args).stdin.end(JSON.stringify(input)));
