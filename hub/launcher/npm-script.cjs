const { onNewEnoughNode } = require('./node-version.cjs');

onNewEnoughNode(() => void import('./scripts.ts'));
