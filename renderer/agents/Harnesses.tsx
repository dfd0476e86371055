import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Output } from '../../hub/contract/operations.ts';
import { cache } from '../data/cache.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Copyable } from '../ui/Copyable.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Form } from '../ui/Form.tsx';
import { Note } from '../ui/Note.tsx';
import { Problem } from '../ui/Problem.tsx';

type Plan = Output<'setUp'>;
type Harness = Plan['harnesses'][number];

/** What set-up would change. Other programs edit those files too, so it is asked afresh each time it is shown. */
export function usePlan(remove = false): UseQueryResult<Plan> {
  return useQuery({
    queryKey: [...keys.setup, remove],
    queryFn: () => hub().setUp({ remove }),
    staleTime: 0,
    gcTime: 0,
  });
}

/** Its settings alone are not enough: the script that they name must be there too. */
export function isConnected({ command }: Plan, { installed, changes, problems }: Harness): boolean {
  return installed && command?.action !== 'add' && changes.length + problems.length === 0;
}

export function hasNoTool({ harnesses }: Plan): boolean {
  return !harnesses.some(({ installed }) => installed);
}

/** The coding tools on this computer, and the way to connect them. */
export function Harnesses({ removable = false }: { removable?: boolean }): ReactNode {
  const plan = usePlan();
  const removal = usePlan(true);
  const [asking, setAsking] = useState<'connect' | 'remove' | null>(null);
  if (!plan.data)
    return plan.error ? (
      <Problem error={plan.error} />
    ) : (
      <p className="text-muted">Looking for coding tools…</p>
    );

  const { harnesses, command } = plan.data;
  const isDue = command !== null || harnesses.some(({ changes }) => changes.length > 0);
  const touched =
    removal.data?.harnesses.filter(({ changes }) => changes.length > 0).map(({ id }) => id) ?? [];
  return (
    <div className="space-y-3">
      <ul aria-label="Coding tools" className="card divide-y">
        {harnesses.map((harness) => (
          <li key={harness.id} className="space-y-1 px-3 py-2">
            <p className="flex items-center justify-between gap-2">
              <span className={harness.installed || hasNoTool(plan.data) ? 'font-medium' : 'text-muted'}>
                {harness.name}
                {!harness.wakes && (
                  <span className="ml-1 text-xs font-normal text-muted"> cannot be woken</span>
                )}
              </span>
              {isConnected(plan.data, harness) ? (
                <Badge tone="accent">connected</Badge>
              ) : harness.installed && touched.includes(harness.id) ? (
                <Badge tone="caution">partly connected</Badge>
              ) : (
                !hasNoTool(plan.data) && <Badge>{harness.installed ? 'not connected' : 'not found'}</Badge>
              )}
            </p>
            {hasNoTool(plan.data) && <Copyable text={harness.install_command} />}
            {[
              ...harness.problems.map(({ file, reason }) => `${file} is left alone: ${reason}.`),
              ...harness.holds.map(({ file, text }) => `${text} (${file})`),
            ].map((text) => (
              <p key={text} className="text-xs wrap-anywhere text-caution">
                {text}
              </p>
            ))}
          </li>
        ))}
      </ul>
      <div className="flex gap-2">
        {isDue && (
          <Button tone="primary" onClick={() => setAsking('connect')}>
            Connect…
          </Button>
        )}
        {removable && touched.length > 0 && <Button onClick={() => setAsking('remove')}>Disconnect…</Button>}
        <Button
          tone="quiet"
          disabled={plan.isFetching}
          onClick={() => void cache.refetchQueries({ queryKey: keys.setup })}
        >
          Look again
        </Button>
      </div>
      {asking && <ChangesDialog remove={asking === 'remove'} onClose={() => setAsking(null)} />}
    </div>
  );
}

function ChangesDialog({ remove, onClose }: { remove: boolean; onClose: () => void }): ReactNode {
  const plan = usePlan(remove);
  const apply = useMutation({
    mutationFn: () => hub().setUp({ apply: true, remove }),
    onSettled: () => cache.refetchQueries({ queryKey: keys.setup }),
  });
  const { command, harnesses = [] } = plan.data ?? {};
  const changes = [...harnesses.flatMap((harness) => harness.changes), ...(command ? [command] : [])];

  return (
    <Dialog
      wide
      title={remove ? 'Disconnect your coding tools' : 'Connect your coding tools'}
      description={
        apply.data
          ? 'What to do next:'
          : 'Belfry makes these changes, and leaves everything else in the files as it is.'
      }
      onClose={onClose}
    >
      {apply.data ? (
        <>
          {apply.data.harnesses.map(({ id, next, problems }) => (
            <div key={id} className="space-y-2 empty:hidden">
              {next && <Note>{next}</Note>}
              {problems.map(({ file, reason }) => (
                <Note key={file} caution>
                  {file} was left alone: {reason}.
                </Note>
              ))}
            </div>
          ))}
          <Button autoFocus className="justify-self-end" onClick={onClose}>
            Done
          </Button>
        </>
      ) : (
        <Form
          action={apply.isPending ? 'Working…' : 'Make these changes'}
          submit={apply}
          complete={changes.length > 0}
        >
          <ul className="divide-y rounded-lg border bg-sunken empty:hidden">
            {changes.map(({ text, file }) => (
              <li key={text + file} className="px-3 py-2">
                {text} <code className="font-mono text-xs wrap-anywhere text-soft">{file}</code>
              </li>
            ))}
          </ul>
          <Problem error={plan.error} />
        </Form>
      )}
    </Dialog>
  );
}
