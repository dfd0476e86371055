import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { useDirectory } from '../data/directory.ts';
import { useChannels } from '../data/queries.ts';
import { stepsFor, type TaskStep } from './Steps.logic.ts';

/** Says what the person can do to a task of this project. */
export function useStepsFor(
  space: SpaceRecord | undefined,
): (task: TaskRecord | undefined, isLocal?: boolean) => TaskStep[] {
  const viewer = useDirectory();
  const channel = useChannels().data?.find(({ channel_id }) => channel_id === space?.channel_id);
  return (task, isLocal) =>
    task && space && channel ? stepsFor(task, { viewer, space, channel }, isLocal) : [];
}
