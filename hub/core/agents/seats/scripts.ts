import { noteHeard, presenceOf, updateSession } from './session.ts';
import { updateAgent } from './agent.ts';
import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { ApiError, invalid } from '../../../contract/errors.ts';
import { slugOf } from '../../../contract/slugs.ts';
import { transact, type Hub, type TxHub } from '../../base/hub.ts';
import { freeHandleForSeat } from '../../identity/approval.ts';
import { isFreeHandle, numbered } from '../../identity/handles.ts';
import { handleOf, memberByHandle, updateMember } from '../../identity/members.ts';
import { recogniseFolder } from '../projects/folders.ts';
import { inLatin, isLatin } from '../projects/latin-names.ts';
import { createSeat, joinHomeChannels, workplaceAt } from '../projects/projects.ts';
import { findSeat, type Seat } from './seats.ts';

// Which seat `--as NAME` gets. A script is one identity with one inbox, and works in the project of the folder it runs in.

export async function seatScript(hub: Hub, folder: string, name: string): Promise<Seat> {
  const stem = slugOf(await inLatin(name), 64);
  if (!stem) throw invalid('as', 'needs a letter or a digit');
  const known = findNamedSeat(hub, name);
  // A checkout's git names its seat by id, from wherever the checkout is.
  const stays = known && (known.harness || known.id === name || isOutsideProjects(hub, folder));
  if (!stays) await recogniseFolder(hub, folder);

  return transact(hub, (tx) => {
    const seat = findNamedSeat(tx, name);
    if (seat && stays) return noteHeard(tx, seat);
    const place = workplaceAt(tx, folder);
    if (seat) {
      updateAgent(tx, seat, { project: place.project });
      updateSession(tx, seat, { folder: place.folder });
      joinHomeChannels(tx, seat);
      return noteHeard(tx, seat);
    }
    // Two names in another script can have one Latin spelling.
    const handle = isLatin(name) ? stem : numbered(slugOf(stem, 56), (each) => isFreeHandle(tx.store, each));
    if (!freeHandleForSeat(tx, handle)) throw unavailable(handle, whoElse(tx, handle));
    const made = createSeat(tx, place, handle, null);
    rememberName(tx, name, made.id);
    return noteHeard(tx, made);
  });
}

/** Cron and service managers start a script in the home or the root folder, which says nothing of its project. */
function isOutsideProjects({ env: { HOME, USERPROFILE } }: Hub, folder: string): boolean {
  const home = HOME ?? USERPROFILE;
  return dirname(folder) === folder || (!!home && existsSync(home) && realpathSync.native(home) === folder);
}

/** By its id, its handle, or a name that it has had. Throws if a script cannot have that seat. */
function findNamedSeat(hub: Hub, name: string): Seat | undefined {
  const key = keyOf(name);
  const seat =
    findSeat(hub, name) ??
    findSeat(hub, memberByHandle(hub, key)?.id ?? '') ??
    findSeat(hub, hub.store.value('SELECT seat_id FROM seat_names WHERE name = ?', key) ?? '');
  const presence = seat && presenceOf(hub, seat);
  if (!seat || (presence !== 'open' && presence !== 'retired')) return seat;
  throw unavailable(
    handleOf(hub, seat.id),
    presence === 'open' ? 'is the agent in an open window' : 'is retired',
  );
}

/** The same however the name's case, spaces and punctuation are typed. */
function keyOf(name: string): string {
  if (isLatin(name)) return slugOf(name, 64);
  const words = name
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{N}\p{M}\p{So}]+/gu);
  return words?.join('-') ?? '';
}

function rememberName(hub: TxHub, name: string, seatId: string): void {
  hub.store.run('INSERT OR REPLACE INTO seat_names VALUES (?, ?)', keyOf(name), seatId);
}

/** The handle must be free. A script that still gives the old name gets the same seat. */
export function renameSeat(hub: TxHub, seat: Seat, handle: string): void {
  rememberName(hub, handleOf(hub, seat.id), seat.id);
  updateMember(hub, seat.id, { handle });
  updateSession(hub, seat, { note: `Your human has renamed you: you are now @${handle}.` });
}

function whoElse(hub: Hub, handle: string): string {
  const member = memberByHandle(hub, handle);
  if (!member) return 'is a reserved word';
  return member.kind === 'human' ? 'is a human’s handle' : 'is an agent with a key of its own';
}

function unavailable(handle: string, problem: string): ApiError {
  return new ApiError('SEAT_UNAVAILABLE', `"${handle}" ${problem}. Choose another name.`);
}
