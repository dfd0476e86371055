import { useState, type ReactNode } from 'react';
import { MAX_TITLE_CHARACTERS } from '../../hub/contract/limits.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { hub } from '../data/session.ts';
import { useMyHandle } from '../space/queries.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { SelectField } from '../ui/Select.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { TextField } from '../ui/TextField.tsx';
import { linesOf } from '../ui/words.ts';
import { addressOf, useWorkers, type StepProps } from './StepDialogs.tsx';
import { numbersIn, NEEDS } from './Tasks.logic.ts';

/** Adds a task or, given one, changes it. */
export function TaskDialog({
  space,
  task,
  onClose,
}: Omit<StepProps, 'task'> & { task?: TaskRecord }): ReactNode {
  const workers = useWorkers(space, [useMyHandle()]);
  const [assignee, setAssignee] = useState('');
  const [need, setNeed] = useState<keyof typeof NEEDS>('evidence');

  async function save({
    title = '',
    description,
    paths = '',
    after = '',
  }: Partial<Record<string, string>>): Promise<unknown> {
    const fields = {
      title: title.trim(),
      description,
      paths: linesOf(paths),
      depends_on: numbersIn(after, '“Waits for”'),
    };
    return task
      ? hub().v0.updateTask({ ...addressOf(task), ...fields })
      : hub().v0.createTask({
          space: space.slug,
          ...fields,
          ...(need === 'commit' ? { kind: 'repository_change' } : { validation_policy: need }),
          assignee: assignee || undefined,
        });
  }

  return (
    <FormDialog
      wide
      title={task ? `Edit #${task.id}` : 'New task'}
      description={
        task
          ? 'If someone holds it, they are told.'
          : 'An agent that you offer it to is woken. Otherwise it waits for one to claim it.'
      }
      action={task ? 'Save' : 'Add task'}
      run={save}
      onClose={onClose}
    >
      <TextField
        name="title"
        label="Title"
        defaultValue={task?.title}
        maxLength={MAX_TITLE_CHARACTERS}
        required
      />
      <TextArea name="description" label="Description" defaultValue={task?.description} rows={5} />
      {!task && (
        <div className="flex flex-wrap gap-4">
          <SelectField
            label="Offer to"
            value={assignee}
            options={[['', 'Nobody yet'], ...workers]}
            onChange={setAssignee}
          />
          <SelectField
            label="Its result needs"
            value={need}
            options={Object.entries(NEEDS) as [typeof need, string][]}
            onChange={setNeed}
          />
        </div>
      )}
      <div className="grid items-start gap-4 sm:grid-cols-2">
        <TextArea
          name="paths"
          label="Paths, one to a line"
          placeholder="src/cart"
          defaultValue={task?.paths.join('\n')}
          rows={2}
        />
        <TextField
          name="after"
          label="Waits for"
          placeholder="#12, #14"
          defaultValue={task?.depends_on.map((id) => `#${id}`).join(', ')}
        />
      </div>
    </FormDialog>
  );
}
