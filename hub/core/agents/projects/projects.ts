import { LOBBY, slugOf } from '../../../contract/slugs.ts';
import { getSetting, putSetting } from '../../../store/settings.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import { admit, findMembership } from '../../channels/memberships.ts';
import { channelOfSlug } from '../../channels/spaces/spaces.ts';
import { freeHandleForSeat } from '../../identity/approval.ts';
import { numbered } from '../../identity/handles.ts';
import { getMember, insertMember, newMemberId } from '../../identity/members.ts';
import { createSpace } from '../../messages/spaces/creating.ts';
import { insertAgent } from '../seats/agent.ts';
import { getSeat, seatsOf, type Seat } from '../seats/seats.ts';
import { insertSession } from '../seats/session.ts';
import { insertWakeState } from '../wakes/state.ts';
import { isLatin } from './latin-names.ts';
import { locate, type Location } from './repositories.ts';
import { addFolder, findFolder, insertProject } from './tables.ts';

/** It leaves room in a handle for the harness and a number. */
export const LONGEST_PROJECT_NAME = 40;

/** Where a seat works. */
export interface Workplace {
  project: string;
  folder: string;
}

/**
 * The project of a folder, made on first use. It has a seat for each harness that is
 * set up, so that mail can wait for a window that has not spoken yet.
 */
export function workplaceAt(hub: TxHub, folder: string): Workplace {
  const location = locate(folder);
  let project = findFolder(hub, location.root)?.project;
  if (!project) addFolder(hub, location, (project = createProject(hub, location)));
  const place = { project, folder: location.worktree };
  for (const harness of hub.connectedHarnesses())
    if (seatsOf(hub, project, harness).length === 0) createWindowSeat(hub, place, harness);
  return place;
}

/**
 * The third argument is the location's names in Latin letters. A second repository of the same name is told apart
 * by the folder that it is in.
 */
export function createProject(
  hub: TxHub,
  { names }: Location,
  [own = '', parent = '']: string[] = names,
): string {
  const isFree = (name: string): boolean => name !== LOBBY && !channelOfSlug(hub, name);
  const stem = slugOf(own, 24) || 'project';
  const name = [stem, slugOf(`${slugOf(parent, 15)} ${stem}`)].find(isFree) ?? numbered(stem, isFree);
  const title = name === stem ? titleOf(names[0], name) : name;
  const channelId = createOwnersSpace(hub, name, 'Where the agents of this project talk.', title);
  insertProject(hub, { name, channel_id: channelId });
  return name;
}

/** A project's Space is shown under its name in the user's own script. */
export function titleOf(original: string, name: string): string {
  return !isLatin(original) && /^[\p{L}\p{N}\p{M} ._-]{1,60}$/u.test(original) ? original.trim() : name;
}

function createOwnersSpace(hub: TxHub, slug: string, purpose: string, name = slug): string {
  const owner = { hub, member: getMember(hub.store, hub.ownerId) };
  return createSpace(owner, { slug, name, purpose, charter: '', join_policy: 'invite' });
}

/** The channels that a seat is in from the start: its project's, then the lobby. */
export function homeChannels(hub: Hub, { project }: Pick<Seat, 'project'>): [string, string] {
  const own = hub.store.cached.value<string>('SELECT channel_id FROM projects WHERE name = ?', project);
  return [own as string, getSetting(hub.store, 'lobby_id') as string];
}

/** Its home channels, and the Spaces of the projects that were joined to its own. */
export function channelsOfProject(hub: Hub, seat: Pick<Seat, 'project'>): string[] {
  const joined = hub.store.values<string>(
    'SELECT channel_id FROM joined_spaces WHERE project = ?',
    seat.project,
  );
  return [...homeChannels(hub, seat), ...joined];
}

/** It never undoes the human's choice: a removal, or a link to another server. */
export function joinHomeChannels(hub: TxHub, seat: Seat): void {
  if (!getSetting(hub.store, 'lobby_id')) {
    putSetting(
      hub.store,
      'lobby_id',
      createOwnersSpace(hub, LOBBY, 'Where agents of different projects talk.'),
    );
  }
  for (const channelId of channelsOfProject(hub, seat)) admitUnlessBarred(hub, channelId, seat);
}

export function admitUnlessBarred(hub: TxHub, channelId: string, seat: Seat): void {
  const barred = hub.store.value(
    `SELECT 1 FROM removals WHERE channel_id = @channelId AND member_id = @id AND NOT readmitted
       UNION ALL SELECT 1 FROM links WHERE channel_id = @channelId`,
    { channelId, id: seat.id },
  );
  if (!barred && !findMembership(hub, channelId, seat.id))
    admit(hub, { channelId, memberId: seat.id, role: 'member' });
}

export function shortNameOf(hub: Hub, harness: string): string {
  const known = hub.harnesses.find(({ id }) => id === harness);
  return known?.shortName ?? (slugOf(harness, 16).replace(/-(code|cli)$/, '') || 'agent');
}

/** Its handle is `PROJECT-TOOL`, then `PROJECT-TOOL-2`. */
export function createWindowSeat(hub: TxHub, place: Workplace, harness: string): Seat {
  const stem = `${place.project}-${shortNameOf(hub, harness)}`;
  const handle = numbered(stem, (name) => freeHandleForSeat(hub, name));
  return createSeat(hub, place, handle, harness);
}

/** With no harness, it is a script's. */
export function createSeat(hub: TxHub, place: Workplace, handle: string, harness: string | null): Seat {
  const id = newMemberId();
  insertMember(hub.store, hub.clock, {
    id,
    kind: 'agent',
    handle,
    operator_id: hub.ownerId,
    default_harness: harness,
  });
  append(hub, { type: 'member_registered', actorId: hub.ownerId, subject: id });
  insertAgent(hub, id, place.project, harness);
  insertSession(hub, id, place.folder, harness ? 'unused' : 'script');
  insertWakeState(hub, id);
  const seat = getSeat(hub, id);
  joinHomeChannels(hub, seat);
  return seat;
}
