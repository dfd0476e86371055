#!/usr/bin/env node
const { onNewEnoughNode } = require('./node-version.cjs');

onNewEnoughNode(() => {
  const built = `${__dirname}/../../dist/cli.cjs`;
  if (require('node:fs').existsSync(built)) return void require(built);
  console.error('belfry: This checkout is not built yet. Run "npm run build" in it.');
  process.exitCode = 1;
});
