import manifest from '../../../package.json' with { type: 'json' };
import { ApiError } from '../../contract/errors.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { Call, MemberCall } from '../call.ts';
import { timestamp } from '../clock.ts';
import { digest, sign } from '../secrets.ts';
import { teamOrigin } from '../team/team.ts';
import { issueToken } from './credentials.ts';
import { deleteKey, issueKey } from './keys.ts';

/** The proof covers the origin, so a program on another port cannot pass a challenge on to the real hub. */
export function identifyHub(
  { hub, origin, local }: Call,
  { challenge }: Input<'identifyHub'>,
): Output<'identifyHub'> {
  const proof = challenge === undefined || !local ? null : sign(hub.runToken, `${origin} ${challenge}`);
  return { version: manifest.version, demo: hub.demo, local, team_url: teamOrigin(hub) ?? null, proof };
}

/** The code rides in the fragment, which browsers keep out of requests and Referer headers. */
export function createSignInLink({ hub, member, origin }: MemberCall): Promise<Output<'createSignInLink'>> {
  return hub.store.write(() => {
    const { token, expires_at } = issueToken(hub, member.id, 'sign_in_link');
    return { url: `${origin}/app#code=${token}`, expires_at };
  });
}

export function startSession(
  { hub }: Call,
  { code }: Input<'startSession'>,
): Promise<Output<'startSession'>> {
  return hub.store.write(() => {
    const [link] = hub.store.returning<{ member_id: string }>(
      `DELETE FROM credentials WHERE hash = ? AND kind = 'sign_in_link' AND expires_at > ? RETURNING member_id`,
      digest(code),
      timestamp(hub.clock),
    );
    if (link) return issueToken(hub, link.member_id, 'session');
    throw new ApiError(
      'UNAUTHENTICATED',
      'This link was used, or has expired. "belfry open" makes a new one.',
    );
  });
}

export async function endSession({ hub, token = '' }: MemberCall): Promise<Output<'endSession'>> {
  await hub.store.write(() => hub.store.run('DELETE FROM credentials WHERE hash = ?', digest(token)));
  return {};
}

export function createKey(
  { hub, member }: MemberCall,
  { label }: Input<'createKey'>,
): Promise<Output<'createKey'>> {
  return hub.store.write(() => issueKey(hub, member.id, label));
}

export function revokeKey(call: MemberCall, { key_id }: Input<'revokeKey'>): Promise<Output<'revokeKey'>> {
  return call.hub.store.write(() => deleteKey(call, key_id));
}
