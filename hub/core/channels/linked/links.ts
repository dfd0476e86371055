import { notFound } from '../../../contract/errors.ts';
import type { Role } from '../../../contract/fields.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import { updateRow } from '../../base/rows.ts';

/** What stays the same for as long as a link lasts, but for the role. */
export interface Link {
  channel_id: string;
  server: string;
  upstream_id: string;
  role: Role | null;
}

/** A row of `links`; the schema says what each column holds. */
export interface LinkRow extends Link {
  pulled_through: number;
  history_through: number | null;
  lost_through: number;
  recover_through: number | null;
  redactions_noted_through: number;
  redactions_cursor: string | null;
  ended: 'unlinked' | 'removed' | null;
  ended_at: string | null;
}

export function findLinkRow({ store }: Hub, channelId: string): LinkRow | null {
  return store.cached.get('SELECT * FROM links WHERE channel_id = ?', channelId) ?? null;
}

export function liveLink(hub: Hub, channelId: string): LinkRow | undefined {
  const link = findLinkRow(hub, channelId);
  return link && !link.ended ? link : undefined;
}

/** Throws for a link that has ended, so a transaction that asks first stores nothing for it. */
export function getLiveLink(hub: Hub, channelId: string): LinkRow {
  const link = liveLink(hub, channelId);
  if (!link) throw notFound('link');
  return link;
}

export function liveLinks(hub: Hub): LinkRow[] {
  return hub.store.all('SELECT * FROM links WHERE ended IS NULL');
}

/** It replaces a link of that channel that has ended. */
export function insertLink({ store }: TxHub, link: Link): void {
  const sql =
    'INSERT OR REPLACE INTO links (channel_id, server, upstream_id, role) VALUES (@channel_id, @server, @upstream_id, @role)';
  store.run(sql, { ...link });
}

export function updateLink(hub: TxHub, channelId: string, changes: Partial<LinkRow>): void {
  updateRow(hub, 'links', channelId, changes, 'channel_id');
}

/** Says that a link, or how far its messages have got, has changed. */
export function announceLink(hub: TxHub, channelId: string): void {
  append(hub, { type: 'link_changed', channelId, actorId: null });
}
