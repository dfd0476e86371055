// The process of one section. Its exit is what ends the section's servers and deletes their folders.
import { constants } from 'node:os';

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

await import(`./sections/${process.argv[2]}.ts`);
process.stdout.write('', () => process.exit());
