// Runs a script in a new box: node e2e/harness/box/run.ts SCRIPT [ARGUMENT]...
import { once } from 'node:events';
import { nodeInBox } from './box.ts';

const box = nodeInBox(process.argv.slice(2), { stdio: 'inherit' });
await once(box, 'exit');
process.exitCode = box.exitCode ?? 1;
