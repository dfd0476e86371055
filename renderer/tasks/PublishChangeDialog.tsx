import { useDirectory } from '../data/directory.ts';
import type { ReactNode } from 'react';
import { ApiError } from '../../hub/contract/errors.ts';
import { useV0 } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { Note } from '../ui/Note.tsx';
import { notify } from '../ui/Notices.tsx';
import { TextField } from '../ui/TextField.tsx';
import { RoundChanges } from './Changes.tsx';
import { DraftComments } from './LineComments.tsx';
import { useRoundDiff, useRounds } from './round-queries.ts';
import { giveVerdict, useObjection } from './ReviewDialogs.tsx';
import { addressOf, named, type StepProps } from './StepDialogs.tsx';

/** It names the commit that was submitted when it opened, so one that is swapped in meanwhile is refused. */
export function PublishChangeDialog({ space, task, onClose }: StepProps): ReactNode {
  const objection = useObjection(space, task);
  const round = useRounds(task)?.at(-1);
  const changes = useRoundDiff(task, round?.number).query.data;
  const isWaiting = useV0('getTask', addressOf(task)).data?.status === 'in_review';
  const sha = task.result?.sha ?? '';
  const isOwn = task.claimed_by === useDirectory().handle;
  return (
    <FormDialog
      wide
      title={`Publish ${sha.slice(0, 7)} to main`}
      description={`${named(task)}. ${isOwn ? 'It is recorded as inspected by nobody else.' : 'It is recorded that you inspected this commit.'}`}
      action={changes?.is_behind && isWaiting ? 'Return it to be rebased' : 'Publish'}
      draft={`accept ${task.thread}`}
      complete={changes?.head === sha && isWaiting && !objection}
      run={({ notes }) =>
        giveVerdict(task, { decision: 'accept', notes }).catch(async (error: Error) => {
          // The hub returns it by refusing to publish it.
          if (!changes?.is_behind || !(error instanceof ApiError) || error.code !== 'TASK_STATE') throw error;
          const { status, review } = await hub().v0.getTask(addressOf(task));
          if (status === 'in_review' || (notes?.trim() && review?.notes !== notes)) throw error;
          notify(error.message);
        })
      }
      onClose={onClose}
    >
      {objection && <Note caution>You cannot publish it: {objection}.</Note>}
      <div
        role="region"
        aria-label="What would change"
        tabIndex={0}
        className="relative max-h-[46vh] overflow-y-auto"
      >
        {round && <RoundChanges task={task} round={round} />}
      </div>
      <DraftComments task={task} />
      <TextField name="notes" label="Notes, if any" />
    </FormDialog>
  );
}
