import { useState, type ReactNode } from 'react';
import { readArchive } from '../../hub/client/archives.ts';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { slugOf } from '../../hub/contract/slugs.ts';
import { hub } from '../data/session.ts';
import { useEnterChannel } from '../data/useEnterChannel.ts';
import { Button } from '../ui/Button.tsx';
import { pickFiles } from '../ui/files.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { TextField } from '../ui/TextField.tsx';

export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const enter = useEnterChannel(onClose);
  const [file, setFile] = useState<File>();

  async function bringIn({ slug = '' }: Partial<Record<string, string>>): Promise<void> {
    if (!file) throw new ExplainedError('Choose the file first.');
    await enter(await hub().v0.importSpace(readArchive(await file.text(), slugOf(slug))));
  }

  return (
    <FormDialog
      title="Import a project"
      description="From another hub’s export. You become its admin, and it stays as private or as public as it was. Its members stay in its history."
      action="Import"
      run={bringIn}
      onClose={onClose}
    >
      <div className="flex items-center gap-3">
        <Button onClick={() => pickFiles({ accept: '.json' }, ([chosen]) => setFile(chosen))}>
          Choose a file
        </Button>
        <bdi className="truncate text-muted">{file?.name}</bdi>
      </div>
      <TextField name="slug" label="Another short name, if its own is taken here" />
    </FormDialog>
  );
}
