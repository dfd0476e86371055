import assert from 'node:assert/strict';
import { nodeTransport } from '../../hub/client/node-transport.ts';
import type { Transport } from '../../hub/client/transport.ts';
import { dataEnvelope, errorEnvelope } from '../../hub/contract/envelope.ts';
import { errorCatalogue, generalErrors, type ErrorCode } from '../../hub/contract/errors.ts';
import { PATH_PARAMETER, type Operation } from '../../hub/contract/operation.ts';
import { commonsError } from '../../hub/contract/v0/errors.ts';
import { v0Operations } from '../../hub/contract/v0/operations.ts';
import { operations } from '../../hub/contract/operations.ts';

const patterns = [...Object.values<Operation>(operations), ...Object.values<Operation>(v0Operations)]
  // `{thread}.md` must be tried before `{thread}`.
  .toSorted((one, other) => Number(other.path.endsWith('.md')) - Number(one.path.endsWith('.md')))
  .map((operation) => ({
    operation,
    path: new RegExp(`^${operation.path.replace('{path}', '.+').replace(PATH_PARAMETER, '[^/]+')}/?$`),
  }));

/** Throws unless this is a reply that the contract allows for that request. */
export function checkReply(method: string, url: URL, status: number, bytes: Uint8Array): void {
  const found = patterns.find(
    ({ operation, path }) => operation.method === method && path.test(url.pathname),
  );
  if (status === 200 && found?.operation.gives) return;
  const reply: unknown = JSON.parse(new TextDecoder().decode(bytes));
  const isV0 = url.pathname.startsWith('/v0');
  if (status === 200) {
    assert.ok(found, `${method} ${url.pathname} succeeded, but is not in the contract`);
    (isV0 ? found.operation.output : dataEnvelope(found.operation.output)).parse(reply);
    return;
  }
  if (isV0) return void commonsError.parse(reply);
  const code = errorEnvelope.parse(reply).error.code as ErrorCode;
  const declared = [...generalErrors, ...(found?.operation.errors ?? [])];
  assert.ok(declared.includes(code), `${method} ${url.pathname} does not declare ${code}`);
  assert.equal(status, errorCatalogue[code].status);
}

export const checkedTransport: Transport = async (request) => {
  const reply = await nodeTransport(request);
  checkReply(request.method, request.url, reply.status, reply.bytes);
  return reply;
};
