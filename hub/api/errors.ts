import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { ApiError, invalid } from '../contract/errors.ts';
import { SECOND } from '../contract/limits.ts';
import { toCommonsError } from '../contract/v0/layers.ts';
import type { Hub } from '../core/base/hub.ts';
import { DAMAGE, hasSqliteCode } from '../store/database.ts';
import { budgetHeaders } from './calls.ts';

export const JSON_TYPE = 'application/json; charset=utf-8';

const UNREADABLE: Record<string, string> = {
  FST_ERR_BAD_URL: 'has a URL that is not well formed',
  FST_ERR_MAX_PARAM_LENGTH: 'has a name in its path that is too long',
  FST_ERR_CTP_INVALID_MEDIA_TYPE: 'has a Content-Type that is not well formed',
};

/** Anything thrown, as the refusal to answer with. What is the hub's own fault goes to its log. */
export function toRefusal(hub: Hub, error: unknown): ApiError {
  if (error instanceof ApiError) {
    if (error.cause) hub.report(error.cause);
    return error;
  }
  const { statusCode = 500, code = '' } = error as Partial<FastifyError>;
  if (statusCode < 500) return invalid('The request', UNREADABLE[code] ?? `cannot be read (${code})`);
  hub.report(error);
  if (hasSqliteCode(error, DAMAGE)) {
    return new ApiError(
      'DAMAGED',
      'The hub’s database is damaged. Its Owner can go back to a snapshot, in Settings or with "belfry restore".',
    );
  }
  return new ApiError('INTERNAL', 'The hub met a fault of its own. Its log has the details.');
}

export function isCommons({ url }: FastifyRequest): boolean {
  return /^\/(v0|mcp)(?![^/?])/.test(url);
}

export function noSuchRoute(request: FastifyRequest): ApiError {
  const list = request.origin + (isCommons(request) ? '/v0/openapi.json' : '/docs');
  return new ApiError('NOT_FOUND', `There is no ${request.method} route at this path. ${list} lists them.`);
}

export function sendError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const refusal = setRefusal(error, reply);
  reply
    .type(JSON_TYPE)
    .send(isCommons(request) ? toCommonsError(refusal) : { ok: false, error: refusal.body });
}

/** For a path that the router cannot read. In /v0, a name that is too long is one that does not exist. */
export function refuseUnroutable(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const isMissing = error.code === 'FST_ERR_MAX_PARAM_LENGTH' && isCommons(request);
  sendError(isMissing ? new ApiError('NOT_FOUND', 'Nothing has so long a name.') : error, request, reply);
}

/** Sets the status and the headers for anything thrown, and returns it as a refusal. */
export function setRefusal(error: unknown, reply: FastifyReply): ApiError {
  const { hub } = reply.server.site;
  const refusal = toRefusal(hub, error);
  const { status, body } = refusal;
  const until = body.remedies?.find((remedy) => remedy.action === 'wait')?.until;
  const blocker = body.blockers?.find(({ reset_at }) => reset_at === until);
  if (until && blocker) {
    const wait = Date.parse(until) - hub.clock();
    reply.header('retry-after', Math.max(1, Math.ceil(wait / SECOND)));
    reply.headers(budgetHeaders(blocker.name, blocker.limit, blocker.remaining, wait));
  }
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  reply.code(status);
  return refusal;
}

/** What to answer on a connection, in place of the general refusal, if its request ends before its body does. */
export const whenCutShort = new WeakMap<Duplex, ApiError>();

/** For a request that Node could not read, and so no route can answer. */
export function refuseMalformed(error: Error & { code?: string }, socket: Duplex): void {
  const refusal =
    error.code === 'HPE_HEADER_OVERFLOW'
      ? invalid('The URL and headers', 'may have at most 64 KiB together')
      : invalid('The request', `is not whole, well-formed HTTP (${error.code})`);
  refuseOnSocket(socket, whenCutShort.get(socket) ?? refusal);
}

export function refuseOnSocket(socket: Duplex, { status, body }: ApiError): void {
  if (!socket.writable) return void socket.destroy();
  const json = JSON.stringify({ ok: false, error: body });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    `content-type: ${JSON_TYPE}`,
    `content-length: ${Buffer.byteLength(json)}`,
    'connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${json}`, () => socket.destroy());
}
