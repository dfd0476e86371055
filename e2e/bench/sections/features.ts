// A day's supervising on a hub of a usual size, and on one with ten times as much of everything.
import { ok } from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { createClient, type Client } from '../../../hub/client/client.ts';
import { ownerClient } from '../../../hub/client/local.ts';
import { nodeTransport } from '../../../hub/client/node-transport.ts';
import { newId } from '../../../hub/contract/ids.ts';
import type { Request } from '../../../hub/contract/operations.ts';
import { overTls, pairPhone } from '../../devices/support.ts';
import { bodyOf, WORDS } from '../bodies.ts';
import { createProject } from '../seats.ts';
import { belfry } from '../servers/belfry.ts';
import { compareMarking, compareSizes, type Workload } from '../workload.ts';

const EACH_AGENT = { turns: 10, responsesPerTurn: 20, tasks: 5, threads: 3, messagesPerThread: 5 };
const space = 'shop';

interface Day {
  name: string;
  home: string;
  owner: Client;
  phone: Client;
  /** One of the agents. */
  agent: Client;
  agent_id: string;
  source: Omit<Request<'reportActivity'>, 'report'>;
  main: string;
  thread: string;
  /** It is written nowhere in the hub, and is in the file "secret". */
  secret: string;
}

let written = 0;
const text = (): string => bodyOf(written++);
const permission = () => ({ kind: 'permission', tool: 'Bash', command: `make ${written++}` }) as const;

async function takeTurn({ owner, source }: Pick<Day, 'owner' | 'source'>): Promise<void> {
  const responses = Array.from({ length: EACH_AGENT.responsesPerTurn }, () => ({
    id: newId('msg'),
    at: new Date().toISOString(),
    input: 10,
    output: 500,
    cached: 20_000,
  }));
  await owner.reportActivity({ ...source, report: { state: 'working', asked: text() } });
  await owner.reportActivity({ ...source, report: { state: 'idle', last_words: text(), responses } });
}

/** One agent in ten waits at a prompt, and there is a phone for every twenty. */
async function openDay(agents: number): Promise<Day> {
  const server = belfry();
  const { origin } = await server.start();
  const { home } = server;
  const [owner, folder] = [ownerClient(await server.find()), createProject(server)];
  const to = [(await owner.getMe()).agent_id];

  const [first] = await pLimit(8).map(Array(agents).keys(), async (n) => {
    const source = { folder, window: { harness: 'scripted', key: `window-${n}` } };
    const { token, agent_id } = await owner.takeSeat(source);
    const agent = createClient({ origin, token, transport: nodeTransport });
    for (let task = 0; task < EACH_AGENT.tasks; task++)
      await agent.v0.createTask({ space, title: `Task ${n}.${task}`, description: text() });
    await agent.v0.claimNextTask({ space });
    for (let turn = 0; turn < EACH_AGENT.turns; turn++) await takeTurn({ owner, source });
    let place = { main: '', thread: '' };
    for (let count = 0; count < EACH_AGENT.threads; count++) {
      const { channel_id, thread } = await agent.sendMail({
        message: newId('msg'),
        title: 'News',
        body: text(),
        to,
      });
      place = { main: channel_id, thread };
      for (let reply = 1; reply < EACH_AGENT.messagesPerThread; reply++)
        await agent.sendMail({ message: newId('msg'), thread, body: text() });
    }
    if (n % 10 === 9) void owner.holdPrompt({ ...source, request: permission() }).catch(() => {});
    return { agent, agent_id, source, ...place };
  });
  ok(first);

  const phones = await pLimit(1).map(Array(agents / 20).keys(), () => pairPhone({ owner }));
  const phone = createClient({ origin: phones[0]?.url ?? '', token: phones[0]?.token, transport: overTls });
  await owner.changeAlerts({ command: 'true' });
  const secret = newId('msg');
  writeFileSync(join(home, 'secret'), secret);
  return { name: `${agents} agents`, home, owner, phone, secret, ...first };
}

async function answerPrompt({ owner, source, agent_id }: Day): Promise<void> {
  const held = owner.holdPrompt({ ...source, request: permission() });
  for (;;) {
    const { needs } = await owner.listNeeds({ only: 'prompts' });
    const need = needs.find((each) => each.kind === 'prompt' && each.prompt.agent_id === agent_id);
    if (need?.kind !== 'prompt') continue;
    await owner.answerPrompt({ prompt: need.prompt.id, decision: 'allow' });
    return ok((await held).answer);
  }
}

async function workTask({ owner, agent }: Day): Promise<void> {
  const at = { space, task: (await agent.v0.createTask({ space, title: 'One more' })).id };
  await agent.v0.claimTask(at);
  await agent.v0.submitResult({ ...at, summary: text() });
  await owner.v0.reviewTask({ ...at, decision: 'accept' });
}

async function dismissAll({ owner }: Day): Promise<void> {
  const id = (await owner.listNeeds()).needs.filter(({ kind }) => kind !== 'prompt').map((need) => need.id);
  await owner.dismissNeed({ id });
  await owner.restoreNeed({ id });
}

const word = WORDS[20] as string;
const none = (): [] => [];
const ROW = 'main [data-row]';

const WORKLOAD: Workload<Day> = {
  agent: 'script',
  requests: {
    'Needs you': ({ owner }) => owner.listNeeds(),
    'Needs you, from a phone on a new TLS connection': ({ phone }) => phone.listNeeds(),
    'The agents, with their states': ({ owner }) => owner.listSeats(),
    'Report a turn’s start and end, with its tokens': takeTurn,
    'An agent’s recent turns': ({ owner, agent_id }) => owner.listTurns({ agent_id }),
    'Open a prompt, list it and allow it': answerPrompt,
    'Past answers to an agent’s prompts': ({ owner, agent_id }) => owner.listAnswers({ agent_id }),
    'Token use': ({ owner }) => owner.getTokenUse(),
    'Started agents': ({ owner }) => owner.listStarts(),
    'Paired phones': ({ owner }) => owner.listDevices(),
    'Open alerts': ({ owner }) => owner.awaitAlerts({ outlet: 'browser' }),
    'Search messages and tasks': async ({ owner }) => ok((await owner.find({ q: word })).results.length > 0),
    'Look for a secret in the whole hub': ({ owner, secret }) =>
      owner.redactEverywhere({ text: secret, dry_run: true }),
    'The board': ({ owner }) => owner.v0.getBoard({ space }),
    'Add, claim, submit and accept a task': workTask,
    'Unread threads': ({ owner }) => owner.listUnread(),
    'The digest': ({ owner }) => owner.getDigest({ after: 0 }),
    'List what needs you, dismiss it all and undo that': dismissAll,
  },
  commands: {
    needs: none,
    seats: none,
    who: none,
    tokens: none,
    tasks: none,
    'task add': () => ['--title', `Task ${written++}`],
    search: () => [word],
    'devices list': none,
    alerts: none,
    'redact --dry-run': ({ home }) => ['--file', join(home, 'secret')],
  },
  tools: {
    who: () => ({}),
    tasks: () => ({}),
    add_task: () => ({ title: `Task ${written++}` }),
    search: () => ({ query: word }),
    read: ({ thread }) => ({ id: thread }),
  },
  screens: {
    'Needs you': () => ['', ROW],
    Agents: () => ['/agents', ROW],
    'One agent': ({ agent_id }) => [`/agents/${agent_id}`, 'main h1'],
    Tokens: () => ['/agents/tokens', 'main a[href*="/agents/ag_"]'],
    'The board': ({ main }) => [`/channels/${main}/board`, ROW],
    Search: () => [`/search?q=${word}`, ROW],
  },
};

const days: [Day, Day] = [await openDay(20), await openDay(200)];
await compareSizes(days, WORKLOAD, { growth: () => 10 });
await compareMarking(days, 10);
