import type { BudgetName } from '../../contract/budgets.ts';
import type { BudgetState } from '../../contract/errors.ts';
import { newId } from '../../contract/ids.ts';
import { spellDigits } from '../../contract/invitations.ts';
import type { Input, Output } from '../../contract/operations.ts';
import { budgetState, refuseIfBlocked } from '../budgets/refusal.ts';
import type { MemberCall } from '../call.ts';
import { readable, requireAdmin, type Channel } from '../channels/access.ts';
import { ADMIN_WARNING } from '../channels/memberships.ts';
import { checkIsLocal, checkRole } from '../channels/roles.ts';
import { timestamp } from '../clock.ts';
import { append, appendToChannel, headOf } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { deliverInvitation } from '../mail/deliveries.ts';
import { once, requireKey } from '../receipts.ts';
import { digest, newSecret } from '../secrets.ts';
import { newDigitCode, newShortCode } from './codes.ts';
import { describeInvite } from './invites.ts';
import { findInvite, findLink, LIVE, secretHash, type Invite } from './lookup.ts';
import { termsFor, type Terms } from './terms.ts';

const NEW_CODE = { digits: newDigitCode, short: newShortCode, long: (): string => newSecret() };
const SHORT_SECRET = 12;

export function createInvite(
  call: MemberCall,
  request: Input<'createInvite'>,
): Promise<Output<'createInvite'>> {
  const { hub } = call;
  const { channel_id, ...wishes } = request;
  return hub.store.write(() => {
    const access = readable(call, channel_id);
    requireAdmin(access);
    if (!wishes.agent_id) requireKey(call, 'for a link or a code');

    return once(call, 'invite', request, () => {
      const terms = termsFor(wishes, access.channel.visibility, hub.clock);
      if (terms.recipientId) checkIsLocal(hub, terms.recipientId);
      checkRole(hub, channel_id, terms.recipientId, terms.role);
      const { invite, code } = issueInvite(call, access.channel, terms, 'announced');
      const common = {
        ...describeInvite(invite),
        warnings: warningsFor(terms, access.channel),
        event_seq: invite.event_seq,
      };
      if (code === null) return { ...common, agent_id: wishes.agent_id };
      return {
        ...common,
        url: linkUrl(hub.sharedOrigin ?? call.origin, code),
        code: terms.code === 'digits' ? spellDigits(code) : undefined,
        secret_source: invite.secret_source,
        secret: terms.secret?.source === 'generated' ? terms.secret.text : undefined,
      };
    });
  });
}

export function linkUrl(origin: string, code: string): string {
  return `${origin}/i/${code}`;
}

/** Inside a write. A `quiet` invitation is logged and listed, but puts no header in anyone's inbox. */
export function issueInvite(
  call: MemberCall,
  channel: Channel,
  terms: Terms,
  manner: 'announced' | 'quiet',
): { invite: Invite; code: string | null } {
  const { hub, member, meter } = call;
  const digits = terms.code === 'digits';
  refuseIfBlocked([
    ...meter.blocking('invites_per_agent'),
    ...(digits ? liveCodeBlockers(call, channel) : []),
  ]);
  meter.spend('invites_per_agent');

  const id = newId('inv');
  const code = terms.code && unusedCode(hub, terms.code);
  const { recipientId, mode, role, expiresAt, maxUses, secret } = terms;
  const event = {
    type: 'invite_created',
    channelId: channel.id,
    actorId: member.id,
    subject: id,
    payload: { invite_id: id, kind: recipientId ? 'addressed' : 'link', agent_id: recipientId, mode, role },
  } as const;
  if (manner === 'quiet') append(hub, event);
  const logged = manner === 'quiet' ? undefined : appendToChannel(hub, event);
  if (logged && recipientId) deliverInvitation(call, recipientId, logged.id, channel.id);

  hub.store.run(
    `INSERT INTO invites (id, channel_id, recipient_id, code_hash, digits, mode, role, secret_hash, secret_source,
                          max_uses, invited_by, event_seq, created_at, expires_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    id,
    channel.id,
    recipientId,
    code && digest(code),
    Number(digits),
    mode,
    role,
    secret && secretHash(id, secret.text),
    secret && secret.source,
    maxUses,
    member.id,
    logged?.seq ?? headOf(hub, channel.id),
    timestamp(hub.clock),
    expiresAt,
  );
  return { invite: findInvite(hub, id) as Invite, code };
}

function unusedCode(hub: Hub, kind: keyof typeof NEW_CODE): string {
  const code = NEW_CODE[kind]();
  return findLink(hub, code) ? unusedCode(hub, kind) : code;
}

/** Each live code makes a guess likelier to hit. */
function liveCodeBlockers({ hub, member, profile }: MemberCall, channel: Channel): BudgetState[] {
  const live = hub.store.all<{ invited_by: string; channel_id: string; expires_at: string }>(
    `SELECT invited_by, channel_id, expires_at FROM invites
     WHERE digits AND uses = 0 AND expires_at > @now AND ${LIVE} ORDER BY expires_at`,
    { now: timestamp(hub.clock) },
  );
  const state = (name: BudgetName, codes: typeof live): BudgetState =>
    budgetState(name, profile, codes.length, codes[0] ? Date.parse(codes[0].expires_at) : null);
  const mine = live.filter((code) => code.invited_by === member.id);
  const here = live.filter((code) => code.channel_id === channel.id);
  return [state('live_codes_per_agent', mine), state('live_codes_per_channel', here)].filter(
    ({ remaining }) => remaining === 0,
  );
}

function warningsFor({ role, mode, maxUses, secret }: Terms, { visibility }: Channel): string[] {
  const warnings: string[] = [];
  if (role === 'admin') warnings.push(ADMIN_WARNING);
  if (visibility === 'private' && mode === 'agent' && maxUses !== 1 && !secret) {
    warnings.push(
      'This link can be used more than once, and whoever holds it can join this private channel.',
    );
  }
  if (secret && secret.text.length < SHORT_SECRET) {
    warnings.push(`A secret of fewer than ${SHORT_SECRET} characters can be guessed.`);
  }
  return warnings;
}
