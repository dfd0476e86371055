import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';
import wasm from 'zxing-wasm/reader/zxing_reader.wasm?url';
import { ExplainedError } from '../../hub/contract/reasons.ts';

/** A larger picture is scaled down, which bounds the time and memory that it takes. */
const LONGEST_SIDE = 4096;

// Left to itself, the library would fetch its WebAssembly from a CDN.
prepareZXingModule({ overrides: { locateFile: () => wasm } });

/** The text of each QR code in a picture, or in a video's current frame. */
export async function readQrCodes(source: Blob | HTMLVideoElement): Promise<string[]> {
  const picture = await createImageBitmap(source).catch((cause: unknown) => {
    throw new ExplainedError('That file is not a picture that can be read. Try a PNG or a JPEG.', { cause });
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!canvas) throw new ExplainedError('This browser cannot read pictures.');

  // A transparent background would count as black.
  canvas.fillStyle = '#fff';
  canvas.fillRect(0, 0, width, height);
  canvas.drawImage(picture, 0, 0, width, height);
  picture.close();
  const codes = await readBarcodes(canvas.getImageData(0, 0, width, height), { formats: ['QRCode'] });
  return codes.map(({ text }) => text);
}
