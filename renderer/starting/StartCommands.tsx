import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useCommands } from '../commands/offers.ts';
import { may } from '../data/device.ts';
import { useDirectory } from '../data/directory.ts';
import { useChannels } from '../data/queries.ts';
import { loadable } from '../ui/loadable.tsx';
import { MissingDialog } from '../ui/MissingDialog.tsx';
import { useStore } from '../ui/store.ts';
import { openDialog } from './dialogs.ts';
import { useProjectOf, useProjects, useStarts } from './queries.ts';

const AddProjectDialog = loadable(
  async () => (await import('./AddProjectDialog.tsx')).AddProjectDialog,
  MissingDialog,
);
const ProjectSettingsDialog = loadable(
  async () => (await import('./ProjectSettingsDialog.tsx')).ProjectSettingsDialog,
  MissingDialog,
);
const StartDialog = loadable(async () => (await import('./StartDialog.tsx')).StartDialog, MissingDialog);

const close = (): void => openDialog.set(null);

/** The commands for starting agents, which know the project on screen, and their dialogs. */
export function StartCommands(): ReactNode {
  const { isSupervisor } = useDirectory();
  const { slug, channel } = useParams();
  const channels = useChannels().data;
  const current = useProjectOf(
    slug ?? channels?.find(({ channel_id }) => channel_id === channel)?.space,
  )?.name;
  useCommands({
    startAgent: isSupervisor && (() => openDialog.set({ kind: 'start', wish: { project: current } })),
    addProject: isSupervisor && (() => openDialog.set({ kind: 'add' })),
    projectSettings: current !== undefined && (() => openDialog.set({ kind: 'settings', project: current })),
  });

  const open = useStore(openDialog);
  const projects = useProjects().data?.projects.filter(({ archived }) => !archived);
  const tools = useStarts()?.tools.filter(({ connected }) => connected);
  if (!open || !projects || !tools) return null;
  if (open.kind === 'add' || projects.length === 0)
    return may('addProject') && <AddProjectDialog onClose={close} />;
  if (open.kind === 'start')
    return <StartDialog wish={open.wish} projects={projects} tools={tools} onClose={close} />;
  const project = projects.find(({ name }) => name === open.project);
  return (
    project && (
      <ProjectSettingsDialog project={project} switchOn={open.switchOn} tools={tools} onClose={close} />
    )
  );
}
