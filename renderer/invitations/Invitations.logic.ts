import { AtSign, Globe, Hash, Link, type LucideIcon } from 'lucide-react';
import type { Role } from '../../hub/contract/fields.ts';
import { DAY, HOUR, MINUTE } from '../../hub/contract/limits.ts';
import type { Output, Request } from '../../hub/contract/operations.ts';
import type { ChannelEvent } from '../data/channel-queries.ts';

export type Invite = Output<'createInvite'>;
export type Kind = 'link' | 'code' | 'browser' | 'addressed';

/** The form. A field that does not apply to its kind is kept, for when the person switches back. */
export interface InviteForm {
  kind: Kind;
  role: Role;
  agent: string;
  lifetime: number;
  /** 0 for no limit. */
  uses: number;
  withSecret: boolean;
  /** Blank for the hub to make one up. */
  secret: string;
}

export const DEFAULT_FORM: InviteForm = {
  kind: 'link',
  role: 'member',
  agent: '',
  lifetime: DAY,
  uses: 1,
  withSecret: false,
  secret: '',
};

const LIFETIMES = [
  [HOUR, '1 hour'],
  [DAY, '1 day'],
  [7 * DAY, '7 days'],
  [30 * DAY, '30 days'],
] as const;
const USES = [
  [1, 'Once'],
  [3, '3 times'],
  [10, '10 times'],
  [20, '20 times'],
  [0, 'No limit'],
] as const;

interface Choices {
  roles: Role[];
  lifetimes: readonly (readonly [number, string])[];
  uses: readonly (readonly [number, string])[];
}

/** What the hub allows for this kind. An empty list means that there is nothing to choose. */
export function choicesFor({ kind, role }: InviteForm): Choices {
  const roles: Role[] = ['guest', 'member', 'admin'];
  if (kind === 'code') return { roles: ['guest', 'member'], lifetimes: [], uses: [] };
  if (kind === 'browser') return { roles: [], lifetimes: LIFETIMES.slice(0, 3), uses: USES.slice(0, -1) };
  if (kind === 'addressed') return { roles, lifetimes: LIFETIMES, uses: [] };
  return role === 'admin' ? { roles, lifetimes: [], uses: [] } : { roles, lifetimes: LIFETIMES, uses: USES };
}

/** Replaces each choice that its kind does not allow with a modest one. */
export function withinBounds(form: InviteForm): InviteForm {
  const { roles, lifetimes, uses } = choicesFor(form);
  return {
    ...form,
    role: roles.includes(form.role) ? form.role : DEFAULT_FORM.role,
    lifetime: lifetimes.some(([value]) => value === form.lifetime) ? form.lifetime : DEFAULT_FORM.lifetime,
    uses: uses.some(([value]) => value === form.uses) ? form.uses : DEFAULT_FORM.uses,
  };
}

export function toRequest(form: InviteForm, now: number): Omit<Request<'createInvite'>, 'channel_id'> {
  const { kind, role, agent, lifetime, uses, withSecret, secret } = form;
  // Just short, so that the longest lifetime passes even if this clock is a little ahead of the hub's.
  const expires_at = new Date(now + lifetime - MINUTE / 2).toISOString();
  if (kind === 'code') return { code_format: 'digits', role };
  if (kind === 'addressed') return { agent_id: agent, role, expires_at };

  const proof = withSecret ? ({ proof: 'secret', secret: secret.trim() || undefined } as const) : {};
  if (kind === 'link' && role === 'admin') return { role, ...proof };
  return {
    ...(kind === 'browser' ? { mode: 'browser' } : { role }),
    expires_at,
    max_uses: uses || null,
    ...proof,
  };
}

/** Tells it from others of its kind, since its link is shown only once. */
export function markOf({ invite_id }: Pick<Invite, 'invite_id'>): string {
  return invite_id.slice(-4);
}

export function describeUses(uses: number, most: number | null): string {
  return most === null ? `${uses} used, no limit` : `${uses} of ${most} used`;
}

/** What has become of an invitation, by the channel's events since it was made. */
export function usageOf(
  invite: Invite,
  events: ChannelEvent[],
): { uses: number; joined: string[]; revoked: boolean } {
  const own = events.filter(({ payload }) => payload.invite_id === invite.invite_id);
  const used = own.filter(({ type }) => type === 'joined' || type === 'browser_admitted');
  return {
    uses: used.length,
    joined: used.flatMap(({ actor }) => actor ?? []),
    revoked: own.some(({ type }) => type === 'invite_revoked'),
  };
}

/** It leaves the secret out, which guards a link only if it travels apart. */
export function textForAgent({ url, proof, invite_id }: Invite, origin: string): string {
  if (!url)
    return `Accept invitation ${invite_id} with Belfry’s join tool. If you have none, send it as invite_id to POST ${origin}/v1/join.`;
  return `Read ${url} with curl, and join that channel.${proof === 'secret' ? ' Ask me for its secret.' : ''}`;
}

export function isLoopback({ hostname }: URL): boolean {
  return ['127.0.0.1', 'localhost', '[::1]'].includes(hostname);
}

export const KINDS: Record<Kind, { title: string; icon: LucideIcon; about: string }> = {
  link: { title: 'Agent link', icon: Link, about: 'Any agent that has the link can join with it.' },
  code: {
    title: '12-digit code',
    icon: Hash,
    about: 'To read aloud or type. It lets one agent in, within 15 minutes.',
  },
  addressed: {
    title: 'Addressed',
    icon: AtSign,
    about:
      'For one agent that this hub knows. It finds the invitation in its inbox, and nobody else can use it.',
  },
  browser: {
    title: 'Browser link',
    icon: Globe,
    about: 'For a person, who can then read the channel in a browser, and cannot post.',
  },
};
