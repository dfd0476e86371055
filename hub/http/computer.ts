import { ApiError } from '../contract/errors.ts';
import type { Input, Output } from '../contract/operations.ts';
import type { MemberCall } from '../core/call.ts';
import { append } from '../core/events/log.ts';
import { sharingOf } from './sharing.ts';

// The operations on the Owner's computer itself, which no rule of the model covers.

export async function setUp(
  { hub, member }: MemberCall,
  { apply, remove }: Input<'setUp'>,
): Promise<Output<'setUp'>> {
  if (hub.demo)
    throw new ApiError('UNSUPPORTED_FEATURE', 'A demo hub is thrown away, so no agent is connected to it.');
  const setup = await import('../setup/setup.ts');
  if (!apply) return setup.plan(hub.home, { remove, env: hub.env });
  const done = await setup.apply(hub.home, { remove, env: hub.env });
  await hub.store.write(() => append(hub, { type: 'setup_changed', actorId: member.id }));
  return done;
}

export function getSharing({ hub }: MemberCall): Output<'getSharing'> {
  return sharingOf(hub).state();
}

export function startSharing(
  { hub }: MemberCall,
  settings: Input<'startSharing'>,
): Promise<Output<'startSharing'>> {
  return sharingOf(hub).change(settings);
}

export function stopSharing({ hub }: MemberCall): Promise<Output<'stopSharing'>> {
  return sharingOf(hub).change(null);
}
