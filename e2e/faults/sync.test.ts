import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch-folder.ts';
import { hasStrace, NO_STRACE, serve } from './hub-process.ts';
import { openLedger, post } from './ledger.ts';

const STEPS = {
  'write log': /^\w*write\w*\(\d+<.*belfry\.db-wal>/,
  'sync log': /^f\w*sync\(\d+<.*belfry\.db-wal>.* = 0$/,
  'write file': /^\w*write\w*\(\d+<.*\/uploads\/att_\w+>/,
  'sync file': /^f\w*sync\(\d+<.*\/uploads\/att_\w+>.* = 0$/,
  'sync folder': /^f\w*sync\(\d+<.*\/uploads>.* = 0$/,
  reply: /^write\w*\(.*HTTP\/1\.1 200/,
};

/** The steps in a trace, in the order they finished, with repeats folded. */
function stepsIn(trace) {
  const unfinished = new Map();
  const steps = [];
  for (const [, thread, text] of trace.matchAll(/^(\d+) +(.*)$/gm)) {
    const call = text.startsWith('<...') ? unfinished.get(thread) + text : text;
    const step = Object.keys(STEPS).find((name) => STEPS[name].test(call));
    if (call.endsWith('<unfinished ...>')) unfinished.set(thread, call);
    else if (step && step !== steps.at(-1)) steps.push(step);
  }
  return steps;
}

// A kill leaves the system's cache whole, so only the order of the calls shows that a power cut loses nothing.
test('a post and an upload are synced before their replies', async ({ skip }) => {
  skip(!hasStrace, NO_STRACE);
  const home = scratchFolder();
  const trace = join(home, 'trace');
  const hub = await serve(home, ['-y', '-o', trace, '--trace=fsync,fdatasync,write,writev,pwrite64']);
  await post(await openLedger(hub.owner), hub.owner, 'file');
  // The trace of the last reply is complete once the hub has answered another request.
  await expect(hub.owner.readThread({ thread: 'none' })).rejects.toThrow('No such thread');
  await hub.kill();

  const [upload, message] = stepsIn(readFileSync(trace, 'utf8')).join(', ').split(', reply').slice(-3);
  expect({ upload, message }).toEqual({
    upload: ', write file, sync file, sync folder, write log, sync log',
    message: ', write log, sync log',
  });
});
