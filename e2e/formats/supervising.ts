// The part of a fixture that comes from supervising agents: prompts, tokens, starts, landings, phones and alerts.

import { join } from 'node:path';
import { eventually } from '../agents/desk.ts';
import { later } from '../alerts/support.ts';
import { sql } from '../api/support.ts';
import { pairPhone } from '../devices/support.ts';
import { createRepository, gitIn } from '../starting/repository.ts';
import { workshopOn, type sealedEnvironment } from '../starting/workshop.ts';
import type { ScratchHub } from '../support/hub.ts';
import { openRecorded } from '../tokens/support.ts';
import { claudeResponse } from '../tokens/transcripts.ts';

/** An agent is started, its first result is sent back with a comment, and its second is landed. */
export async function useStartedAgent(
  hub: ScratchHub,
  computer: ReturnType<typeof sealedEnvironment>,
): Promise<void> {
  const { owner } = hub;
  const workshop = await workshopOn(hub, computer, createRepository(join(computer.HOME, 'store')));
  await workshop.configure({ check: 'cat cart.txt' });
  const id = await workshop.addTask('Add a cart');
  const task = String(id);
  await workshop.start({ task: id });
  const agent = await workshop.agentFor(id);
  await agent.deliver({ 'cart.txt': 'A trolley\n' });
  const comments = [{ path: 'cart.txt', line: 1, body: 'Call it a cart.' }];
  await owner.giveVerdict({ task, decision: 'reject', comments });
  await agent.client.fetchMail();
  await agent.deliver({ 'cart.txt': 'A cart\n' });
  await owner.stopAgent({ start: String(agent.id) });
  await owner.landTask({ task, sha: gitIn(agent.folder ?? '', 'rev-parse', 'HEAD') });
  await eventually(async () => (await owner.getLanding({ task })).landing?.ended_ts).toBeTruthy();

  // This one has landed nothing, so its worktree is kept.
  await owner.stopAgent({ start: String((await workshop.start({ prompt: 'Look around.' })).id) });
}

export async function useSession(hub: ScratchHub): Promise<void> {
  const session = await openRecorded(hub);
  await session.write(claudeResponse({ id: 'first' }));
  await session.shows({ input: 10 });
  await hub.owner.setTokenBudget({ project: 'store', budget: 2_000_000 });
  await hub.owner.answerPrompt({ prompt: (await session.ask()).id, decision: 'allow' });
}

export async function usePhone(hub: ScratchHub): Promise<void> {
  await pairPhone(hub);
  await hub.owner.changeAlerts({ command: 'true' });
  const session = await openRecorded(hub);
  await session.send({ to: ['human'], ask: true });
  await eventually(async () => {
    await later(hub);
    return sql(hub, 'SELECT id FROM alerted');
  }).not.toEqual([]);
}
