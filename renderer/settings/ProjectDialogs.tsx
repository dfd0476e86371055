import { useState, type ReactNode } from 'react';
import type { ProjectRecord } from '../../hub/contract/companion/projects.ts';
import { hub } from '../data/session.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { SelectField } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';

interface Props {
  project: ProjectRecord;
  /** The projects that it could join. */
  others: ProjectRecord[];
  onClose: () => void;
}

export function RenameDialog({ project: { name: project }, onClose }: Props): ReactNode {
  return (
    <FormDialog
      title={`Rename ${project}`}
      description="Its channel and its agents’ handles take the new name. Threads and tasks stay, and no folder is touched."
      action="Rename"
      run={({ name }) => hub().changeProject({ project, name })}
      onClose={onClose}
    >
      <TextField name="name" label="Name" maxLength={40} spellCheck={false} defaultValue={project} required />
    </FormDialog>
  );
}

export function JoinDialog({ project: { name: project }, others, onClose }: Props): ReactNode {
  const [into, setInto] = useState('');
  return (
    <FormDialog
      title={`Join ${project} to another project`}
      description={`The folders and agents of ${project} become part of that project. Its threads and tasks stay in their channel, which the agents of both can then use.`}
      action="Join"
      complete={into !== ''}
      run={() => hub().joinProjects({ project, into })}
      onClose={onClose}
    >
      <SelectField
        label="Project"
        value={into}
        options={[['', 'Choose…'], ...others.map(({ name }) => [name, name] as const)]}
        onChange={setInto}
      />
    </FormDialog>
  );
}

export function SeparateDialog({ project, onClose }: Props): ReactNode {
  const paths = project.folders.flatMap(({ path, missing }) => (missing ? [] : path));
  const [folder, setFolder] = useState(paths.at(-1) ?? '');
  return (
    <FormDialog
      title={`Separate a folder from ${project.name}`}
      description={`New conversations in the folder start in a project of its own. Threads, tasks and present agents stay with ${project.name}.`}
      action="Separate"
      run={() => hub().separateFolder({ folder })}
      onClose={onClose}
    >
      <SelectField
        label="Folder"
        value={folder}
        options={paths.map((path) => [path, path])}
        onChange={setFolder}
      />
    </FormDialog>
  );
}

export function ArchiveDialog({ project: { name: project }, onClose }: Props): ReactNode {
  return (
    <ConfirmDialog
      title={`Archive ${project}?`}
      description="Its threads and tasks can then only be read. Its agents are retired, which ends their claims and grants. You can restore it later."
      action="Archive"
      run={() => hub().changeProject({ project, archived: true })}
      onClose={onClose}
    />
  );
}

export function RestoreDialog({ project: { name: project }, onClose }: Props): ReactNode {
  return (
    <ConfirmDialog
      title={`Restore ${project}?`}
      description="Its agents come back, and can post and work on tasks again."
      action="Restore"
      tone="primary"
      run={() => hub().changeProject({ project, archived: false })}
      onClose={onClose}
    />
  );
}
