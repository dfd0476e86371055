import { structuredPatch } from 'diff';
import { useMemo, type ReactNode } from 'react';
import { Note } from '../ui/Note.tsx';

const TONES: Record<string, string> = { '+': 'bg-accent-wash', '-': 'bg-danger/10' };

export function Differences({ before, after }: { before: string; after: string }): ReactNode {
  const patch = useMemo(
    () => structuredPatch('', '', before, after, '', '', { timeout: 500, stripTrailingCr: true }),
    [before, after],
  );
  if (!patch) return <Note>These two versions are too far apart to compare line by line.</Note>;
  if (patch.hunks.length === 0) return <Note>No line differs, but for how it ends.</Note>;

  return (
    <div className="card divide-y overflow-hidden font-mono text-xs leading-5">
      {patch.hunks.map(({ newStart, lines }) => (
        <div key={newStart} className="pb-1">
          <p className="mb-1 bg-sunken px-3 py-1 font-sans text-muted">From line {newStart}</p>
          {lines
            .filter((line) => !line.startsWith('\\'))
            .map((line, index) => {
              const sign = line.charAt(0);
              const Text = sign === '+' ? 'ins' : sign === '-' ? 'del' : 'span';
              return (
                <p key={index} className={`flex gap-2 px-3 ${TONES[sign] ?? 'text-soft'}`}>
                  <span aria-hidden className="w-2 shrink-0 select-none">
                    {sign === '-' ? '−' : sign}
                  </span>
                  <Text className="min-h-5 min-w-0 wrap-anywhere whitespace-pre-wrap no-underline">
                    {line.slice(1)}
                  </Text>
                </p>
              );
            })}
        </div>
      ))}
    </div>
  );
}
