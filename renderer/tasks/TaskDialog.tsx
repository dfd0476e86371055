import { useState, type ReactNode } from 'react';
import { MAX_TITLE_CHARACTERS } from '../../hub/contract/limits.ts';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { useDirectory } from '../data/directory.ts';
import { hub } from '../data/session.ts';
import { EditDialog } from '../ui/EditDialog.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { SelectField } from '../ui/Select.tsx';
import { TextArea, TextField } from '../ui/TextField.tsx';
import { linesOf } from '../ui/words.ts';
import { PRIORITY_TITLES, type Priority } from './Priority.tsx';
import { asShown, useWorkers, type StepProps } from './StepDialogs.tsx';
import { NEEDS, numbersIn } from './Tasks.logic.ts';

const FIELDS = {
  title: { label: 'Title' },
  description: { label: 'Description', multiline: true },
  paths: { label: 'Paths, one to a line', multiline: true },
  after: { label: 'Waits for' },
  parent: { label: 'Part of' },
  priority: { label: 'Priority' },
} as const;

type Values = Record<keyof typeof FIELDS, string>;

function valuesOf({ title, description, paths, depends_on, parent, priority }: TaskRecord): Values {
  return {
    title,
    description,
    paths: paths.join('\n'),
    after: depends_on.map((id) => `#${id}`).join(', '),
    parent: parent ? `#${parent}` : '',
    priority,
  };
}

function editOf({
  title,
  description,
  paths,
  after,
  parent,
  priority,
}: Partial<Values>): Partial<
  Pick<TaskRecord, 'title' | 'description' | 'paths' | 'depends_on' | 'parent' | 'priority'>
> {
  const [whole = null, another] = numbersIn(parent ?? '', '“Part of”');
  if (another) throw new ExplainedError('“Part of” takes one task.');
  return {
    title: title?.trim(),
    description,
    paths: paths === undefined ? undefined : linesOf(paths),
    depends_on: after === undefined ? undefined : numbersIn(after, '“Waits for”'),
    parent: parent === undefined ? undefined : whole,
    priority: priority as Priority | undefined,
  };
}

export function EditTaskDialog({ task, onClose }: StepProps): ReactNode {
  return (
    <EditDialog
      title={`Edit #${task.id}`}
      description="If someone holds it, they are told."
      draft={`edit ${task.thread}`}
      latest={task}
      fields={FIELDS}
      valuesOf={valuesOf}
      save={async (changes, base) => hub().v0.updateTask({ ...asShown(base), ...editOf(changes) })}
      onClose={onClose}
    >
      {(values) => <Fields {...values} />}
    </EditDialog>
  );
}

/** Adds a task. `children` are further fields. */
export function TaskDialog({
  space,
  offerTo = '',
  onClose,
  children,
}: Omit<StepProps, 'task'> & { offerTo?: string; children?: ReactNode }): ReactNode {
  const workers = useWorkers(space, [useDirectory().handle]);
  const [chosen, setAssignee] = useState(offerTo);
  const assignee = chosen === offerTo || workers.some(([handle]) => handle === chosen) ? chosen : '';
  const [need, setNeed] = useState<keyof typeof NEEDS>('evidence');

  async function add(values: Partial<Values>): Promise<unknown> {
    const { title = '', ...rest } = editOf(values);
    return hub().v0.createTask({
      space: space.slug,
      title,
      ...rest,
      ...(need === 'commit' ? { kind: 'repository_change' } : { validation_policy: need }),
      assignee: assignee || undefined,
    });
  }

  return (
    <FormDialog
      wide
      title="New task"
      description="An agent that you offer it to is woken. Otherwise it waits for one to claim it."
      action="Add task"
      draft={`new task ${space.slug}`}
      run={add}
      onClose={onClose}
    >
      <Fields>
        <div className="flex flex-wrap gap-4">
          {children}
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
      </Fields>
    </FormDialog>
  );
}

function Fields({
  title,
  description,
  paths,
  after,
  parent,
  priority = 'normal',
  children,
}: Partial<Values> & { children?: ReactNode }): ReactNode {
  const [chosen, choose] = useState(priority);
  return (
    <>
      <TextField
        name="title"
        label={FIELDS.title.label}
        defaultValue={title}
        maxLength={MAX_TITLE_CHARACTERS}
        required
      />
      <TextArea name="description" label={FIELDS.description.label} defaultValue={description} rows={4} />
      {children}
      <div className="grid items-start gap-4 sm:grid-cols-3">
        <SelectField
          name="priority"
          label={FIELDS.priority.label}
          value={chosen}
          options={Object.entries(PRIORITY_TITLES)}
          onChange={choose}
        />
        <TextField name="after" label={FIELDS.after.label} placeholder="#12, #14" defaultValue={after} />
        <TextField name="parent" label={FIELDS.parent.label} placeholder="#10" defaultValue={parent} />
      </div>
      <TextArea
        name="paths"
        label={FIELDS.paths.label}
        placeholder="src/cart"
        defaultValue={paths}
        rows={2}
      />
    </>
  );
}
