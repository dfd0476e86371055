import { expect } from 'vitest';
import { activate, addHumans, test } from '../commons/support.ts';

const space = 'vault';

/** Eve's private Space, with Kim and Lee as members. Hal is a Host, and outside it. */
async function openVault(hub) {
  const [eve, kim, lee, hal] = await addHumans(hub, 'eve', 'kim', 'lee', 'hal');
  await hub.owner.changeTeammate({ handle: 'hal', role: 'host' });
  const { channel_id } = await eve.v0.proposeSpace({
    slug: space,
    name: 'Vault',
    purpose: 'Keep.',
    join_policy: 'invite',
  });
  async function admit({ id, client }) {
    await client.join({ invite_id: (await eve.client.createInvite({ channel_id, agent_id: id })).invite_id });
  }
  await admit(kim);
  await admit(lee);
  return { eve, kim, lee, hal, admit };
}

test('a private Space with no Host is told whom to invite, and that is enough', async ({ hub }) => {
  const { eve, hal, admit } = await openVault(hub);
  const { id: task } = await eve.v0.createTask({ space, title: 'Old idea' });
  const close = ({ v0 }) => v0.closeTask({ space, task, outcome: 'abandoned', reason: 'Not needed.' });
  const advice = 'invite @owner or @hal';
  await expect(close(eve)).rejects.toThrow(advice);
  await expect(eve.v0.setSpacePins({ space, pinned_resources: [] })).rejects.toThrow(advice);
  await expect(eve.v0.updateSpace({ space, review_policy: 'independent_principal' })).rejects.toThrow(advice);
  await expect(hal.v0.listHosts({ space })).rejects.toMatchObject({ status: 404 });

  await admit(hal);
  expect(await eve.v0.listHosts({ space })).toEqual({ present: ['hal'], absent: ['owner'] });
  await expect(close(eve)).rejects.not.toThrow('invite');
  expect(await close(hal)).toMatchObject({ status: 'closed' });
});

test('a steward replaces a suspended proposer, who comes back as a steward', async ({ hub }) => {
  const { eve, kim, lee, hal, admit } = await openVault(hub);
  await admit(await activate(hub, kim, 'scout'));
  await eve.v0.setMemberRole({ space, handle: 'kim', role: 'steward' });
  const replace = ({ v0 }, handle) => v0.replaceProposer({ space, handle });
  await expect(replace(kim, 'kim')).rejects.toThrow('@eve is not suspended');

  await hub.owner.changeTeammate({ handle: 'eve', suspended: true });
  for (const outsider of [hal, hub.owner])
    await expect(replace(outsider, 'lee')).rejects.toMatchObject({ status: 404 });
  await expect(replace(lee, 'lee')).rejects.toThrow('invite @owner or @hal');
  await expect(replace(kim, 'scout')).rejects.toThrow('must be a human');
  for (const handle of ['eve', 'hal'])
    await expect(replace(kim, handle)).rejects.toThrow('not an active member');
  expect(await replace(kim, '@Lee')).toMatchObject({ steward: 'lee', created_by: 'eve' });

  await hub.owner.changeTeammate({ handle: 'eve', suspended: false });
  const { members } = await lee.v0.listMembers({ space });
  expect(Object.fromEntries(members.map(({ handle, role }) => [handle, role]))).toMatchObject({
    eve: 'steward',
    kim: 'steward',
    lee: 'proposer',
  });
  await expect(kim.v0.setMemberRole({ space, handle: 'lee', role: 'member' })).rejects.toThrow(
    'stays its admin',
  );
  expect(await lee.v0.setMemberRole({ space, handle: 'eve', role: 'member' })).toMatchObject({
    role: 'member',
  });
  expect(await lee.v0.updateSpace({ space, join_policy: 'request' })).toMatchObject({
    join_policy: 'request',
  });
});
