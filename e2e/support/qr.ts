import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';

// Given its own binary, the decoder does not fetch one.
const { buffer } = await readFile(
  createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm'),
);
await prepareZXingModule({ overrides: { wasmBinary: buffer }, fireImmediately: true });

/** The text of every QR code in a picture, one to a line. */
export async function readQrCode(picture: Uint8Array): Promise<string> {
  return (await readBarcodes(picture, { formats: ['QRCode'] })).map(({ text }) => text).join('\n');
}
