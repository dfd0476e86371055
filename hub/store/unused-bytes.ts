import { read } from 'node:fs';
import { promisify } from 'node:util';
import { GIB, MIB } from '../contract/limits.ts';

// `secure_delete` zeroes a row that is deleted. But when SQLite moves rows between pages, it can leave a copy of one in the
// unused middle of a page: about one row in a thousand, in a table whose rows change size. Only VACUUM clears those.
// The layout is in https://sqlite.org/fileformat.html, under "B-tree Pages".

const readAt = promisify(read);

/** The length of a page's header, by its first byte. Other pages have no unused middle. */
const HEADER_BYTES: Record<number, number> = { 2: 12, 5: 12, 10: 8, 13: 8 };

/** SQLite keeps its locks on the page here, and Windows lets nobody read it. */
const LOCK_PAGE = GIB;

/** Whether `test` passes for what is left in the unused parts of a database file's pages. */
export async function isInUnusedBytes(file: number, test: (text: string) => boolean): Promise<boolean> {
  const buffer = Buffer.alloc(MIB);
  await readAt(file, buffer, 0, 18, 0);
  const pageSize = Math.max(buffer.readUInt16BE(16), 512);
  const zeros = Buffer.alloc(pageSize);
  for (let position = 0; ; position += MIB) {
    const skipped = position === LOCK_PAGE ? pageSize : 0;
    const { bytesRead } = await readAt(file, buffer, 0, MIB - skipped, position + skipped);
    if (bytesRead === 0) return false;
    const unused: Buffer[] = [];
    for (let start = 0; start + pageSize <= bytesRead; start += pageSize) {
      const header = HEADER_BYTES[buffer.readUInt8(start)];
      if (!header) continue;
      const [cells, content] = [buffer.readUInt16BE(start + 3), buffer.readUInt16BE(start + 5)];
      const [from, to] = [start + header + 2 * cells, start + Math.min(content, pageSize)];
      // Most are all zeros, and decoding those would take longer than reading the file.
      if (from < to && buffer.compare(zeros, 0, to - from, from, to) !== 0)
        unused.push(buffer.subarray(from, to));
    }
    if (test(Buffer.concat(unused).toString())) return true;
  }
}
