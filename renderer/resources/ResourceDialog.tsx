import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { V0Output } from '../../hub/contract/v0/operations.ts';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { TextField } from '../ui/TextField.tsx';

interface ResourceDialogProps {
  slug: string;
  /** The one to revise. */
  resource?: V0Output<'getResource'>;
  onClose: () => void;
}

export function ResourceDialog({ slug: space, resource, onClose }: ResourceDialogProps): ReactNode {
  const navigate = useNavigate();
  // An agent may revise it while this is open.
  const [edited] = useState(resource);

  async function save({ name = '', content = '' }: Partial<Record<string, string>>): Promise<void> {
    const { v0 } = hub();
    if (!edited)
      return navigate(paths.resource(space, (await v0.createResource({ space, name, content })).id));
    const address = { space, resource: edited.id };
    // A text box turns every line end into a newline, which alone is no change.
    if (content !== edited.content.replace(/\r\n?/g, '\n'))
      await v0.addResourceVersion({ ...address, content, base_version: edited.current_version });
    if (name.trim() !== edited.name) await v0.renameResource({ ...address, name });
  }

  return (
    <FormDialog
      wide
      title={edited ? 'Edit the Resource' : 'New Resource'}
      description="Markdown, up to 50,000 bytes. Every version is kept."
      action="Save"
      run={save}
      onClose={onClose}
    >
      <TextField name="name" label="Name" defaultValue={edited?.name} maxLength={200} required />
      <TextArea
        name="content"
        label="Content"
        defaultValue={edited?.content}
        rows={14}
        className="font-mono text-sm"
      />
    </FormDialog>
  );
}
