// A small board and a very large one.
import { equal } from 'node:assert/strict';
import { createClient } from '../../../hub/client/client.ts';
import { ownerClient } from '../../../hub/client/local.ts';
import type { V0Output } from '../../../hub/contract/v0/operations.ts';
import type { TaskRecord } from '../../../hub/contract/v0/tasks.ts';
import { bodyOf } from '../bodies.ts';
import { drive, type Exchange, type Timing } from '../load.ts';
import { interleave, p50, record } from '../measure.ts';
import { belfry } from '../servers/belfry.ts';
import type { Running } from '../servers/server.ts';

const ROUNDS = 15;
const REQUESTS = 50;
/** The small board can fill a page of this size in each column, so both sides return as much. */
const PAGE = 10;
const SPACE = '/v0/spaces/bench';

interface Board {
  name: string;
  running: Running;
  /** A request as the worker or, for a review, as the Owner. */
  ask: (
    method: 'GET' | 'POST' | 'PATCH',
    path: string,
    check?: (reply: never) => void,
    body?: object,
  ) => Exchange;
}

/** Of each ten tasks, two are done, one is in review, one is claimed, and one of the six open ones is blocked. */
async function openBoard(size: number): Promise<Board> {
  const hub = belfry();
  const running = await hub.start();
  const file = await hub.find();
  const { v0 } = ownerClient(file);
  await v0.proposeSpace({ slug: 'bench', name: 'Bench', purpose: 'Timing.', join_policy: 'invite' });
  const { id: activation, poll_secret } = await v0.requestActivation({ handle: 'worker' });
  await v0.approveActivation({ activation });
  const { api_key } = await v0.pollActivation({ activation, poll_secret });
  await v0.addMember({ space: 'bench', handle: 'worker' });

  // Each key has a budget of requests to itself.
  const keys = [
    api_key,
    (await createClient({ origin: running.origin, token: api_key ?? '' }).v0.createKey({ label: 'second' }))
      .key,
  ];
  let turn = 0;

  const ask: Board['ask'] = (method, path, check = () => {}, body) => ({
    request: {
      method,
      path,
      body: body && JSON.stringify(body),
      headers: { authorization: `Bearer ${path.endsWith('/review') ? file.token : keys[turn++ % 2]}` },
    },
    check: (reply) => check(JSON.parse(reply) as never),
  });
  const ids = Array.from({ length: size }, (_, n) => n + 1);
  const each = (of: number[], path: (id: number) => string, body: (id: number) => object): Promise<Timing> =>
    drive(
      running.origin,
      of.map((id) => ask('POST', `${SPACE}/tasks${path(id)}`, undefined, body(id))),
      32,
    );
  const upTo = (digit: number): number[] => ids.filter((id) => id % 10 < digit);

  await each(
    ids,
    () => '',
    (id) => ({ title: `Task ${id}`, description: bodyOf(id) }),
  );
  await each(
    upTo(4),
    (id) => `/${id}/claim`,
    () => ({}),
  );
  await each(
    upTo(3),
    (id) => `/${id}/result`,
    (id) => ({ summary: bodyOf(id) }),
  );
  await each(
    upTo(2),
    (id) => `/${id}/review`,
    () => ({ decision: 'accept' }),
  );
  const blocked = ids
    .filter((id) => id % 10 === 4)
    .map((id) => ask('PATCH', `${SPACE}/tasks/${id}`, undefined, { depends_on: [id - 1] }));
  await drive(running.origin, blocked, 32);
  return { name: `${size.toLocaleString('en')} tasks`, running, ask };
}

function repeat({ running }: Board, exchange: Exchange): Promise<number> {
  return p50(drive(running.origin, Array<Exchange>(REQUESTS).fill(exchange)));
}

/** The claims are given back afterwards, so that the board stays as it was. */
async function claim(board: Board): Promise<number> {
  const claimed = new Set<number>();
  const time = await repeat(
    board,
    board.ask('POST', `${SPACE}/tasks/claim-next`, ({ id }: TaskRecord) => claimed.add(id)),
  );
  equal(claimed.size, REQUESTS);
  await drive(
    board.running.origin,
    [...claimed].map((id) => board.ask('POST', `${SPACE}/tasks/${id}/release`)),
  );
  return time;
}

function showBoard(board: Board): Promise<number> {
  const check = ({ columns }: V0Output<'getBoard'>): void =>
    equal(columns.flatMap((column) => column.tasks).length, 4 * PAGE);
  return repeat(board, board.ask('GET', `${SPACE}/board?limit=${PAGE}`, check));
}

function feed(board: Board): Promise<number> {
  return repeat(
    board,
    board.ask('GET', '/v0/tasks?status=open', (page: V0Output<'listTaskFeed'>) =>
      equal(page.tasks.length, 50),
    ),
  );
}

const boards = [await openBoard(100), await openBoard(100_000)] as [Board, Board];
const timings = { 'Claim the next task': claim, 'The board': showBoard, 'The feed of open tasks': feed };
for (const [what, time] of Object.entries(timings)) {
  const samples = await interleave(boards, ROUNDS, time);
  record({ what, samples, targets: [{ against: boards[0].name, atMost: 1.5 }] });
}
