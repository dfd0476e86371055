import { isIP, type Socket } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { limitOf } from '../contract/budgets.ts';
import { ApiError, invalid } from '../contract/errors.ts';
import { budgetState, refuseIfBlocked } from '../core/budgets/refusal.ts';
import { housekeeper } from '../core/housekeeping.ts';
import { isCommons } from './errors.ts';

const ALWAYS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
};

/** What stands before every route. */
export function addGuards(app: FastifyInstance): void {
  const { hub, profile, proxied } = app.site;
  const keepHouse = housekeeper(hub);

  const connections = tally(proxied ? Infinity : limitOf('connections_per_ip', profile));
  app.server.maxConnections = limitOf('connections_per_service', profile);
  app.server.on('connection', (socket: Socket) => {
    if (!connections(socket.remoteAddress ?? '', socket)) socket.destroy();
  });

  const most = limitOf('concurrent_requests_per_ip', profile);
  const requests = tally(most);
  app.decorateRequest('origin', '');
  app.addHook('onRequest', (request, reply, done) => {
    reply.headers(ALWAYS);
    if (isCommons(request)) reply.header('x-commons-revision', hub.revision);
    request.origin = ownOrigin(request);
    if (proxied && !isIP(request.ip)) throw invalid('X-Forwarded-For', 'must end in an IP address');
    if (!requests(request.ip, reply.raw)) {
      refuseIfBlocked([budgetState('concurrent_requests_per_ip', profile, most, null)]);
    }
    keepHouse();
    done();
  });
}

/** A web page can send requests to localhost, or point a name of its own here, but cannot forge these headers. */
function ownOrigin({ headers, server }: FastifyRequest): string {
  const { origins } = server.site;
  const origin = origins.get(headers.host?.toLowerCase() ?? '');
  if (!origin) {
    throw new ApiError('FOREIGN_HOST', `The Host header must be ${[...origins.keys()].join(' or ')}.`);
  }
  if (headers.origin !== undefined && headers.origin !== origin) {
    throw new ApiError(
      'FOREIGN_ORIGIN',
      `This hub takes requests from no web page but its own, at ${origin}.`,
    );
  }
  return origin;
}

type Closing = { on(event: 'close', listener: () => void): unknown };

/** Counts things per address until they close. The function it returns says whether there was room for one more. */
function tally(limit: number): (address: string, thing: Closing) => boolean {
  const open = new Map<string, number>();
  return (address, thing) => {
    const count = open.get(address) ?? 0;
    if (count >= limit) return false;
    open.set(address, count + 1);
    thing.on('close', () => {
      const left = (open.get(address) ?? 0) - 1;
      if (left > 0) open.set(address, left);
      else open.delete(address);
    });
    return true;
  };
}
