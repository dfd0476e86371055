import type { SendOptions } from '@fastify/send';
import type { FastifyInstance, FastifyReply, FastifyRequest, RouteShorthandOptions } from 'fastify';
import Negotiator from 'negotiator';
import { COMPRESSED_ASSET } from '../contract/app-assets.ts';
import { appOrigin, HANDOVER_PATH } from '../contract/app-origin.ts';
import { appOriginOf, nextRunPage } from '../core/identity/owner-access.ts';
import { teamOrigin } from '../core/identity/team/settings.ts';
import { paths } from '../paths.ts';
import { noSuchRoute } from './errors.ts';

/** Whatever gets into a message, it can load nothing and run nothing. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "manifest-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Serves the built UI under /app: to other computers, only on a team hub or for paired phones. Every path but an asset's is one of its views. */
export function addApp(app: FastifyInstance): void {
  const { hub, local, forDevices } = app.site;
  // Not a plugin's hook: a plugin has request and reply classes of its own, and a second shape slows every route.
  const guarded: RouteShorthandOptions = {
    onRequest: (request, _, done) =>
      done(local || forDevices || teamOrigin(hub) ? undefined : noSuchRoute(request)),
  };

  // An asset's name holds the hash of its content.
  app.get<{ Params: { file: string } }>('/app/assets/:file', guarded, (request, reply) =>
    sendAsset(reply, `assets/${encodeURIComponent(request.params.file)}`),
  );
  // The manifest and its icons, whose addresses an installed app remembers.
  app.get<{ Params: { file: string } }>('/app/install/:file', guarded, (request, reply) =>
    sendFile(reply, `install/${encodeURIComponent(request.params.file)}`, { maxAge: 0 }),
  );
  const page = (reply: FastifyReply, framing: string): Promise<FastifyReply> =>
    sendFile(
      reply.headers({
        'content-security-policy': `${POLICY}; ${framing}`,
        'x-commons-web-revision': hub.revision,
      }),
      'index.html',
      { cacheControl: false },
    );
  const view = ({ origin }: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> => {
    const handovers = local ? `frame-src ${appOrigin(origin, '*')}${HANDOVER_PATH}; ` : '';
    return page(reply, `${handovers}frame-ancestors 'none'`);
  };
  app.get('/app', guarded, view);
  app.get('/app/*', guarded, view);
  if (local)
    app.get<{ Querystring: { code?: unknown } }>(HANDOVER_PATH, ({ origin, query: { code } }, reply) =>
      typeof code === 'string'
        ? reply.redirect(nextRunPage(hub, origin, code))
        : page(reply, `frame-ancestors ${appOriginOf(hub, origin)}`),
    );
}

async function sendAsset(reply: FastifyReply, path: string): Promise<FastifyReply> {
  const forGood = { immutable: true, maxAge: '1y' };
  if (!COMPRESSED_ASSET.test(path)) return sendFile(reply, path, forGood);
  reply.header('vary', 'accept-encoding');
  if (new Negotiator(reply.request).encodings(['br']).length === 0) return sendFile(reply, path, forGood);
  const { mime } = await import('@fastify/send');
  const encoded = { 'content-encoding': 'br', 'Content-Type': mime.getType(path) };
  return sendFile(reply, `${path}.br`, forGood, encoded);
}

/** Its library is loaded at the first page, and not at the hub's start. */
async function sendFile(
  reply: FastifyReply,
  path: string,
  options: SendOptions,
  more = {},
): Promise<FastifyReply> {
  const { default: send } = await import('@fastify/send');
  const { type, statusCode, headers, stream } = await send(reply.request.raw, path, {
    ...options,
    root: paths.renderer,
  });
  if (type !== 'file') throw noSuchRoute(reply.request);
  return reply
    .code(statusCode)
    .headers({ ...headers, ...more })
    .send(stream);
}
