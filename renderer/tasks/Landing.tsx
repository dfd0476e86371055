import { useMutation, useQuery, type UseMutationResult } from '@tanstack/react-query';
import { CircleCheck, GitMerge, LoaderCircle, TriangleAlert, type LucideIcon } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { filesOf, problemText, shortSha, stateText } from '../../hub/contract/companion/landing-text.ts';
import type { LandingRecord } from '../../hub/contract/companion/landing.ts';
import type { Output } from '../../hub/contract/operations.ts';
import { awaitsLanding } from '../../hub/contract/v0/awaits-landing.ts';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { Keys } from '../commands/Keys.tsx';
import { useCommands } from '../commands/offers.ts';
import { may } from '../data/device.ts';
import { useDirectory } from '../data/directory.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { ActionButton } from '../ui/ActionButton.tsx';
import { MutationButton } from '../ui/Button.tsx';
import { notifyFailure } from '../ui/Notices.tsx';
import { useDraftComments } from './comment-drafts.ts';
import { giveVerdict, useObjection } from './ReviewDialogs.tsx';
import { useRounds } from './round-queries.ts';

/** A command's output logs no event, so it is asked for this often while a landing runs. */
const OUTPUT_EVERY = 400;

/** The words on a button that lands this commit. */
export function landLabel(task: TaskRecord, sha: string): string {
  return `${awaitsLanding(task) ? 'Land' : 'Accept and land'} ${shortSha(sha)}`;
}

function iconOf(landing: LandingRecord | null): [LucideIcon, className: string] {
  if (landing?.problem) return [TriangleAlert, 'text-caution'];
  if (landing?.state === 'landed') return [CircleCheck, 'text-accent'];
  if (landing?.ended_ts === null) return [LoaderCircle, 'text-accent motion-safe:animate-spin'];
  return [GitMerge, 'text-muted'];
}

function useLanding(task: TaskRecord): Partial<Output<'getLanding'>> {
  const { data } = useQuery({
    queryKey: keys.landing(task.id),
    queryFn: () => hub().getLanding({ task: String(task.id) }),
    enabled: useDirectory().isSupervisor && task.result !== null,
    refetchInterval: ({ state }) => state.data?.landing?.ended_ts === null && OUTPUT_EVERY,
    gcTime: 0,
  });
  return data ?? {};
}

/** Accepts the commit if nobody has, with the comments that the person has written on it, and lands it. */
function useLand(task: TaskRecord, sha: string): UseMutationResult<unknown, Error, void> {
  const hasComments = useDraftComments(task).length > 0;
  return useMutation({
    async mutationFn() {
      if (hasComments && !awaitsLanding(task)) await giveVerdict(task, { decision: 'accept' });
      return hub().landTask({ task: String(task.id), sha });
    },
    onError: notifyFailure,
  });
}

export function LandButton({ task, sha }: { task: TaskRecord; sha: string }): ReactNode {
  const land = useLand(task, sha);
  if (!may('landTask')) return null;
  return (
    <MutationButton className="max-sm:basis-full sm:-ml-1" mutation={land}>
      {landLabel(task, sha)}
    </MutationButton>
  );
}

/** On a task's page, beside the other verdicts. It lands the commit whose diff is shown. */
export function LandCommand({ space, task }: { space: SpaceRecord; task: TaskRecord }): ReactNode {
  const { sha: landable, landing } = useLanding(task);
  const sha = useRounds(task)?.at(-1)?.commits?.head ?? '';
  const land = useLand(task, sha);
  const needsOverride = useObjection(space, task) !== undefined && !awaitsLanding(task);
  const isOffered = may('landTask') && !needsOverride && landable === sha && landing?.ended_ts !== null;
  useCommands({ landTask: isOffered && (() => land.mutate()) });
  if (!isOffered) return null;
  return (
    <MutationButton tone="primary" mutation={land} className="[&_kbd]:border-current/30 [&_kbd]:text-current">
      {landLabel(task, sha)}
      <span aria-hidden className="contents">
        <Keys command="landTask" />
      </span>
    </MutationButton>
  );
}

/** For the Owner: what landing a task's commits will do, and how it is going. */
export function Landing({ task }: { task: TaskRecord }): ReactNode {
  const { sha, branch, check, landing = null } = useLanding(task);
  const isRunning = landing?.ended_ts === null;
  const panel = useRef<HTMLElement>(null);
  // The button is at the end of the diff, far from here.
  useEffect(() => {
    if (isRunning) panel.current?.scrollIntoView({ block: 'nearest' });
  }, [isRunning]);
  if (!sha && (!landing || landing.state === 'cancelled')) return null;

  const [Icon, colour] = iconOf(landing);
  const onto = branch ?? 'the project’s branch';
  return (
    <section ref={panel} aria-label="Landing" className="card scroll-mt-4 space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-2">
        <Icon className={colour} />
        <p role="status" className="min-w-0 flex-1 basis-40 font-medium wrap-anywhere">
          {landing ? stateText(landing) : `${awaitsLanding(task) ? 'Ready to land' : 'Not yet'} on ${onto}`}
        </p>
        {isRunning && may('cancelLanding') && (
          <ActionButton
            disabled={landing.state === 'moving'}
            run={() => hub().cancelLanding({ task: String(task.id) })}
          >
            Cancel
          </ActionButton>
        )}
      </div>
      {sha && !landing?.problem && !isRunning && (
        <p className="text-muted wrap-anywhere">
          {check ? (
            <>
              Landing rebases the commits, and moves the branch if{' '}
              <code className="font-mono text-xs text-ink">{check}</code> passes. That runs their code on this
              computer.
            </>
          ) : (
            'Landing rebases the commits and moves the branch. No check runs, since the project’s settings name none.'
          )}
        </p>
      )}
      {landing?.problem && (
        <p className="text-soft wrap-anywhere">
          <LandingProblem landing={landing} />
        </p>
      )}
      {landing && <CommandOutput landing={landing} />}
    </section>
  );
}

export function LandingProblem({ landing: { problem, branch } }: { landing: LandingRecord }): ReactNode {
  if (!problem) return null;
  return (
    <>
      <bdi className="block whitespace-pre-line">{problemText(problem, branch)}</bdi>
      <span className="relative mt-1 block max-h-32 overflow-y-auto empty:hidden">
        {filesOf(problem).map((file) => (
          <bdi key={file} className="block font-mono text-xs leading-5 text-ink">
            {file}
          </bdi>
        ))}
      </span>
    </>
  );
}

function CommandOutput({
  landing: { output, state, problem, ended_ts },
}: {
  landing: LandingRecord;
}): ReactNode {
  if (!output) return null;
  // A reversed column keeps its end in view as it grows, unless the person has scrolled up.
  const text = (
    <div
      role="log"
      aria-live="off"
      aria-label="Output"
      tabIndex={0}
      className="flex max-h-64 flex-col-reverse overflow-y-auto rounded-md border bg-sunken"
    >
      <pre className="px-2.5 py-2 font-mono text-xs leading-5 whitespace-pre-wrap wrap-anywhere">
        {output.trimEnd()}
      </pre>
    </div>
  );
  const isWanted = problem ? 'step' in problem : !ended_ts;
  if (isWanted) return text;
  return (
    <details className="space-y-2">
      <summary className="cursor-pointer text-muted">
        {state === 'cancelled' ? 'Output so far' : 'Output of the check'}
      </summary>
      {text}
    </details>
  );
}
