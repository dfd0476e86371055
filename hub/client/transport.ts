import { ExplainedError } from '../contract/reasons.ts';

export interface Outgoing {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer> | Blob;
  signal?: AbortSignal;
  /** Whether sending it twice does no more than sending it once. */
  repeatable?: boolean;
}

/** Sends one request. It follows no redirect, and throws `Unreachable` when no whole reply comes. */
export type Transport = (request: Outgoing) => Promise<{ status: number; bytes: Uint8Array }>;

/** No reply came. A write may or may not have happened. */
export class Unreachable extends ExplainedError {
  override readonly name = 'Unreachable';

  constructor(url: URL, cause: unknown) {
    super(`No answer from ${url.origin}.`, { cause });
  }
}

/** The hub of a data folder could be neither found nor started. */
export class NoHub extends ExplainedError {
  override readonly name = 'NoHub';
}

/** `onProgress` is called when the reply begins, and with each part of it. */
export async function fetchTransport(
  { url, ...request }: Outgoing,
  onProgress?: () => void,
): ReturnType<Transport> {
  try {
    const response = await fetch(url, { ...request, redirect: 'manual', credentials: 'omit' });
    const whole = onProgress ? withProgress(response, onProgress) : response;
    return { status: response.status, bytes: new Uint8Array(await whole.arrayBuffer()) };
  } catch (cause) {
    request.signal?.throwIfAborted();
    throw new Unreachable(url, cause);
  }
}

function withProgress({ body }: Response, onProgress: () => void): Response {
  onProgress();
  const watched = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, out) {
      onProgress();
      out.enqueue(part);
    },
  });
  return new Response(body?.pipeThrough(watched));
}
