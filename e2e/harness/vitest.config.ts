import { defineConfig } from 'vitest/config';
import { REPOSITORY } from './box/box.ts';
import { installClis } from './box/clis.ts';
import { boxPool } from './box/pool.ts';

// Before any worker starts, since a first download outlasts the time that one is given.
installClis();

export default defineConfig({
  test: {
    root: REPOSITORY,
    include: ['e2e/harness/*.harness.ts'],
    pool: boxPool,
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
