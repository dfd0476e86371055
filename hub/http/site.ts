import type { Profile } from '../contract/limits.ts';
import type { Hub } from '../core/hub.ts';

/** One listener, as its routes see it. */
export interface Site {
  hub: Hub;
  profile: Profile;
  /** Each Host header that it answers to, and the origin which that stands for. */
  origins: Map<string, string>;
}

declare module 'fastify' {
  interface FastifyInstance {
    site: Site;
  }
  interface FastifyRequest {
    /** Set once the guards have passed the request. */
    origin: string;
  }
}
