import { hash, randomUUID } from 'node:crypto';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { nodeTransport } from '../../hub/client/node-transport.ts';
import { newId } from '../../hub/contract/ids.ts';
import { jsonSchema } from '../../hub/contract/openapi.ts';
import { inputIsQuery, PATH_PARAMETER, type Operation } from '../../hub/contract/operation.ts';
import { operations } from '../../hub/contract/operations.ts';
import { v0Operations } from '../../hub/contract/v0/operations.ts';
import { sealedEnvironment } from '../starting/workshop.ts';
import { overTls } from '../devices/support.ts';
import { checkReply } from '../support/contract-check.ts';
import { startScratchHub } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { VALID_REQUESTS } from './valid-requests.ts';
import { EFFORT, fromSchema, SEED } from './values.ts';
import { populate, type FuzzRequest, type World } from './world.ts';

/** These reach outside the hub, to other servers or this computer's settings, so the Owner sends no random input to them. */
const OUTWARD = [
  'linkChannel',
  'syncLink',
  'unlinkChannel',
  'previewLink',
  'listUpstreamInvites',
  'revokeUpstream',
  'publishChannel',
  'inviteUpstream',
  'changeAlerts',
  'testAlerts',
  'setUp',
  'openDemo',
  'addProject',
  'startAgent',
  'resumeAgent',
  'stopAgent',
  'attachAgent',
  'getStart',
  'landTask',
  'removeWorktree',
  'holdPrompt',
  'awaitLostActivity',
  'startSharing',
  'startPairing',
  'confirmPairing',
  'awaitPairing',
  'revokeDevice',
  'restoreSnapshot',
  'takeSnapshot',
  'seedRepository',
  'startTeam',
  'moveSecrets',
  'startProviderSignIn',
  'finishProviderSignIn',
  'createConnection',
  'createWebhook',
  'createInboxWebhook',
];
/** The same for fields, and those that would hold a request open. */
const LEFT_OUT = ['wake_command', 'wait'];

const everything = [
  ...Object.entries<Operation>(operations),
  ...Object.entries<Operation>(v0Operations).map(([name, operation]) => [`v0.${name}`, operation] as const),
];

const isOutward = (name: string) => OUTWARD.includes(name.replace('v0.', ''));

const parametersOf = ({ path }: Operation) => [...path.matchAll(PATH_PARAMETER)].map(([, field]) => field);

/** Sends requests to a running hub, and checks each reply and what it stored. */
function watch({ url: origin, home }: World['hub']) {
  const database = new Database(join(home, 'belfry.db'), { readonly: true });
  const tables = database.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table'`).pluck().all();
  const readings = tables.map((table) => database.prepare(`SELECT * FROM ${String(table)}`).raw());
  const contents = new Map();
  function stored() {
    const version = database.pragma('data_version', { simple: true });
    if (!contents.has(version))
      contents.set(version, hash('sha1', JSON.stringify(readings.map((reading) => reading.all()))));
    return contents.get(version);
  }

  async function send(
    operation: Operation,
    { origin: forPhones, token, path: values = {}, input = {}, file }: FuzzRequest,
  ) {
    const path = operation.path.replace(PATH_PARAMETER, (_, field) =>
      encodeURIComponent(String(values[field]).toWellFormed().replace(/^\.*$/, '-')),
    );
    const url = new URL(path, forPhones ?? origin);
    const inQuery = inputIsQuery(operation);
    for (const [field, value] of Object.entries(inQuery && input ? input : {})) {
      if (value !== undefined)
        url.searchParams.set(field, typeof value === 'string' ? value : JSON.stringify(value));
    }
    const text = operation.takes === 'file' ? 'Some bytes' : inQuery ? undefined : JSON.stringify(input);
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(operation.takes !== 'message' && { 'idempotency-key': randomUUID() }),
    };

    const before = stored();
    const { method } = operation;
    const signal = AbortSignal.timeout(20_000);
    const { status, bytes } = await (forPhones ? overTls : nodeTransport)({
      method,
      url,
      headers,
      body: file ?? text,
      signal,
    });
    const said = `${method} ${url.pathname}${url.search} ${text} gave ${Buffer.from(bytes).toString()}`;
    expect(status, said).toBeLessThan(500);
    expect(() => checkReply(method, url, status, bytes), said).not.toThrow();
    if (status !== 200) expect(stored(), said).toBe(before);
    return { isAccepted: status === (operation.gone ? 410 : 200), said };
  }
  return { send, [Symbol.dispose]: () => database.close() };
}

function randomRequests(
  world: World,
  seatToken: string,
  name: string,
  operation: Operation,
  numRuns: number,
) {
  const schema = jsonSchema(operation.input, 'input');
  for (const field of LEFT_OUT) delete schema.properties?.[field];
  const parameters = parametersOf(operation);
  const known = (field) =>
    field !== 'message'
      ? world.known(field)
      : parameters.includes(field)
        ? [world.messageId]
        : Array.from({ length: 20 }, () => newId('msg'));
  const callers = isOutward(name)
    ? [undefined, world.room.admin.token]
    : name === 'endSession'
      ? [undefined]
      : [...world.tokens, seatToken, seatToken];
  const request = fc.record({
    token: fc.constantFrom(...callers),
    input: fromSchema(schema, known),
    path: fc.record(
      Object.fromEntries(parameters.map((field) => [field, fromSchema({ type: 'string' }, known, field)])),
    ),
  });
  return fc.sample(request, { seed: SEED, numRuns });
}

/** The valid request with one field at a time taken from a random one, and last as it is. */
function nearMisses(valid: FuzzRequest, random: FuzzRequest[]): FuzzRequest[] {
  const changed = random.flatMap(({ input }, index) => {
    const fields = typeof input === 'object' && input ? Object.entries(input) : [];
    const [field, value] = fields[index % fields.length] ?? [];
    return field ? { ...valid, input: { ...(valid.input as object), [field]: value } } : [];
  });
  return [...changed, valid];
}

test.for([0, 1, 2, 3])(
  'in part %i of the routes, each is accepted at least once, none answers with a fault, and a refusal stores nothing',
  { timeout: EFFORT * 240_000 },
  async (part) => {
    const now = Date.now();
    // Set-up must find none of this computer's coding tools or settings.
    const env = sealedEnvironment();
    await using hub = await startScratchHub({ clock: () => now, env });
    const world = await populate(hub, env);
    const takeSeat = async () =>
      (await hub.owner.takeSeat({ folder: join(hub.home, 'shop'), as: 'seat' })).token;
    const untouched = scratchFolder();
    await hub.stop();
    cpSync(hub.home, untouched, { recursive: true });

    /** Puts the hub back as it was populated. Returns a seat's token, which ends with each run. */
    async function startOver() {
      await hub.stop();
      for (const entry of readdirSync(hub.home)) rmSync(join(hub.home, entry), { recursive: true });
      cpSync(untouched, hub.home, { recursive: true });
      await hub.resume();
      return takeSeat();
    }

    // First all of them on one hub, where each meets what the others have done.
    const ours = everything.filter((_, index) => index % 4 === part);
    const accepted = new Set<string>();
    {
      const seatToken = await startOver();
      using watcher = watch(hub);
      for (const [name, operation] of ours)
        for (const request of await randomRequests(world, seatToken, name, operation, 30 * EFFORT))
          if ((await watcher.send(operation, request)).isAccepted) accepted.add(name);
    }

    // Then one at a time, on the hub as it was populated.
    const neverAccepted: string[] = [];
    for (const [name, operation] of ours.filter(([name]) => name in VALID_REQUESTS || !accepted.has(name))) {
      const seatToken = await startOver();
      const valid = await VALID_REQUESTS[name]?.(world, seatToken);
      const random = await randomRequests(world, seatToken, name, operation, valid ? 6 * EFFORT : 600);
      using watcher = watch(hub);
      let last = { isAccepted: false, said: '' };
      for (const request of valid ? nearMisses(valid, isOutward(name) ? [] : random) : random)
        if ((last = await watcher.send(operation, request)).isAccepted) break;
      if (!last.isAccepted) neverAccepted.push(`${name}: ${last.said}`);
    }
    expect(neverAccepted, 'Give each of these an entry in valid-requests.ts.').toEqual([]);
  },
);
