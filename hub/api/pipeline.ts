// Every operation of /v1, /companion and /v0 goes through here, whether it comes as a request or as a tool at /mcp.

import { create as contentDisposition } from 'content-disposition';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { DEVICE_ACCESS, type AnyOperationName } from '../contract/companion/device-access.ts';
import { MAX_PROMPT_BYTES } from '../contract/companion/prompts.ts';
import { ApiError, notAllowed } from '../contract/errors.ts';
import { KIB, type Profile } from '../contract/limits.ts';
import { inputIsQuery, PATH_PARAMETER, type Operation } from '../contract/operation.ts';
import { operations } from '../contract/operations.ts';
import { parseInput } from '../contract/parse.ts';
import { v0Operations, type V0Name } from '../contract/v0/operations.ts';
import { MAX_REQUEST_BYTES } from '../contract/v0/terms.ts';
import type { Call, MemberCall } from '../core/base/call.ts';
import { commit, replayOf } from '../core/base/receipts.ts';
import { requireHost } from '../core/channels/spaces/authority.ts';
import { teamOrigin } from '../core/identity/team/settings.ts';
import type { Download } from '../core/messages/attachments/attachments.ts';
import { expireLeases } from '../core/work/tasks/expiry.ts';
import { readArchiveBody } from './archive-body.ts';
import { readFile, readJson } from './body.ts';
import { openCall, reportBudget } from './calls.ts';
import { admitDevices, checkDeviceInput } from './devices/admitting.ts';
import { JSON_TYPE, noSuchRoute } from './errors.ts';
import * as v0 from './v0/handlers.ts';
import * as v1 from './v1/handlers.ts';

interface Endpoint {
  name: string;
  operation: Operation;
  isV0: boolean;
  handle: (call: Call, input: unknown) => unknown;
}

function endpointsOf(declared: Record<string, Operation>, tables: typeof v0 | typeof v1): Endpoint[] {
  return Object.entries(declared).map(([name, operation]) => {
    const isAsync = Object.hasOwn(tables.asyncHandlers, name);
    const table: Record<string, unknown> = isAsync ? tables.asyncHandlers : tables.handlers;
    const handler = table[name] as Endpoint['handle'];
    const inTransaction: Endpoint['handle'] = (call, input) => commit(call, (tx) => handler(tx, input));
    const handle = isAsync || operation.method === 'GET' ? handler : inTransaction;
    return { name, operation, isV0: declared === v0Operations, handle };
  });
}

const V0_ENDPOINTS = endpointsOf(v0Operations, v0);
const ENDPOINTS = [...endpointsOf(operations, v1), ...V0_ENDPOINTS];

/** One route per operation of the contract. */
export function addOperations(app: FastifyInstance): void {
  const { hub, local, forDevices, sharing, devices, federation, demo } = app.site;
  const admitDevice = forDevices && admitDevices(app);
  for (const endpoint of ENDPOINTS) {
    const { operation } = endpoint;
    const name = (endpoint.isV0 ? `v0.${endpoint.name}` : endpoint.name) as AnyOperationName;
    if (!forDevices && DEVICE_ACCESS[name] === 'pairing') continue;
    const isForTeam = !local && !forDevices && !endpoint.isV0 && !operation.path.startsWith('/v1/');
    if (isForTeam && !operation.team) continue;
    app.route({
      method: operation.method,
      url: operation.path.replace('{path}', '*').replace(PATH_PARAMETER, ':$1'),
      // Each route costs the start a little.
      exposeHeadRoute: operation.gives !== undefined,
      async handler(request, reply) {
        if (isForTeam && !teamOrigin(hub)) throw noSuchRoute(request);
        const call = Object.assign(openCall(request, reply, operation), {
          sharing,
          devices,
          federation,
          demo,
        });
        try {
          admitDevice?.(call, name, reply);
          const input = await readInput(call, endpoint, request);
          checkDeviceInput(call, name, input);
          return present(endpoint, await perform(call, endpoint, input), reply);
        } finally {
          reportBudget(call, reply);
        }
      },
    });
  }
}

/** For a tool or a page. The caller is among the operation's `who`. */
export function performV0(
  call: Call,
  name: V0Name,
  given: unknown,
  path: Record<string, string>,
): Promise<unknown> {
  const endpoint = V0_ENDPOINTS.find((each) => each.name === name) as Endpoint;
  return perform(call, endpoint, Object.assign(parseInput(endpoint.operation.input, given) as object, path));
}

const SMALL_BODY = 4 * KIB;

/** The local figure holds the largest message even if JSON escapes every byte of it. */
const MESSAGE_BODY: Record<Profile, number> = { pilot: 16 * KIB, local: 128 * KIB };

async function readInput(
  call: Call,
  { operation, isV0 }: Endpoint,
  request: FastifyRequest,
): Promise<object> {
  const { gone, takes, unsupported } = operation;
  if (gone) return {};
  if (takes === 'archive') {
    requireHost(call as MemberCall, 'import a project');
    return readArchiveBody(request);
  }
  const limits = { message: MESSAGE_BODY[call.profile], prompt: MAX_PROMPT_BYTES, file: SMALL_BODY };
  const limit = isV0 ? MAX_REQUEST_BYTES : takes ? limits[takes] : SMALL_BODY;
  const body = inputIsQuery(operation) ? undefined : await readJson(request, limit);
  const feature = body && unsupported?.(body as Record<string, unknown>);
  if (feature) throw new ApiError('UNSUPPORTED_FEATURE', `${feature} is not offered by this hub.`);

  const { '*': path, ...parameters } = request.params as Record<string, string>;
  const input = parseInput(operation.input, body ?? request.query) as object;
  return Object.assign(
    input,
    parameters,
    path !== undefined && { path },
    takes === 'file' && readFile(request),
  );
}

async function perform(
  call: Call,
  { name, operation, isV0, handle }: Endpoint,
  input: object,
): Promise<unknown> {
  if (!isV0) return handle(call, input);
  const { hub, member } = call;
  if (operation.method === 'GET') {
    // A full disk keeps leases from expiring, and not the board from being read.
    await expireLeases(hub).catch(() => {});
    return handle(call, input);
  }
  await expireLeases(hub);
  if (!member) return handle(call, input);

  // An agent asks for an operator through these, so it need not have one yet.
  if (operation.who !== 'anyone' || !operation.path.startsWith('/v0/agent')) {
    if (member.kind === 'agent' && !member.operator_id) {
      throw notAllowed(
        'An agent with no operator cannot write through /v0. Ask the Owner to say that you are theirs, or see /join.md.',
      );
    }
    call.meter.spendOnce('space_writes_per_operator');
  }
  if (!operation.keyed) return handle(call, input);
  // What a handler checks before its write would refuse a retry of something that is done.
  const action = `v0 ${name}`;
  return (
    replayOf(call as MemberCall, action, input) ??
    handle({ ...call, receipt: { action, request: input } }, input)
  );
}

function present({ operation: { gives }, isV0 }: Endpoint, answer: unknown, reply: FastifyReply): unknown {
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
  return answer instanceof Uint8Array ? answer : JSON.stringify(isV0 ? answer : { ok: true, data: answer });
}
