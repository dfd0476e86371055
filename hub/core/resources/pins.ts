import { invalid } from '../../contract/errors.ts';
import type { V0Input } from '../../contract/v0/operations.ts';
import type { SpaceRecord } from '../../contract/v0/spaces.ts';
import type { MemberCall } from '../call.ts';
import { unpackList } from '../messages/rows.ts';
import { hostedSpace } from '../spaces/authority.ts';
import { changeSpace, describeSpace, logInSpace, type Space } from '../spaces/spaces.ts';
import { resourceIn } from './resources.ts';

/** Inside a write. */
export function replacePins(call: MemberCall, space: Space, pins: string[]): Space {
  if (JSON.stringify(pins) === space.pins) return space;
  logInSpace(call, space.channel_id, 'space_pins_updated', {
    payload: { pinned_resources: pins, previous: unpackList(space.pins) },
  });
  return changeSpace(call.hub, space, { pins: JSON.stringify(pins) });
}

export function setSpacePins(
  call: MemberCall,
  { space: slug, pinned_resources: pins }: V0Input<'setSpacePins'>,
): SpaceRecord {
  const space = hostedSpace(call, slug, 'pin; others can propose a pin');
  if (new Set(pins).size < pins.length) throw invalid('pinned_resources', 'names a Resource twice');
  for (const id of pins) resourceIn(call.hub, space, id);
  return describeSpace(call.hub, replacePins(call, space, pins));
}
