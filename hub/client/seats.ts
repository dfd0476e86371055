import { byProject } from '../contract/companion/seat-lists.ts';
import type { Output } from '../contract/operations.ts';
import type { Client } from './client.ts';

export type Seats = Output<'listSeats'>;

/** Brings a list of the seats up to date. Only those that have changed are sent, and the others stay the same objects. */
export async function updateSeats(owner: Pick<Client, 'listSeats'>, known?: Seats): Promise<Seats> {
  const news = await owner.listSeats({ after: known?.cursor ?? 0 });
  const byId = new Map([...(known?.seats ?? []), ...news.seats].map((seat) => [seat.agent_id, seat]));
  // A hub that was restored can have lost some.
  if (known && byId.size !== news.total) return updateSeats(owner);
  return { ...news, seats: [...byId.values()].toSorted(byProject) };
}
