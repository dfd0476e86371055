import type { ReactElement, ReactNode } from 'react';
import type { Round } from '../../hub/contract/companion/review.ts';
import { awaitsLanding } from '../../hub/contract/v0/awaits-landing.ts';
import { PROVENANCES } from '../../hub/contract/v0/provenance-text.ts';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import type { TaskDetail } from '../../hub/contract/v0/tasks.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { showPath } from '../diffs/Diff.logic.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { Activity } from '../spaces/Activity.tsx';
import { useTaskTokens } from '../tokens/useTaskTokens.tsx';
import { TaskAgents } from '../starting/TaskAgents.tsx';
import { TimeLeft } from '../ui/Countdown.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Group } from '../ui/Group.tsx';
import { Note } from '../ui/Note.tsx';
import { TextLink } from '../ui/TextLink.tsx';
import { Time } from '../ui/Time.tsx';
import { inProse } from '../ui/words.ts';
import { Changes } from './Changes.tsx';
import { Landing } from './Landing.tsx';
import { PRIORITY_TITLES } from './Priority.tsx';
import { Statement } from './Result.tsx';
import { useObjection } from './ReviewDialogs.tsx';
import { Rounds } from './Rounds.tsx';
import { NEEDS, OUTCOMES, STATUSES } from './Tasks.logic.ts';

/** All that is on a task's record, as against what is said in its thread. */
export function TaskRecordView({
  space,
  task,
  rounds,
}: {
  space: SpaceRecord;
  task: TaskDetail;
  rounds: Round[];
}): ReactNode {
  const { status, description, result, completion, closure, brief, overlaps } = task;
  const { title, icon: Icon } = STATUSES[status];
  const { isOnlyHuman } = useDirectory();
  const objection = useObjection(space, task);
  const publication = completion?.publication;
  const commits = rounds.at(-1)?.commits;
  const link = (id: number): ReactElement => (
    <TextLink key={id} to={paths.task(space.slug, id)}>
      #{id}
    </TextLink>
  );
  const facts: [string, ReactNode][] = [
    [
      'Status',
      <span key="" className="flex items-center gap-1.5 font-medium">
        <Icon className="size-3.5 text-muted" />
        {title}
      </span>,
    ],
    ['Completion', completion && PROVENANCES[completion.provenance]],
    ['Offered to', task.assignee],
    ['Offer', task.offer_expires_ts && <TimeLeft until={task.offer_expires_ts} />],
    [status === 'claimed' ? 'Claimed by' : 'Worked on by', task.claimed_by],
    [
      'Lease',
      task.lease_expires_ts && (
        <span>
          <TimeLeft until={task.lease_expires_ts} />
          <span className="text-muted"> · a post in its thread renews it</span>
        </span>
      ),
    ],
    [
      'Reviewer',
      status === 'in_review' &&
        !awaitsLanding(task) &&
        (task.reviewer ?? (isOnlyHuman ? 'You' : 'Any human who may')),
    ],
    [
      'Result needs',
      (task.kind !== 'result' || task.validation_policy !== 'evidence') &&
        (commits?.where !== 'local' || task.validation_policy === 'production') &&
        NEEDS[task.kind === 'result' ? task.validation_policy : 'commit'],
    ],
    ['Candidate', task.candidate_ref && <Code>{task.candidate_ref.replace('refs/heads/', '')}</Code>],
    [publication ? 'Published' : 'Submitted', result?.sha && <Code>{result.sha}</Code>],
    [
      commits?.branch ? 'Branch' : 'Commit',
      commits?.where === 'local' && (
        <Code>{`${commits.branch ? `${showPath(commits.branch)} at ` : ''}${commits.head.slice(0, 7)}`}</Code>
      ),
    ],
    ['Inspected by', publication && (publication.inspected_by ?? 'Nobody but its submitter')],
    ['Priority', task.priority !== 'normal' && PRIORITY_TITLES[task.priority]],
    ['Part of', task.parent && link(task.parent)],
    ['Subtasks', task.subtasks.length > 0 && task.subtasks.map((id) => link(id))],
    ['Waits for', task.blocked_by.length > 0 && task.blocked_by.map((id) => link(id))],
    [
      'Came after',
      task.depends_on.some((id) => !task.blocked_by.includes(id)) &&
        task.depends_on.filter((id) => !task.blocked_by.includes(id)).map((id) => link(id)),
    ],
    ['Replaced by', closure?.replacement && link(closure.replacement)],
    ['Paths', task.paths.length > 0 && task.paths.map((path) => <Code key={path}>{path}</Code>)],
    useTaskTokens(task.id),
  ];

  return (
    <div className={`column space-y-5 py-5 ${commits ? 'max-w-6xl' : ''}`}>
      <Facts facts={facts} />
      {objection && status === 'in_review' && !awaitsLanding(task) && (
        <Note>You cannot review it: {objection}.</Note>
      )}
      <TaskAgents task={task} />
      <Landing task={task} />
      {overlaps.map((other) => (
        <Note key={other.task} caution>
          <p>
            @{other.claimed_by} holds {link(other.task)}, which also touches <bdi>{inProse(other.paths)}</bdi>
            .
          </p>
        </Note>
      ))}
      {brief && (
        <Note>
          <p>
            @{brief.holder} held this until{' '}
            {brief.ended === 'expired' ? 'its lease ran out' : 'it was released'},{' '}
            <Time at={brief.ended_ts} as="ago" plain />.
          </p>
        </Note>
      )}
      {description && <Markdown source={description} />}
      <div className="space-y-3 empty:hidden">
        <Rounds task={task} rounds={rounds} />
        {closure && (
          <Statement
            by={closure.closed_by}
            did={`closed it as ${OUTCOMES[closure.outcome].toLowerCase()}`}
            at={closure.closed_ts}
            text={closure.reason}
          />
        )}
      </div>
      <Changes key={rounds.length} task={task} rounds={rounds} />
      <Group title="History">
        <Activity space={space} task={task.id} />
      </Group>
    </div>
  );
}

function Code({ children }: { children: string }): ReactNode {
  return <code className="font-mono text-xs leading-5">{children}</code>;
}
