import { ExplainedError } from '../../hub/contract/reasons.ts';
import { invitationIn, type Found } from './Join.logic.ts';

const BETWEEN_FRAMES_MS = 120;

const CAMERA_PROBLEMS: Record<string, string> = {
  NotAllowedError:
    'Belfry may not use the camera. Allow that in your browser or system settings, or use a picture.',
  NotFoundError: 'This computer has no camera. Use a picture of the QR code instead.',
  NotReadableError: 'The camera could not start. Another program may be using it.',
};

export async function scanPicture(picture: Blob): Promise<Found> {
  const texts = await readQrCodes(picture);
  const found = new Map(texts.flatMap((text) => invitationIn(text) ?? []).map((each) => [each.code, each]));
  const [first] = found.values();
  if (found.size > 1)
    throw new ExplainedError('That picture holds several invitations. Crop it to the one you want.');
  if (first) return first;
  throw new ExplainedError(
    texts.length > 0 ? 'That QR code is not an invitation.' : 'No QR code was found in that picture.',
  );
}

/** Shows the camera in `video` until `read` takes a code or the signal aborts, and then turns it off. */
export async function scanCamera<Code>(
  video: HTMLVideoElement,
  read: (text: string) => Code | null | undefined,
  signal: AbortSignal,
  onOtherCode: () => void,
): Promise<Code> {
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { facingMode: 'environment', width: 1280 } })
    .catch((cause: Error) => {
      throw new ExplainedError(CAMERA_PROBLEMS[cause.name] ?? `The camera could not start (${cause.name}).`, {
        cause,
      });
    });
  try {
    signal.throwIfAborted();
    video.srcObject = stream;
    await video.play();
    for (;;) {
      const texts = await readQrCodes(video);
      signal.throwIfAborted();
      const found = texts.map((text) => read(text)).find(Boolean);
      if (found) return found;
      if (texts.length > 0) onOtherCode();
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_FRAMES_MS));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

/** The decoder weighs a megabyte, so it loads on first use. */
async function readQrCodes(source: Blob | HTMLVideoElement): Promise<string[]> {
  return (await import('./decode.ts')).readQrCodes(source);
}
