import type { FastifyInstance } from 'fastify';
import { openCall } from '../calls.ts';
import { JSON_TYPE } from '../errors.ts';

/** The Commons protocol. Its router, schemas and rules are loaded at the first request for it. */
export function addCommons(app: FastifyInstance): void {
  for (const path of ['/v0', '/v0/*']) {
    app.route({
      method: ['GET', 'POST', 'PATCH', 'DELETE'],
      url: path,
      exposeHeadRoute: false,
      handler: async (request, reply) => (await import('./serve.ts')).serve(request, reply),
    });
  }

  app.get('/v0/openapi.json', async (request, reply) => {
    const { origin } = openCall(request, reply);
    return reply
      .type(JSON_TYPE)
      .send((await import('../../contract/openapi.ts')).openApiDocument(origin, 'v0'));
  });

  app.get<{ Params: { handle: string } }>('/v0/members/:handle/avatar', async (request, reply) => {
    const { media_type, image } = (await import('../../core/members/avatars.ts')).readAvatar(
      openCall(request, reply),
      request.params.handle,
    );
    return reply
      .type(media_type)
      .header('content-security-policy', "default-src 'none'; sandbox")
      .send(image);
  });

  app.all('/mcp', async (request, reply) => (await import('./mcp.ts')).serveMcp(request, reply));
}
