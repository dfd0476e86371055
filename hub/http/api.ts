import { create as contentDisposition } from 'content-disposition';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ApiError } from '../contract/errors.ts';
import { KIB, type Profile } from '../contract/limits.ts';
import { inputIsQuery, PATH_PARAMETER, type Operation } from '../contract/operation.ts';
import { operations, type OperationName } from '../contract/operations.ts';
import { parseInput } from '../contract/parse.ts';
import type { Download } from '../core/attachments/attachments.ts';
import type { Call } from '../core/call.ts';
import { teamOrigin } from '../core/team/team.ts';
import { readFile, readJson } from './body.ts';
import { openCall, reportBudget } from './calls.ts';
import { JSON_TYPE, noSuchRoute } from './errors.ts';
import { handlers } from './handlers.ts';

const SMALL_BODY = 4 * KIB;

/** The local figure holds the largest message even if JSON escapes every byte of it. */
const MESSAGE_BODY: Record<Profile, number> = { pilot: 16 * KIB, local: 128 * KIB };

/** One route per operation of the contract. */
export function addApi(app: FastifyInstance): void {
  for (const [name, operation] of Object.entries<Operation>(operations)) {
    const isForTeam = !app.site.local && !operation.path.startsWith('/v1/');
    if (isForTeam && !operation.team) continue;
    const handle = handlers[name as OperationName] as (call: Call, input: unknown) => unknown;
    const hasBody = !operation.gone && !inputIsQuery(operation);
    const limit = operation.takes === 'message' ? MESSAGE_BODY[app.site.profile] : SMALL_BODY;
    app.route({
      method: operation.method,
      url: operation.path.replace(PATH_PARAMETER, ':$1'),
      // Each route costs the start a little.
      exposeHeadRoute: operation.gives !== undefined,
      async handler(request, reply) {
        if (isForTeam && !teamOrigin(app.site.hub)) throw noSuchRoute(request);
        const call = openCall(request, reply, operation);
        try {
          const given = hasBody ? await readJson(request, limit) : request.query;
          return present(operation, await handle(call, inputOf(operation, request, given)), reply);
        } finally {
          reportBudget(call, reply);
        }
      },
    });
  }
}

function inputOf(operation: Operation, request: FastifyRequest, given: unknown): unknown {
  if (operation.gone) return undefined;
  const feature = inputIsQuery(operation)
    ? undefined
    : operation.unsupported?.(given as Record<string, unknown>);
  if (feature) throw new ApiError('UNSUPPORTED_FEATURE', `${feature} is not offered by this hub.`);
  const input = Object.assign(parseInput(operation.input, given) as object, request.params);
  return operation.takes === 'file' ? { ...input, ...readFile(request) } : input;
}

function present({ gives }: Operation, answer: unknown, reply: FastifyReply): unknown {
  if (gives === 'file') {
    const { name, size, content } = answer as Download;
    reply.type('application/octet-stream').headers({
      ...(size !== undefined && { 'content-length': size }),
      'content-disposition': contentDisposition(name),
      'content-security-policy': "default-src 'none'; sandbox",
    });
    return content;
  }
  reply.type(gives === 'markdown' ? 'text/markdown; charset=utf-8' : JSON_TYPE);
  return gives === 'markdown' ? answer : JSON.stringify({ ok: true, data: answer });
}
