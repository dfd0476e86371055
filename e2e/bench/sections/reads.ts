// Reading 50 messages with their bodies.
import { equal } from 'node:assert/strict';
import { chunk, median, sum } from 'simple-statistics';
import type { AgentClient } from '../../../hub/agent/context.ts';
import { operations } from '../../../hub/contract/operations.ts';
import { PAGE as INBOX_PAGE } from '../../../hub/core/agents/mail/inbox-messages.ts';
import { drive, type Exchange } from '../load.ts';
import { interleave, p50, record } from '../measure.ts';
import { createProject, watchSeat } from '../seats.ts';
import { mailBetween } from '../servers/agent-mail.ts';
import { dataOf } from '../servers/belfry.ts';
import { PAGE } from '../servers/server.ts';
import { openSides, post, read, type Side } from '../sides.ts';

const ROUNDS = 11;
const SEATS = 15;
/** An inbox gives a model only so many messages at once. */
const CALLS = Math.ceil(PAGE / INBOX_PAGE.messages);

const sides = await openSides(['ntfy', 'Node echo']);
const [hub] = sides;
const readPage = (side: Side): Promise<number> => p50(read(side, 200));
const targets = [{ against: 'ntfy', atMost: 1 }];
record({
  what: `Reading ${PAGE} messages through \`/v1\``,
  samples: await interleave(sides, ROUNDS, readPage),
  targets,
});

const folder = createProject(hub.server);
const seats = await Promise.all(
  Array.from({ length: SEATS }, (_, n) => watchSeat(hub.server, { folder, n }, async () => {})),
);
hub.conversation.post = mailBetween(seats);
await post(hub, SEATS);

/** Each seat fetches all its mail. The acks between its fetches are not timed. */
async function emptyInboxes(expected: number): Promise<number> {
  let fetched = 0;
  const count = (reply: string): unknown => (fetched += dataOf<'fetchMail'>(reply).messages.length);
  const ask = ({ credentials }: AgentClient, path: string, check: Exchange['check']): Exchange => ({
    request: { method: 'POST', path, headers: { authorization: `Bearer ${credentials.token}` } },
    check,
  });
  const exchanges = seats.flatMap((seat) =>
    Array.from({ length: CALLS }, () => [
      ask(seat, operations.fetchMail.path, count),
      ask(seat, operations.ackMail.path, () => {}),
    ]).flat(),
  );
  const { latencies } = await drive(hub.running.origin, exchanges);
  equal(fetched, expected);
  const fetches = latencies.filter((_, n) => n % 2 === 0);
  return median(chunk(fetches, CALLS).map(sum));
}

async function readInboxes(): Promise<number> {
  await post(hub, SEATS * PAGE, SEATS);
  return emptyInboxes(SEATS * PAGE);
}

await emptyInboxes(SEATS);
record({
  what: `An agent fetching ${PAGE} new messages from its inbox, in ${CALLS} calls`,
  samples: await interleave(
    sides.filter((side) => side === hub || side.name === 'ntfy'),
    ROUNDS,
    (side) => (side === hub ? readInboxes() : readPage(side)),
  ),
  targets,
});
