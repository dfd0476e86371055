import { AGENT_PARTS, type AgentPart } from '../../../contract/companion/optional-parts.ts';
import type { LogEventType } from '../../../contract/events.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import { recogniseFolder } from '../../agents/projects/folders.ts';
import { locate } from '../../agents/projects/repositories.ts';
import { findFolder } from '../../agents/projects/tables.ts';
import type { MemberCall } from '../../base/call.ts';
import type { Hub } from '../../base/hub.ts';
import { longPoll } from '../../identity/long-poll.ts';
import { partsInUse } from '../../work/in-use.ts';

/** A folder outside every repository, such as the home folder, is never made a project by a command of the Owner's. */
export async function findOwnersProject(
  { hub }: MemberCall,
  { folder, create }: Input<'findOwnersProject'>,
): Promise<Output<'findOwnersProject'>> {
  const { root, worktree } = locate(folder);
  if (create && root !== worktree) await recogniseFolder(hub, folder);
  return { project: findFolder(hub, root)?.project ?? null, folder: worktree };
}

/** The events after which agents may have a part to use that they did not have, or have lost one. */
const CHANGING: LogEventType[] = [
  'connection_added',
  'connection_removed',
  'repository_seeded',
  'task_created',
  'task_closed',
  'joined',
  'left',
  'removed',
  'project_changed',
];

/** In the project's own channel, and in every other that one of its agents is in. */
function usableParts(hub: Hub, project: string): AgentPart[] {
  const inUse = hub.store
    .values<string>(
      `SELECT channel_id FROM projects WHERE name = @project
       UNION SELECT channel_id FROM seats CROSS JOIN memberships ON member_id = seats.id WHERE project = @project`,
      { project },
    )
    .flatMap((channelId) => partsInUse(hub, channelId));
  return AGENT_PARTS.filter((part) => inUse.includes(part));
}

export function awaitUsableParts(
  call: MemberCall,
  { folder, known, wait }: Input<'awaitUsableParts'>,
): Promise<Output<'awaitUsableParts'>> {
  const { root } = locate(folder);
  return longPoll(call, wait, () => {
    const parts = usableParts(call.hub, findFolder(call.hub, root)?.project ?? '');
    const isKnown = AGENT_PARTS.every((part) => parts.includes(part) === known.includes(part));
    return { answer: { parts }, awaiting: isKnown ? ({ type }) => CHANGING.includes(type) : undefined };
  });
}
