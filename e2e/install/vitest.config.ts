import { defineConfig } from 'vitest/config';

// Each install fetches packages and builds, so these are not part of "npm test".
export default defineConfig({
  test: { root: import.meta.dirname, include: ['*.install.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
});
