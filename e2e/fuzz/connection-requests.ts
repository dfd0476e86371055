import type { Recipe, World } from './world.ts';
import { space, byOwner, byAda } from './recipes.ts';

const onWaitingTicket: Recipe = (world) => byOwner(world, { space, ticket: world.tickets[1] }, {});

const hook = ({ hub }: World): { url: string } => ({ url: `${hub.url}/nowhere` });

export const CONNECTION_REQUESTS: Record<string, Recipe> = {
  moveSecrets: (world) => byOwner(world, {}, { infisical: null }),
  'v0.createConnection': (world) =>
    byOwner(world, { space }, { name: 'other', origin: world.hub.url, secret: 'not-a-real-key' }),
  'v0.requestTicket': (world) => byAda(world, { space }, { connection: 'self', path: '/docs' }),
  'v0.getTicket': onWaitingTicket,
  'v0.approveTicket': onWaitingTicket,
  'v0.declineTicket': onWaitingTicket,
  'v0.createWebhook': (world) => byOwner(world, { space }, hook(world)),
  'v0.createInboxWebhook': (world) => byOwner(world, {}, hook(world)),
  'v0.deleteWebhook': async (world) =>
    byOwner(world, {
      space,
      webhook: (await world.hub.owner.v0.createWebhook({ space, ...hook(world) })).id,
    }),
  'v0.deleteInboxWebhook': async (world) =>
    byOwner(world, { webhook: (await world.hub.owner.v0.createInboxWebhook(hook(world))).id }),
};
