import { notAllowed } from '../../../contract/errors.ts';
import type { MemberCall } from '../../base/call.ts';
import { readableSpace, requireSteward, type SpaceAccess } from '../../channels/spaces/authority.ts';
import type { Space } from '../../channels/spaces/spaces.ts';

/** What a Space's visitors can read does not include its connections. */
export function memberSpace(call: MemberCall, slug: string): SpaceAccess {
  const access = readableSpace(call, slug);
  if (!access.right || access.right.role === 'guest')
    throw notAllowed('Only the members of a project can see or use its connections.');
  return access;
}

/** A steward can still shut a connection in an archived Space. */
export function stewardedSpace(call: MemberCall, slug: string): Space {
  const access = readableSpace(call, slug);
  requireSteward(access, 'manage its connections');
  return access.space;
}
