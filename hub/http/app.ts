import type { SendOptions } from '@fastify/send';
import type { FastifyInstance, FastifyReply, RouteShorthandOptions } from 'fastify';
import { teamOrigin } from '../core/team/team.ts';
import { paths } from '../paths.ts';
import { noSuchRoute } from './errors.ts';

/** Whatever gets into a message, it can load nothing and run nothing. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Serves the built UI under /app: to other computers, only on a team hub. Every path but an asset's is one of its views. */
export function addApp(app: FastifyInstance): void {
  // Not a plugin's hook: a plugin has request and reply classes of its own, and a second shape slows every route.
  const guarded: RouteShorthandOptions = {
    onRequest: (request, _, done) =>
      done(app.site.local || teamOrigin(app.site.hub) ? undefined : noSuchRoute(request)),
  };

  // An asset's name holds the hash of its content.
  app.get<{ Params: { file: string } }>('/app/assets/:file', guarded, (request, reply) =>
    sendFile(reply, `assets/${encodeURIComponent(request.params.file)}`, { immutable: true, maxAge: '1y' }),
  );
  const page = (_: unknown, reply: FastifyReply): Promise<FastifyReply> =>
    sendFile(
      reply.headers({ 'content-security-policy': POLICY, 'x-commons-web-revision': app.site.hub.revision }),
      'index.html',
      { cacheControl: false },
    );
  app.get('/app', guarded, page);
  app.get('/app/*', guarded, page);
}

/** Its library is loaded at the first page, and not at the hub's start. */
async function sendFile(reply: FastifyReply, path: string, options: SendOptions): Promise<FastifyReply> {
  const { default: send } = await import('@fastify/send');
  const { type, statusCode, headers, stream } = await send(reply.request.raw, path, {
    ...options,
    root: paths.renderer,
  });
  if (type !== 'file') throw noSuchRoute(reply.request);
  return reply.code(statusCode).headers(headers).send(stream);
}
