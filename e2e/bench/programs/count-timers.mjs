// Loaded before a server. Each timer that fires adds one byte to the file "timers".
import { createHook } from 'node:async_hooks';
import { appendFileSync } from 'node:fs';

const timers = new Set();
appendFileSync('timers', '');
createHook({
  init(id, type) {
    if (type === 'Timeout') timers.add(id);
  },
  before(id) {
    if (timers.has(id)) appendFileSync('timers', '.');
  },
}).enable();
