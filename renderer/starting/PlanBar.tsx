import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../commands/CommandControls.tsx';
import { useCommands } from '../commands/offers.ts';
import { may } from '../data/device.ts';
import { hub } from '../data/session.ts';
import { ActionButton } from '../ui/ActionButton.tsx';
import { Button } from '../ui/Button.tsx';
import { StartsUnderWay } from './AgentRunning.tsx';
import { openDialog } from './dialogs.ts';
import { useCanStart, useProjectOf, useStarts } from './queries.ts';

/** Above a project's board: what Belfry does there by itself, and the button that starts or pauses that. */
export function PlanBar({ slug }: { slug: string }): ReactNode {
  const project = useProjectOf(slug);
  const tools = useStarts()?.tools ?? [];
  const nameOf = (id: string): string => tools.find((tool) => tool.id === id)?.name ?? id;

  function startPlan(): void {
    if (!project) return;
    const { name, auto_review } = project;
    const [auto_start = null, another = null] = tools.flatMap(({ id, connected }) =>
      connected && id !== auto_review ? id : [],
    );
    openDialog.set({
      kind: 'settings',
      project: name,
      switchOn: { auto_start, auto_review: auto_review ?? another },
    });
  }
  const canStart = useCanStart();
  useCommands({ startPlan: canStart && project?.auto_start === null && startPlan });
  if (!project) return null;
  if (!canStart && !project.auto_start) return <StartsUnderWay project={project.name} />;

  const { name, auto_start, auto_review, auto_land, max_agents, branch } = project;
  const steps = [
    auto_start && `${nameOf(auto_start)} takes each ready task, ${max_agents} at a time.`,
    auto_review ? `${nameOf(auto_review)} reviews each result.` : 'You review each result.',
    auto_land ? `Accepted work lands on ${branch ?? 'your branch'}.` : 'You land it.',
  ];
  return (
    <>
      <div
        role="group"
        aria-label="Plan"
        className="flex shrink-0 flex-wrap items-center justify-end gap-x-2 gap-y-1 border-b py-1.5 pr-3 pl-5"
      >
        <p className="min-w-0 flex-1 basis-64 text-muted max-sm:empty:basis-0">
          {auto_start ? (
            <>
              <span className="font-medium text-accent">Started.</span> {steps.join(' ')}
            </>
          ) : (
            may('changeProjectSettings') && 'Start the plan, and each task gets an agent as it becomes ready.'
          )}
        </p>
        <CommandButton command="projectSettings" tone="quiet" />
        {!may('changeProjectSettings') ? null : auto_start ? (
          <ActionButton
            title="Agents that are running go on."
            run={() => hub().changeProjectSettings({ project: name, auto_start: null })}
          >
            Pause the plan
          </ActionButton>
        ) : (
          <Button tone="primary" onClick={startPlan}>
            <Play className="size-3.5" /> Start the plan
          </Button>
        )}
      </div>
      <StartsUnderWay project={name} />
    </>
  );
}
