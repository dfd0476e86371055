import { FileDiff, MessagesSquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useParams, useSearchParams } from 'react-router';
import type { TaskDetail } from '../../hub/contract/v0/tasks.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { useCommands } from '../commands/offers.ts';
import { paths } from '../data/paths.ts';
import { isNotFound, useV0 } from '../data/queries.ts';
import { NotFound } from '../navigation/NotFound.tsx';
import { Breadcrumb, ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { InSpace, type SpaceProps } from '../spaces/InSpace.tsx';
import { Conversation } from '../threads/Conversation.tsx';
import { readAnchor } from '../threads/Thread.logic.ts';
import { ThreadActions } from '../threads/ThreadActions.tsx';
import { useThread } from '../threads/useThread.ts';
import { Choice } from '../ui/Choice.tsx';
import { useGoUp } from '../ui/found.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { ReviewBar, VERDICTS } from './ReviewBar.tsx';
import { useRounds } from './round-queries.ts';
import { named } from './StepDialogs.tsx';
import { TaskRecordView } from './TaskRecordView.tsx';
import { useSteps } from './useSteps.tsx';

export function TaskScreen(): ReactNode {
  const { slug = '', task: id = '' } = useParams();
  const task = useV0('getTask', { space: slug, task: id });
  if (isNotFound(task)) return <NotFound what="task" />;
  if (!task.data) return <NotLoaded what="the task" query={task} />;
  const { data } = task;
  return <InSpace slug={slug}>{(props) => <Task key={data.id} {...props} task={data} />}</InSpace>;
}

/** On a narrow screen the task takes turns with its thread. */
const PANES = {
  task: { title: 'Task', icon: FileDiff },
  thread: { title: 'Thread', icon: MessagesSquare },
};
type Pane = keyof typeof PANES;

function Task({ channel, space, task }: SpaceProps & { task: TaskDetail }): ReactNode {
  const [parameters] = useSearchParams();
  const { data: loaded } = useThread(task.thread, readAnchor(parameters.get('at')));
  const rounds = useRounds(task) ?? [];
  const { steps, dialog } = useSteps(space, task, rounds.at(-1)?.commits?.where === 'local');
  const hasDiff = Boolean(rounds.at(-1)?.commits);
  const [pane, setPane] = useState<Pane>(parameters.has('at') ? 'thread' : 'task');
  const hiddenUnless = (shown: Pane): string => (pane !== shown ? 'max-lg:hidden' : '');
  const board = paths.channel(space.channel_id, 'board');
  useCommands({ back: useGoUp(board) });

  return (
    <div data-drop-zone className="flex min-h-0 flex-1 flex-col">
      <ScreenHeader title={named(task)} before={<Breadcrumb to={board} name={space.name} />}>
        {steps
          .slice(0, 2)
          .filter(
            (step) => step !== 'editTask' && step !== 'closeTask' && !(hasDiff && VERDICTS.includes(step)),
          )
          .map((step) => (
            <CommandButton key={step} command={step} className="max-md:hidden" />
          ))}
        {loaded && (
          <ThreadActions
            loaded={loaded}
            canPost={channel.can_post}
            before={[...new Set([...steps, 'closeTask' as const])]}
          />
        )}
      </ScreenHeader>
      <div className="border-b px-3 py-2 in-data-keyboard:hidden lg:hidden">
        <Choice label="Part to show" value={pane} options={PANES} onChange={setPane} />
      </div>
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <div
          className={`flex min-h-0 min-w-0 flex-col lg:border-r ${hasDiff ? 'flex-2' : 'flex-1'} ${hiddenUnless('task')}`}
        >
          <div
            role="region"
            aria-label="Task"
            tabIndex={0}
            className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2"
          >
            <TaskRecordView space={space} task={task} rounds={rounds} />
          </div>
          {hasDiff && <ReviewBar space={space} task={task} steps={steps} />}
        </div>
        <div className={`flex min-h-0 min-w-0 flex-1 flex-col ${hiddenUnless('thread')}`}>
          {loaded && <Conversation loaded={loaded} channel={channel} />}
        </div>
      </div>

      {dialog}
    </div>
  );
}
