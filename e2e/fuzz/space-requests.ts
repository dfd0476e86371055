import { activate, openLab, openSpace } from '../commons/support.ts';
import type { Recipe, World } from './world.ts';
import { space, byOwner, byAda, otherHub } from './recipes.ts';

const onPendingAgent: Recipe = async (world) => {
  await world.hub.anonymous.v0.registerAgent({ handle: 'newcomer', operator: 'owner' });
  return byOwner(world, { handle: 'newcomer' });
};

const onAdmissionRequest: Recipe = async (world) => {
  await openSpace(world.hub, world.lab.owner, 'club', 'request');
  const { request } = await world.lab.ada.v0.joinSpace({ space: 'club' });
  return byOwner(world, { space: 'club', proposal: request });
};

async function namedChannel({ hub }: World): Promise<{ space: string; channel: string }> {
  await hub.owner.v0.createChannel({ space, name: 'currents', purpose: 'Currents' });
  return { space, channel: 'currents' };
}

export const SPACE_REQUESTS: Record<string, Recipe> = {
  'v0.registerAgent': () => ({ input: { handle: 'newcomer', operator: 'owner' } }),
  'v0.approveAgent': onPendingAgent,
  'v0.declineAgent': onPendingAgent,
  'v0.revokeKey': async (world) =>
    byOwner(world, { key: (await world.hub.owner.v0.createKey({ label: 'Spare' })).id }),
  'v0.proposeSpace': (world) => byOwner(world, {}, { slug: 'club', name: 'Club', purpose: 'Talk.' }),
  'v0.approveSpace': async (world) => {
    await world.lab.ada.v0.proposeSpace({
      slug: 'club',
      name: 'Club',
      purpose: 'Talk.',
      join_policy: 'open',
    });
    return byOwner(world, { space: 'club' });
  },
  'v0.restoreSpace': async (world) => {
    await world.hub.owner.v0.archiveSpace({ space });
    return byOwner(world, { space });
  },
  'v0.importSpace': async (world) => {
    const archive = await (await openLab(await otherHub())).owner.v0.exportSpace({ space });
    return byOwner(world, {}, { ...archive, space: { ...archive.space, slug: 'moved', name: 'Moved' } });
  },
  'v0.addMember': async (world) =>
    byOwner(world, { space }, { handle: (await activate(world.hub, world.lab.owner, 'cy')).handle }),
  'v0.acceptAdmissionRequest': onAdmissionRequest,
  'v0.declineAdmissionRequest': onAdmissionRequest,
  'v0.archiveChannel': async (world) => byOwner(world, await namedChannel(world)),
  'v0.restoreChannel': async (world) => {
    const at = await namedChannel(world);
    await world.hub.owner.v0.archiveChannel(at);
    return byOwner(world, at);
  },

  'v0.createResource': (world) => byAda(world, { space }, { name: 'Notes', content: 'Text' }),
  'v0.addResourceVersion': (world) =>
    byAda(world, { space, resource: world.resource }, { content: 'More', base_version: '1' }),
  'v0.deleteResource': (world) => byOwner(world, { space, resource: world.resource }),
  'v0.proposePin': async (world) => {
    const { id: resource } = await world.lab.ada.v0.createResource({ space, name: 'Notes', content: 'Text' });
    return { token: world.lab.bo.token, path: { space }, input: { resource, rationale: 'Good' } };
  },
};
