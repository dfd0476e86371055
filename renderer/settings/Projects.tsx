import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { ProjectRecord } from '../../hub/contract/companion/projects.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { paths } from '../data/paths.ts';
import { ProjectTokens } from '../tokens/ProjectBudget.tsx';
import { openDialog } from '../starting/dialogs.ts';
import { useProjects } from '../starting/queries.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Section } from '../ui/Section.tsx';
import { ArchiveDialog, JoinDialog, RenameDialog, RestoreDialog, SeparateDialog } from './ProjectDialogs.tsx';

export function Projects(): ReactNode {
  const list = useProjects();
  const projects =
    list.data?.projects.toSorted((one, other) => Number(one.archived) - Number(other.archived)) ?? [];
  return (
    <Section
      title="Projects"
      description="A project is a repository with its worktrees and clones. One also appears when an agent first works there."
      control={<CommandButton command="addProject" />}
    >
      <ul className="card divide-y empty:hidden">
        {projects.map((project) => (
          <ProjectRow
            key={project.channel_id}
            project={project}
            others={projects.filter((other) => other !== project && !other.archived)}
          />
        ))}
      </ul>
      <Problem error={list.error} />
    </Section>
  );
}

const DIALOGS = {
  Rename: RenameDialog,
  Join: JoinDialog,
  Separate: SeparateDialog,
  Archive: ArchiveDialog,
  Restore: RestoreDialog,
};
type Action = keyof typeof DIALOGS;

function ProjectRow({ project, others }: { project: ProjectRecord; others: ProjectRecord[] }): ReactNode {
  const { name, channel_id, archived, folders, joined } = project;
  const [open, setOpen] = useState<Action | null>(null);
  const offered: Record<Action, boolean> = {
    Separate: !archived && folders.length > 1 && folders.some(({ missing }) => !missing),
    Join: !archived && others.length > 0,
    Rename: !archived,
    Archive: !archived,
    Restore: archived,
  };
  const Open = open && DIALOGS[open];
  return (
    <li aria-label={name} className="grid grid-cols-1 gap-0.5 py-2 pr-2 pl-3">
      <div className="flex flex-wrap items-center gap-x-1 max-sm:-ml-2.5">
        <span className="flex min-w-0 flex-1 basis-full items-center gap-2 max-sm:pl-2.5 sm:basis-32">
          <Link to={paths.channel(channel_id)} className="truncate font-medium hover:underline">
            {name}
          </Link>
          {archived && <Badge>archived</Badge>}
        </span>
        {!archived && (
          <Button tone="quiet" onClick={() => openDialog.set({ kind: 'settings', project: name })}>
            Settings
          </Button>
        )}
        {(Object.keys(offered) as Action[])
          .filter((action) => offered[action])
          .map((action) => (
            <Button key={action} tone="quiet" onClick={() => setOpen(action)}>
              {action}
            </Button>
          ))}
      </div>
      {folders.map(({ path, remote, missing }, index) => (
        <p key={index} className="flex items-center gap-2 text-xs text-muted" title={remote ?? undefined}>
          <bdi className="min-w-0 font-mono wrap-anywhere">{path}</bdi>
          {missing && <Badge tone="caution">no longer there</Badge>}
        </p>
      ))}
      {joined.length > 0 && (
        <p className="text-xs text-muted">
          Its agents also have the threads and tasks of {joined.join(', ')}.
        </p>
      )}
      {!archived && <ProjectTokens project={name} />}
      {Open && <Open project={project} others={others} onClose={() => setOpen(null)} />}
    </li>
  );
}
