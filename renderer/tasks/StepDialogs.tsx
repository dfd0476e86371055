import { useState, type ReactNode } from 'react';
import { readProof } from '../../hub/contract/v0/proofs.ts';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { useDirectory } from '../data/directory.ts';
import { hubOrigin } from '../data/paths.ts';
import { useIsListed } from '../data/listed.ts';
import { useSeats, useV0 } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Copyable } from '../ui/Copyable.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { Note } from '../ui/Note.tsx';
import { SelectField } from '../ui/Select.tsx';
import { TextArea, TextField } from '../ui/TextField.tsx';
import { linesOf } from '../ui/words.ts';
import { objectionAgainst } from './Steps.logic.ts';
import { numbersIn, OUTCOMES } from './Tasks.logic.ts';

export interface StepProps {
  space: SpaceRecord;
  task: TaskRecord;
  onClose: () => void;
}

export function addressOf({ space, id }: TaskRecord): { space: string; task: number } {
  return { space, task: id };
}

/** For a step on the task as it is shown. The hub refuses the step if what it rests on has changed since. */
export function asShown(task: TaskRecord): { space: string; task: number; base_version: number } {
  return { ...addressOf(task), base_version: task.version };
}

export function named({ id, title }: TaskRecord): string {
  return `#${id} ${title}`;
}

/** Those who could take work, with how soon each seat would hear of it. */
export function useWorkers({ slug }: SpaceRecord, except: (string | null)[]): [string, string][] {
  const members = useV0('listMembers', { space: slug, limit: 1000 }).data?.members ?? [];
  const seats = useSeats().data?.seats ?? [];
  const isListed = useIsListed();
  return members
    .filter(({ handle }) => isListed(handle))
    .filter(
      ({ handle, kind, operator, status, role }) =>
        status === 'active' && role !== 'guest' && (kind === 'human' || operator) && !except.includes(handle),
    )
    .map(({ handle }) => [
      handle,
      seats.find((seat) => seat.handle === handle)?.outlook.woken === false
        ? `${handle} (will not be woken now)`
        : handle,
    ]);
}

export function HandOverDialog({ space, task, onClose }: StepProps): ReactNode {
  const isReview = task.status === 'in_review';
  const { handle: me, profiles } = useDirectory();
  const workers = useWorkers(space, [me, task.claimed_by, task.assignee]).filter(
    ([each]) => !isReview || !objectionAgainst(each, task, space, profiles),
  );
  const holder = task.assignee ?? task.claimed_by;
  const [chosen, choose] = useState<string>();
  const handle = chosen ?? workers[0]?.[0] ?? '';
  return (
    <FormDialog
      title={
        isReview ? 'Ask for a review' : holder ? `Reassign this task from @${holder}` : 'Offer this task'
      }
      description={named(task)}
      action={isReview ? 'Ask' : 'Offer'}
      complete={handle !== ''}
      run={async () => {
        await (isReview
          ? hub().v0[task.kind === 'result' ? 'requestReview' : 'requestInspection']({
              ...asShown(task),
              reviewer: handle,
            })
          : hub().v0.assignTask({ ...asShown(task), assignee: handle, reassign: true }));
      }}
      onClose={onClose}
    >
      {handle ? (
        <SelectField
          autoFocus
          label={isReview ? 'Reviewer' : 'To'}
          value={handle}
          options={workers}
          onChange={choose}
        />
      ) : (
        <Note>
          Nobody else here can {isReview ? 'review' : 'take'} it. Start an agent in this project, or add one
          under Members.
        </Note>
      )}
    </FormDialog>
  );
}

export function ReleaseDialog({ task, onClose }: StepProps): ReactNode {
  return (
    <ConfirmDialog
      title={`Reopen ${named(task)}?`}
      description={
        task.assignee
          ? `The offer to @${task.assignee} ends.`
          : `The claim of @${task.claimed_by} ends, and whoever takes the task next is told what was said on it.`
      }
      action="Release"
      tone="primary"
      run={() => hub().v0.releaseTask(asShown(task))}
      onClose={onClose}
    />
  );
}

export function SubmitDialog({ task, onClose }: StepProps): ReactNode {
  return (
    <FormDialog
      wide
      title="Submit a result"
      description={named(task)}
      action="Submit"
      draft={`submit ${task.thread}`}
      run={({ summary = '', proofs = '', sha = '' }) =>
        task.kind === 'result'
          ? hub().v0.submitResult({ ...asShown(task), summary, proofs: linesOf(proofs).map(readProof) })
          : hub().v0.submitChange({ ...asShown(task), summary, sha })
      }
      onClose={onClose}
    >
      <TextArea name="summary" label="What was done, and how to check it" required />
      {task.candidate_ref ? (
        <>
          <Copyable
            label="Push your commit first, with an API key from Settings as the password"
            text={`git push ${hubOrigin()}/git/${task.space}.git HEAD:${task.candidate_ref}`}
          />
          <TextField name="sha" label="Its SHA" spellCheck={false} required />
        </>
      ) : (
        <TextArea
          name="proofs"
          label="Proofs, one to a line"
          placeholder={'merged: 4f2a9c1\nverified: https://…'}
          rows={2}
        />
      )}
    </FormDialog>
  );
}

export function CloseDialog({ task, onClose }: StepProps): ReactNode {
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>('abandoned');
  return (
    <FormDialog
      title={`Close ${named(task)}?`}
      description="It cannot be reopened. Tasks that wait for it wait for its replacement. If it is abandoned or invalid, you decide whether they go ahead."
      action="Close task"
      draft={`close ${task.thread}`}
      run={async ({ reason = '', replacement = '' }) =>
        hub().v0.closeTask({
          ...asShown(task),
          outcome,
          reason,
          replacement: numbersIn(replacement, 'The replacement')[0],
        })
      }
      onClose={onClose}
    >
      <TextField name="reason" label="Reason" required />
      <SelectField
        label="Outcome"
        value={outcome}
        options={Object.entries(OUTCOMES) as [typeof outcome, string][]}
        onChange={setOutcome}
      />
      {(outcome === 'duplicate' || outcome === 'superseded') && (
        <TextField name="replacement" label="The task that replaces it" placeholder="#12" required />
      )}
    </FormDialog>
  );
}
