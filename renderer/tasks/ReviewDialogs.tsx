import type { ReactNode } from 'react';
import type { Request } from '../../hub/contract/operations.ts';
import { missingProofs } from '../../hub/contract/v0/proofs.ts';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { useDirectory } from '../data/directory.ts';
import { hub } from '../data/session.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { Note } from '../ui/Note.tsx';
import { TextArea, TextField } from '../ui/TextField.tsx';
import { sendComments, useDraftComments } from './comment-drafts.ts';
import { DraftComments } from './LineComments.tsx';
import { useRounds } from './round-queries.ts';
import { Result } from './Result.tsx';
import { asShown, named, type StepProps } from './StepDialogs.tsx';
import { objectionAgainst } from './Steps.logic.ts';

/** Why the person may not judge this task's result, if they may not. */
export function useObjection(space: SpaceRecord, task: TaskRecord): string | undefined {
  const { handle, profiles } = useDirectory();
  return objectionAgainst(handle, task, space, profiles);
}

/** On the task as it is shown, with the person's comments on its lines. */
export function giveVerdict(
  task: TaskRecord,
  verdict: Pick<Request<'giveVerdict'>, 'decision' | 'notes'>,
): Promise<void> {
  const shown = { task: String(task.id), base_version: task.version, sha: task.result?.sha };
  return sendComments(task, (comments) => hub().giveVerdict({ ...shown, ...verdict, comments }));
}

export function AcceptDialog({ space, task, onClose }: StepProps): ReactNode {
  const objection = useObjection(space, task);
  const { isHost } = useDirectory();
  const commits = useRounds(task)?.at(-1)?.commits;
  return (
    <FormDialog
      wide
      title={objection ? 'Accept by override' : 'Accept this result'}
      description={named(task)}
      action={objection ? 'Override' : 'Accept'}
      draft={`accept ${task.thread}`}
      complete={(!objection || isHost) && missingProofs(task, commits?.where === 'local').length === 0}
      run={({ notes, reason = '' }) =>
        objection
          ? hub().v0.overrideReview({ ...asShown(task), reason })
          : giveVerdict(task, { decision: 'accept', notes })
      }
      onClose={onClose}
    >
      <Result task={task} isLocal={commits?.where === 'local'} />
      {commits && !commits.is_landed && (
        <Note>
          You accept the commits up to {commits.head.slice(0, 7)}. The task is done once they have landed.
        </Note>
      )}
      {!objection && <DraftComments task={task} />}
      {objection && (
        <Note caution>You cannot review it: {objection}. An override never counts as a review.</Note>
      )}
      {objection ? (
        <TextField autoFocus name="reason" label="Reason for the override" required />
      ) : (
        <TextField autoFocus name="notes" label="Notes, if any" />
      )}
    </FormDialog>
  );
}

export function RejectDialog({ task, onClose }: StepProps): ReactNode {
  const hasComments = useDraftComments(task).length > 0;
  return (
    <FormDialog
      wide
      title="Send this result back"
      description={named(task)}
      action="Send back"
      draft={`send back ${task.thread}`}
      run={({ notes }) => giveVerdict(task, { decision: 'reject', notes })}
      onClose={onClose}
    >
      <TextArea
        name="notes"
        label={
          hasComments ? 'Notes besides your comments, if any' : `What should @${task.claimed_by} change?`
        }
        required={!hasComments}
        autoFocus
      />
      <DraftComments task={task} />
    </FormDialog>
  );
}
