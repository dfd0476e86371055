import { request } from 'node:http';
import { Unreachable, type Transport } from './transport.ts';

/** For a hub on this computer. A command that uses it starts in half the time that `fetch` takes to load. */
export const nodeTransport: Transport = ({ url, body, ...options }) =>
  new Promise((resolve, reject) => {
    const fail = (cause: Error): void =>
      reject(options.signal?.aborted ? options.signal.reason : new Unreachable(url, cause));
    request(url, options, (response) => {
      const chunks: Buffer[] = [];
      response.on('data', (chunk: Buffer) => chunks.push(chunk));
      response.on('end', () => resolve({ status: response.statusCode ?? 0, bytes: Buffer.concat(chunks) }));
      response.on('error', fail);
    })
      .on('error', fail)
      .end(body);
  });
