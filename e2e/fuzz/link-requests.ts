import type { Recipe, World } from './world.ts';
import { type Fields, byOwner, otherHub } from './recipes.ts';

async function invitationElsewhere(): Promise<Fields> {
  const { owner } = await otherHub();
  const { channel_id } = await owner.createChannel({ name: 'Elsewhere' });
  return { invitation: (await owner.createInvite({ channel_id, mode: 'agent' })).url };
}

async function linkedChannel({ hub: { owner } }: World): Promise<{ channel_id: string }> {
  const { channel_id } = await owner.createChannel({ name: 'Linked' });
  await owner.publishChannel({ channel_id, server: (await otherHub()).url });
  return { channel_id };
}

const onLink: Recipe = async (world) => byOwner(world, await linkedChannel(world));

export const LINK_REQUESTS: Record<string, Recipe> = {
  previewLink: async (world) => byOwner(world, {}, await invitationElsewhere()),
  linkChannel: async (world) => byOwner(world, {}, await invitationElsewhere()),
  publishChannel: async (world) =>
    byOwner(world, await world.hub.owner.createChannel({ name: 'Ours' }), { server: (await otherHub()).url }),
  syncLink: onLink,
  unlinkChannel: onLink,
  inviteUpstream: onLink,
  listUpstreamInvites: onLink,
  revokeUpstream: async (world) => {
    const linked = await linkedChannel(world);
    return byOwner(world, { ...(await world.hub.owner.inviteUpstream(linked)), ...linked });
  },
};
