import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { V0Output } from '../../hub/contract/v0/operations.ts';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { EditDialog } from '../ui/EditDialog.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { TextArea, TextField } from '../ui/TextField.tsx';

type Resource = V0Output<'getResource'>;

interface ResourceDialogProps {
  slug: string;
  /** The one to revise. An agent may revise it too while this is open. */
  resource?: Resource;
  isDeleted?: boolean;
  onClose: () => void;
}

const DESCRIPTION = 'Markdown, up to 50,000 bytes. Every version is kept.';
const FIELDS = { name: { label: 'Name' }, content: { label: 'Content', multiline: true } } as const;

export function ResourceDialog({
  slug: space,
  resource,
  isDeleted,
  onClose,
}: ResourceDialogProps): ReactNode {
  const navigate = useNavigate();
  async function create({ name = '', content = '' }: Partial<Resource>): Promise<void> {
    const { id } = await hub().v0.createResource({ space, name, content });
    await navigate(paths.resource(space, id));
  }

  if (resource) {
    return (
      <EditDialog
        title="Edit the Resource"
        description={
          isDeleted ? 'Someone has deleted this Resource. Saving your changes makes a new one.' : DESCRIPTION
        }
        draft={resource.id}
        latest={resource}
        fields={FIELDS}
        valuesOf={(each) => each}
        save={isDeleted ? (changes, base) => create({ ...base, ...changes }) : revise}
        onClose={onClose}
      >
        {(values) => <Fields {...values} />}
      </EditDialog>
    );
  }
  return (
    <FormDialog
      wide
      title="New Resource"
      description={DESCRIPTION}
      action="Save"
      draft={`new resource ${space}`}
      run={create}
      onClose={onClose}
    >
      <Fields />
    </FormDialog>
  );
}

async function revise({ name, content }: Partial<Resource>, base: Resource): Promise<void> {
  const address = { space: base.space, resource: base.id };
  if (content !== undefined)
    await hub().v0.addResourceVersion({ ...address, content, base_version: base.current_version });
  if (name !== undefined) await hub().v0.renameResource({ ...address, name, base_name: base.name });
}

function Fields({ name, content }: Partial<Resource>): ReactNode {
  return (
    <>
      <TextField name="name" label={FIELDS.name.label} defaultValue={name} maxLength={200} required />
      <TextArea
        name="content"
        label={FIELDS.content.label}
        defaultValue={content}
        rows={14}
        className="font-mono text-sm"
      />
    </>
  );
}
