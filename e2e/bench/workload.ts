import type { Client } from '../../hub/client/client.ts';
import { newId } from '../../hub/contract/ids.ts';
import { launchChromium } from '../browser/chromium.ts';
import { connectMcp, paint, runCommand, useTool } from './entry-points.ts';
import { interleaveWithFirst, record, timed, type Samples } from './measure.ts';

/** A running hub whose home has the project "shop". */
interface Sized {
  name: string;
  home: string;
  owner: Client;
  agent: Client;
  /** The project's channel. */
  main: string;
}

/** What is timed through each way into the hub, by the name of its row. */
export interface Workload<Side> {
  /** The agent that uses the command and the tools. */
  agent: string;
  requests: Record<string, (side: Side) => Promise<unknown>>;
  /** By the command's first words, the rest of its arguments. */
  commands: Record<string, (side: Side) => string[]>;
  tools: Record<string, (side: Side) => Record<string, unknown>>;
  /** A screen's address, and what shows that its data is painted. */
  screens: Record<string, (side: Side) => [path: string, selector: string]>;
}

interface Options {
  /** How many times as long a row may take on the larger hub. */
  growth: (what: string) => number;
  /** By request, its first calls after several starts. */
  firstCalls?: Record<string, Samples>;
}

const HTTP = 'Over HTTP';

/** Times one workload on a smaller and a larger hub. */
export async function compareSizes<Side extends Sized>(
  sides: [Side, Side],
  { agent, requests, commands, tools, screens }: Workload<Side>,
  { growth, firstCalls = {} }: Options,
): Promise<void> {
  async function measure(
    [table, what]: [string, string],
    rounds: number,
    sample: (side: Side) => Promise<number>,
  ): Promise<void> {
    const { first, samples } = await interleaveWithFirst(sides, rounds, sample);
    const targets = [{ against: sides[0].name, atMost: growth(what) }];
    record({ table, what, samples, first: (table === HTTP && firstCalls[what]) || first, targets });
  }

  for (const [what, request] of Object.entries(requests))
    await measure([HTTP, what], 31, (side) => timed(() => request(side)));

  for (const [words, rest] of Object.entries(commands))
    await measure(['The command, whole process', `\`belfry ${words}\``], 5, (side) =>
      timed(() => runCommand(side.home, [...words.split(' '), ...rest(side)], agent)),
    );

  await using small = await connectMcp(sides[0].home, agent);
  await using large = await connectMcp(sides[1].home, agent);
  for (const [name, input] of Object.entries(tools))
    await measure(['MCP tool', `\`${name}\``], 15, (side) =>
      timed(() => useTool(side === sides[0] ? small : large, name, input(side))),
    );

  await using browser = await launchChromium();
  for (const [what, screen] of Object.entries(screens))
    await measure(['The app, first paint', what], 3, (side) => paint(browser, side.owner, ...screen(side)));
}

/** It leaves nothing unread, so it comes after the rest. */
export async function compareMarking(sides: [Sized, Sized], atMost: number): Promise<void> {
  const targets = [{ against: sides[0].name, atMost }];
  for (const [what, isEverywhere] of [
    ['Mark a channel read', false],
    ['Mark everything read', true],
  ] as const) {
    const { first, samples } = await interleaveWithFirst(
      sides,
      15,
      async ({ owner, agent, main: channel_id }) => {
        await agent.openThread({ channel_id, message: newId('msg'), title: 'News', body: 'One more.' });
        return timed(() => owner.markAllRead(isEverywhere ? {} : { channel_id }));
      },
    );
    const table = 'Marking read';
    record({ table, what: `${what}, with all of its backlog (one sample)`, samples: first, targets });
    record({ table, what: `${what}, with one new thread`, samples, targets });
  }
}
