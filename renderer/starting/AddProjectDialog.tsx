import { useState, type ReactNode } from 'react';
import { hub } from '../data/session.ts';
import { useEnterChannel } from '../data/useEnterChannel.ts';
import { ActionButton } from '../ui/ActionButton.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { TextField } from '../ui/TextField.tsx';

export function AddProjectDialog({ onClose }: { onClose: () => void }): ReactNode {
  const enter = useEnterChannel(onClose, 'board');
  const [folder, setFolder] = useState('');
  const desktop = window.belfryDesktop;

  return (
    <FormDialog
      title="Add a project"
      description="Choose a git repository on this computer. It gets a board, and you can start agents in it."
      action="Add"
      complete={folder.trim() !== ''}
      run={() => hub().addProject({ folder }).then(enter)}
      onClose={onClose}
    >
      <div className="flex items-end gap-2 [&>label]:min-w-0 [&>label]:flex-1">
        <TextField
          name="folder"
          label="Folder"
          placeholder="~/code/shop"
          spellCheck={false}
          value={folder}
          onChange={setFolder}
        />
        {desktop && (
          <ActionButton className="h-9" run={async () => setFolder((await desktop.chooseFolder()) ?? folder)}>
            Choose…
          </ActionButton>
        )}
      </div>
    </FormDialog>
  );
}
