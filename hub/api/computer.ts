import { ApiError } from '../contract/errors.ts';
import type { Input, Output } from '../contract/operations.ts';
import type { MemberCall } from '../core/base/call.ts';
import { transact } from '../core/base/hub.ts';
import { append } from '../core/base/log.ts';
import * as setup from '../harnesses/setup/setup.ts';
import type { Served } from './handler.ts';

// The operations on the Owner's computer itself, which no rule of the model covers.

export async function setUp(
  { hub, member }: MemberCall,
  { apply, ...options }: Input<'setUp'>,
): Promise<Output<'setUp'>> {
  if (hub.demo)
    throw new ApiError('UNSUPPORTED_FEATURE', 'A demo hub is thrown away, so no agent is connected to it.');
  if (!apply) return setup.plan(hub.home, { ...options, env: hub.env });
  const done = await setup.apply(hub.home, { ...options, env: hub.env });
  await transact(hub, (tx) => append(tx, { type: 'setup_changed', actorId: member.id }));
  return done;
}

export async function openDemo({ demo }: Served<MemberCall>): Promise<Output<'openDemo'>> {
  return { url: await demo.open() };
}

export function getSharing({ sharing }: Served<MemberCall>): Output<'getSharing'> {
  return sharing.state();
}

export function startSharing(
  { sharing }: Served<MemberCall>,
  settings: Input<'startSharing'>,
): Promise<Output<'startSharing'>> {
  return sharing.change(settings);
}

export function stopSharing({ sharing }: Served<MemberCall>): Promise<Output<'stopSharing'>> {
  return sharing.change(null);
}
