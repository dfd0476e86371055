import type { StructuredPatchHunk } from 'diff';
import type { ReactNode } from 'react';
import { visible } from '../../hub/contract/visible.ts';

const TONES: Record<string, string> = { '+': 'bg-accent-wash', '-': 'bg-danger/10' };

/** The changed stretches of one text. Characters that could disguise a line are spelled out. */
export function Hunks({ hunks }: { hunks: StructuredPatchHunk[] }): ReactNode {
  const all = hunks.flatMap(({ lines }) => lines).filter((line) => !line.startsWith('\\'));
  const lineEnd = all.every((line) => line.endsWith('\r')) ? '' : '␍';
  return hunks.map(({ oldStart, newStart, lines }) => (
    <div key={`${oldStart} ${newStart}`} className="pb-1 font-mono text-xs leading-5">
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
                {visible(line.slice(1).replace(/\r$/, lineEnd))}
              </Text>
            </p>
          );
        })}
    </div>
  ));
}
