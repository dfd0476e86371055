import writeFileAtomic, { type Options } from 'write-file-atomic';
import { WINDOWS } from './windows.ts';

/** Windows refuses to replace a file while another program reads it. These are the milliseconds between tries. */
const WAITS = WINDOWS ? [5, 15, 40, 100, 300, 600, 1000] : [];

/** Writes a file so that a reader never sees half of it. */
export function writeAtomically(file: string, content: string | Buffer, options?: Options): void {
  for (const wait of WAITS) {
    try {
      return writeFileAtomic.sync(file, content, options);
    } catch (error) {
      if (!['EPERM', 'EACCES', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  writeFileAtomic.sync(file, content, options);
}
