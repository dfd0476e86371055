import { keepPreviousData, useQuery, type QueryKey } from '@tanstack/react-query';
import { parsePatch } from 'diff';
import { ChevronRight } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { ChangedFile, Diff, Excerpt } from '../../hub/contract/companion/review.ts';
import { Badge } from '../ui/Badge.tsx';
import type { Line } from '../ui/Hunks.logic.ts';
import { Hunks } from '../ui/Hunks.tsx';
import { explain } from '../ui/explain.ts';
import { addsHiddenCharacters, languageOf, showPath } from './Diff.logic.ts';

/** How to fetch a file that did not fit in its diff. */
export interface FileSource {
  key: QueryKey;
  fetch: (excerpt?: Excerpt) => Promise<Diff>;
}

export interface Commenting {
  below: (file: ChangedFile, line: Line) => ReactNode;
  /** Left out if no comment can be added. */
  start?: (file: ChangedFile, line: Line) => void;
}

const TYPES: Record<NonNullable<ChangedFile['new_type']>, string> = {
  file: 'now a plain file',
  executable: 'executable',
  link: 'symbolic link',
  submodule: 'submodule',
};

interface FileProps {
  file: ChangedFile;
  source: FileSource;
  commenting?: Commenting;
}

export function FileChanges({
  id,
  isOpen,
  onToggle,
  ...props
}: FileProps & { id: string; isOpen: boolean; onToggle: (isOpen: boolean) => void }): ReactNode {
  const { file } = props;
  const { path, old_path, status, new_type } = file;
  const hasHidden = useMemo(() => addsHiddenCharacters(file), [file]);
  return (
    <details
      id={id}
      aria-label={showPath(path)}
      open={isOpen}
      className="card group/file scroll-mt-2 overflow-clip"
      onToggle={({ currentTarget: { open } }) => open !== isOpen && onToggle(open)}
    >
      <summary className="sticky top-0 z-1 flex cursor-pointer items-center gap-2 bg-raised px-3 py-2 -outline-offset-2 group-open/file:border-b">
        <ChevronRight className="size-3.5 text-muted transition-transform group-open/file:rotate-90" />
        <span className="flex min-w-0 flex-wrap items-center gap-x-2 gap-y-1">
          <span className="min-w-0 font-mono text-xs font-medium wrap-anywhere">
            {old_path !== null && (
              <span className="font-normal text-muted">
                <bdi>{showPath(old_path)}</bdi> →{' '}
              </span>
            )}
            <bdi>{showPath(path)}</bdi>
          </span>
          {(status === 'added' || status === 'deleted') && <Badge>{status}</Badge>}
          {new_type && <Badge>{TYPES[new_type]}</Badge>}
          {file.is_binary && <Badge tone="caution">binary</Badge>}
          {hasHidden && <Badge tone="caution">hidden characters</Badge>}
        </span>
        <LineCounts {...file} />
      </summary>
      {isOpen && <FileLines {...props} />}
    </details>
  );
}

function FileLines({ file, source, commenting }: FileProps): ReactNode {
  const { path, is_binary, had_conflict } = file;
  const [context, setContext] = useState<number>();
  const fetched = useQuery({
    queryKey: [...source.key, path, context],
    queryFn: () => source.fetch({ path, context }),
    enabled: (file.patch === null || context !== undefined) && !is_binary,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const patch = fetched.data?.files[0]?.patch ?? file.patch;
  const hunks = useMemo(() => (patch ? parsePatch(patch).flatMap((part) => part.hunks) : []), [patch]);
  if (is_binary) return <Remark>A binary file is not shown.</Remark>;
  if (patch === '') return <Remark>No line has changed.</Remark>;
  if (!patch) {
    const tooLarge = 'Its changes are over 1 MiB, which is too much to show here. Read them with git.';
    return <Remark>{fetched.error ? explain(fetched.error) : fetched.data ? tooLarge : 'Loading…'}</Remark>;
  }
  const start = commenting?.start;
  return (
    <>
      {had_conflict && (
        <Remark>
          The rebase had a conflict here. The removed lines show both sides of it, and the others how it was
          resolved.
        </Remark>
      )}
      <Hunks
        hunks={hunks}
        language={languageOf(path)}
        onExpand={() => setContext((context ?? 5) * 4)}
        below={(line) => commenting?.below(file, line)}
        onComment={start && ((line) => start(file, line))}
      />
    </>
  );
}

function Remark({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-3 py-2 text-xs text-muted">{children}</p>;
}

export function LineCounts({ added, removed }: Pick<ChangedFile, 'added' | 'removed'>): ReactNode {
  return (
    <span className="ml-auto flex shrink-0 gap-1.5 text-xs font-normal tabular-nums">
      {added > 0 && <span className="text-accent">+{added.toLocaleString('en')}</span>}
      {removed > 0 && <span className="text-danger">−{removed.toLocaleString('en')}</span>}
    </span>
  );
}
