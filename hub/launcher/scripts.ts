// What each npm script does. This runs before any package is installed.
import { installChromium, installPackages } from './install.ts';
import { node, tool } from './run.ts';

async function build(): Promise<void> {
  await tool('tsdown', '--config', 'hub/launcher/tsdown.config.ts', '--log-level', 'warn');
  await tool('vite', 'build', '--config', 'renderer/vite.config.ts', '--logLevel', 'warn');
}

async function lint(): Promise<void> {
  await tool('oxfmt', '--check');
  await tool('oxlint', '--type-aware', '--deny-warnings');
  await tool('tsc');
}

const scripts: Record<string, (args: string[]) => Promise<void>> = {
  build,
  lint,
  format: () => tool('oxfmt'),
  async start(args) {
    await build();
    await node('dist/cli.cjs', 'serve', '--open', ...args);
  },
  async test(args) {
    await installChromium();
    await lint();
    await build();
    await tool('vitest', 'run', ...args);
  },
  async 'test:harness'(args) {
    await build();
    await tool('vitest', 'run', '--config', 'e2e/harness/vitest.config.ts', ...args);
  },
  async bench(args) {
    await installChromium();
    await build();
    await node('e2e/bench/main.ts', ...args);
  },
};

const [name = '', ...args] = process.argv.slice(2);
const script = scripts[name];
if (!script) throw new Error(`There is no script named "${name}".`);
await installPackages();
await script(args);
