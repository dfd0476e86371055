import { useState, type ReactNode } from 'react';
import type { ProjectRecord, ProjectSettings } from '../../hub/contract/companion/projects.ts';
import { hub } from '../data/session.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { SelectField } from '../ui/Select.tsx';
import { SwitchField } from '../ui/Switch.tsx';
import { TextField } from '../ui/TextField.tsx';
import { NoTools, type Tool } from './NoTools.tsx';

interface Props {
  project: ProjectRecord;
  switchOn?: Partial<ProjectSettings>;
  tools: Tool[];
  onClose: () => void;
}

/** It sends only what was changed in it, so it undoes nothing that was set elsewhere meanwhile. */
export function ProjectSettingsDialog({ project, switchOn, tools, onClose }: Props): ReactNode {
  const [changes, setChanges] = useState(switchOn ?? {});
  const shown = { ...project, ...changes };
  const change = (more: Partial<ProjectSettings>): void => setChanges({ ...changes, ...more });
  const text = (name: 'branch' | 'prepare' | 'check' | 'auto_model'): object => ({
    name,
    spellCheck: false,
    defaultValue: project[name] ?? '',
    onChange: (typed: string) => change({ [name]: typed.trim() || null }),
  });
  const number = (name: 'time_limit_minutes' | 'max_agents', max: number): object => ({
    name,
    type: 'number',
    required: true,
    min: 1,
    max,
    defaultValue: project[name],
    onChange: (typed: string) => change({ [name]: Number(typed) }),
  });
  const toolOr = (none: string, but?: string | null): [string, string][] => [
    ['', none],
    ...tools.filter(({ id }) => id !== but).map(({ id, name }): [string, string] => [id, name]),
  ];
  const isStarting = shown.auto_start !== null && project.auto_start === null;

  return (
    <FormDialog
      wide
      title={switchOn ? `Start the plan of ${project.name}` : `Settings of ${project.name}`}
      description="Only a task written by you or by your own agents starts an agent by itself."
      action={isStarting ? 'Start' : 'Save'}
      run={() => hub().changeProjectSettings({ project: project.name, ...changes })}
      onClose={onClose}
    >
      <NoTools tools={tools} />
      <div className="grid gap-3 sm:grid-cols-[1fr_1fr_8rem]">
        <SelectField
          label="Each ready task goes to"
          value={shown.auto_start ?? ''}
          options={toolOr('Nobody by itself')}
          onChange={(id) =>
            change({ auto_start: id || null, ...(id === shown.auto_review && { auto_review: null }) })
          }
        />
        <TextField label="Model" placeholder="Its default" {...text('auto_model')} />
        <TextField label="Agents at once" {...number('max_agents', 50)} />
        <SelectField
          label="Each result is reviewed by"
          value={shown.auto_review ?? ''}
          options={toolOr('You', shown.auto_start === shown.auto_review ? null : shown.auto_start)}
          onChange={(id) => change({ auto_review: id || null })}
        />
        <TextField label="Branch to land on" {...text('branch')} />
      </div>
      <div className="grid gap-3 border-t pt-4 sm:grid-cols-[1fr_1fr_8rem]">
        <TextField label="Prepare each worktree with" placeholder="Such as npm ci" {...text('prepare')} />
        <TextField label="Check before landing with" placeholder="Such as npm test" {...text('check')} />
        <TextField label="Minutes for each" {...number('time_limit_minutes', 1440)} />
      </div>
      <SwitchField
        label="Land accepted work without asking me"
        hint="Those two commands then run agents’ code on this computer, outside any sandbox."
        checked={shown.auto_land}
        onCheckedChange={(auto_land) => change({ auto_land })}
      />
    </FormDialog>
  );
}
