import { useMutation, useQuery } from '@tanstack/react-query';
import { DatabaseBackup } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Progress, Snapshot } from '../../hub/contract/companion/backups.ts';
import { fileSize } from '../../hub/contract/file-size.ts';
import { PROGRESS_LABELS } from '../../hub/contract/progress.ts';
import { refresh } from '../data/cache.ts';
import { keys } from '../data/keys.ts';
import { BASE_PATH } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Facts } from '../ui/Facts.tsx';
import { download, pickFiles } from '../ui/files.ts';
import { Note } from '../ui/Note.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Section } from '../ui/Section.tsx';
import { inFull } from '../ui/Time.logic.ts';
import { Time } from '../ui/Time.tsx';

const KINDS: Record<Snapshot['kind'], string> = {
  daily: 'Daily',
  manual: 'Taken by you',
  uploaded: 'From a file',
  'before-upgrade': 'Before an upgrade',
  'before-restore': 'Before a restore',
};

export function Backups(): ReactNode {
  const [restoring, setRestoring] = useState<(Snapshot & { file?: string }) | null>(null);
  const work = useMutation({
    mutationFn: (run: () => Promise<unknown>) => run(),
    onSettled: () => refresh(keys.snapshots),
  });
  const { data } = useQuery({
    queryKey: keys.snapshots,
    queryFn: () => hub().listSnapshots(),
    staleTime: 0,
    refetchInterval: ({ state }) => (work.isPending || restoring || state.data?.progress ? 200 : false),
  });

  async function save({ name: snapshot }: Snapshot): Promise<void> {
    // From this origin: on the hub's lasting one, another program's service worker could be listening.
    download(new URL((await hub().createBackupLink({ snapshot })).url).pathname);
  }

  function bringIn([bytes]: File[]): void {
    if (bytes)
      work.mutate(async () =>
        setRestoring({ ...(await hub().uploadBackup({}, { file: { bytes } })), file: bytes.name }),
      );
  }

  return (
    <Section
      title="Backups"
      description="A snapshot is taken on each day that something changes, on this disk. A backup is one file to keep elsewhere, with every message and the hub’s keys."
      control={
        <div className="flex gap-2">
          <Button tone="quiet" disabled={work.isPending} onClick={() => pickFiles({}, bringIn)}>
            Restore a file
          </Button>
          <Button
            disabled={work.isPending}
            onClick={() => work.mutate(async () => save(await hub().takeSnapshot()))}
          >
            Back up now
          </Button>
        </div>
      }
    >
      {!restoring && <ProgressBar progress={data?.progress} />}
      <Problem error={work.error} />
      {data?.problem && <Note caution>{data.problem}</Note>}
      <ul className="card divide-y empty:hidden">
        {data?.snapshots.map((snapshot) => (
          <li key={snapshot.name} className="flex flex-wrap items-center gap-x-3 py-2 pr-2 pl-3">
            <DatabaseBackup className="text-muted" />
            <span className="flex-1 font-medium">{KINDS[snapshot.kind]}</span>
            <span className="text-xs text-muted tabular-nums">{fileSize(snapshot.bytes)}</span>
            <Time at={snapshot.created_at} as="moment" />
            <div className="flex">
              <Button tone="quiet" onClick={() => work.mutate(() => save(snapshot))}>
                Save
              </Button>
              <Button tone="quiet" onClick={() => setRestoring(snapshot)}>
                Restore
              </Button>
            </div>
          </li>
        ))}
      </ul>
      {restoring && (
        <ConfirmDialog
          title="Restore this backup?"
          description="The hub goes back to how it was then, and what it holds now is kept as a snapshot. Open invitations are revoked, connections are disabled, and network sharing and the team hub are switched off."
          action="Restore"
          run={() => restore(restoring)}
          onClose={() => setRestoring(null)}
        >
          <div className="rounded-lg border bg-sunken px-3 py-2.5">
            <Facts
              facts={[
                ['Backup', restoring.file ?? KINDS[restoring.kind]],
                [
                  'Goes back to',
                  <span key="time">
                    <strong className="font-semibold">{inFull(new Date(restoring.created_at))}</strong> (
                    <Time at={restoring.created_at} as="ago" plain />)
                  </span>,
                ],
                ['Size', fileSize(restoring.bytes)],
              ]}
            />
          </div>
          <ProgressBar progress={data?.progress} />
        </ConfirmDialog>
      )}
    </Section>
  );
}

/** The hub restarts, and nothing that this page has loaded holds afterwards. */
async function restore({ name: snapshot }: Snapshot): Promise<void> {
  await hub().restoreSnapshot({ snapshot });
  do await new Promise((resolve) => setTimeout(resolve, 250));
  while (
    !(await hub()
      .identifyHub()
      .catch(() => null))
  );
  location.assign(BASE_PATH);
}

function ProgressBar({ progress }: { progress: Progress | null | undefined }): ReactNode {
  if (!progress) return null;
  return (
    <label className="flex items-center gap-3 text-muted">
      {PROGRESS_LABELS[progress.doing]}
      <progress value={progress.share ?? undefined} className="h-1.5 flex-1 accent-accent" />
    </label>
  );
}
