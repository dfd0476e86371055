import { isIPv6, type AddressInfo } from 'node:net';
import Fastify, { type FastifyInstance } from 'fastify';
import { KIB, MINUTE, SECOND, type Profile } from '../contract/limits.ts';
import { ExplainedError } from '../contract/reasons.ts';
import { addApp } from './app.ts';
import { requireTlsAtProxy } from './devices/admitting.ts';
import { noSuchRoute, refuseMalformed, refuseUnroutable, sendError } from './errors.ts';
import { serveGit } from './git/serve.ts';
import { addGuards } from './guards.ts';
import { addPages } from './pages/routes.ts';
import { addOperations } from './pipeline.ts';
import { portRefusal, type HeldPort } from './port.ts';
import type { Services, Site } from './site.ts';
import { addCommons } from './v0/routes.ts';

export interface Listening {
  url: string;
  port: number;
  close: () => Promise<void>;
}

export interface SharedPlace {
  address: string;
  port: number;
  /** What others call it, if that is not its own address and port. */
  origin: string | undefined;
  tls: { cert: Buffer; key: Buffer } | undefined;
  proxied: boolean;
}

/** How long a request under way may take to finish once its listener is closing. */
const GRACE = 2 * SECOND;

/** A listener cannot close while a connection is in its TLS handshake, for which Node would allow two minutes. */
const HANDSHAKE = 10 * SECOND;

/** An inbox poll carries up to 16 KiB of positions, percent-encoded. A missing Host is the guards' to refuse. */
const HEADERS = { maxHeaderSize: 64 * KIB, requireHostHeader: false };

/** Serves everything, on loopback. */
export async function listenLocally(
  services: Services,
  profile: Profile,
  held: HeldPort,
): Promise<Listening> {
  const { port } = held;
  const site: Site = { ...services, profile, local: true, proxied: false, origins: new Map() };
  for (const name of ['127.0.0.1', 'localhost']) {
    const { host, origin } = new URL(`http://${name}:${port}`);
    site.origins.set(host, origin);
  }
  const app = createServer(site);
  await app.ready();
  const stop = held.serve(app.server);
  return { url: new URL(`http://127.0.0.1:${port}`).origin, port, close: () => close(app, stop) };
}

/** Serves the protocols and the pages to other computers, and the app to a team. It serves nothing of the Owner's machine. */
export async function listenShared(services: Services, place: SharedPlace): Promise<Listening> {
  const { address, tls, proxied } = place;
  const site: Site = { ...services, profile: 'pilot', local: false, proxied, origins: new Map() };
  const app = createServer(site, tls);
  const port = await listen(app, address, place.port);

  const own = new URL(`${tls ? 'https' : 'http'}://${isIPv6(address) ? `[${address}]` : address}:${port}`);
  const { host, origin } = new URL(place.origin ?? own);
  // Not every proxy passes the Host header on.
  site.origins.set(host, origin).set(own.host, origin);
  return { url: origin, port, close: () => close(app) };
}

/** Serves the app and the operations that are declared for devices: no pages, git or /mcp. With no `tls`, a proxy has it. */
export async function listenForDevices(
  services: Services,
  place: Pick<SharedPlace, 'address' | 'port'> & {
    tls?: SharedPlace['tls'];
    origin: (port: number) => string;
  },
): Promise<Listening> {
  const { address, tls } = place;
  const site: Site = {
    ...services,
    profile: 'pilot',
    local: false,
    forDevices: true,
    proxied: !tls,
    origins: new Map(),
  };
  const app = createServer(site, tls);
  const port = await listen(app, address, place.port).catch(async (error: unknown) => {
    await app.close();
    throw error;
  });
  const { host, origin } = new URL(place.origin(port));
  site.origins.set(host, origin);
  // Not every proxy passes the Host header on.
  if (!tls) site.origins.set(`${isIPv6(address) ? `[${address}]` : address}:${port}`, origin);
  return { url: origin, port, close: () => close(app) };
}

function createServer(site: Site, tls?: SharedPlace['tls']): FastifyInstance {
  const app = Fastify({
    ...((tls ? { https: { ...tls, ...HEADERS, handshakeTimeout: HANDSHAKE } } : { http: HEADERS }) as {
      http: typeof HEADERS;
    }),
    trustProxy: site.proxied && ((_, hop) => hop === 0),
    requestTimeout: 5 * MINUTE,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 512 },
    return503OnClosing: false,
    clientErrorHandler: refuseMalformed,
    frameworkErrors: refuseUnroutable,
    // The contract's schemas do this work, so Fastify's compilers are never loaded.
    schemaController: { compilersFactory: { buildValidator: unused, buildSerializer: unused } },
  });
  // Each route reads its own body, once it knows the caller and the limit.
  for (const method of ['POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']) {
    app.addHttpMethod(method, { hasBody: false, overrideExisting: true });
  }
  app.decorate('site', site);
  app.setErrorHandler(sendError);
  app.setNotFoundHandler((request) => {
    throw noSuchRoute(request);
  });
  addGuards(app);
  if (site.forDevices && !tls) requireTlsAtProxy(app);
  addOperations(app);
  addApp(app);
  if (site.forDevices) {
    app.get('/', (_, reply) => reply.redirect('/app'));
    return app;
  }
  addCommons(app);
  addPages(app);
  app.route({
    method: ['GET', 'POST'],
    url: '/git/:repository/*',
    exposeHeadRoute: false,
    handler: serveGit,
  });
  return app;
}

function unused(): never {
  throw new Error('No route has a JSON schema.');
}

async function listen(app: FastifyInstance, host: string, port: number): Promise<number> {
  try {
    await app.listen({ host, port });
    return (app.server.address() as AddressInfo).port;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRNOTAVAIL')
      throw new ExplainedError(`This computer does not have the address ${host} now.`);
    throw portRefusal(port, error) ?? error;
  }
}

async function close(app: FastifyInstance, stopAccepting?: () => Promise<void>): Promise<void> {
  // A connection whose last reply goes out after this point would stay open, waiting for another request.
  const sweep = setInterval(() => app.server.closeIdleConnections(), 5);
  const deadline = setTimeout(() => app.server.closeAllConnections(), GRACE);
  await Promise.all([stopAccepting?.(), app.close()]);
  clearInterval(sweep);
  clearTimeout(deadline);
}
