import type { ReactNode } from 'react';
import { CopyButton } from '../ui/Copyable.tsx';

/** Up to 1,000 characters, ending with a line if one ends among them. */
const PIECE = /[^]{1,1000}$|[^]{0,999}\n|[^]{1,1000}/gu;

/** For a `pre`. Only the pieces in view are laid out, so the text's length and its scripts do not matter. */
export function Pieces({ text }: { text: string }): ReactNode {
  return text.match(PIECE)?.map((piece, index) => (
    <span key={index} className="block [contain-intrinsic-height:auto_12rem] [content-visibility:auto]">
      {piece}
    </span>
  ));
}

/** Any text, as plain text. */
export function AsWritten({ source }: { source: string }): ReactNode {
  return (
    <>
      <div className="flex items-center justify-between gap-2 text-xs text-muted">
        Shown as written, since it is too complex to format.
        <CopyButton text={source} label="Copy text" />
      </div>
      <pre tabIndex={0} className="mt-1 max-h-96 overflow-y-auto font-mono whitespace-pre-wrap">
        <Pieces text={source} />
      </pre>
    </>
  );
}
