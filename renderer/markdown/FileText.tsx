import type { ReactNode } from 'react';
import { MAX_RESOURCE_BYTES } from '../../hub/contract/v0/terms.ts';
import { visible } from '../../hub/contract/visible.ts';
import { Pieces } from './AsWritten.tsx';
import { isMarkdownFile } from './Markdown.logic.ts';
import { Markdown } from './Markdown.tsx';

interface FileTextProps {
  name: string;
  text: string;
  /** The project whose repository has it, with `name` as its path. */
  slug?: string;
}

export function FileText({ name, text, slug }: FileTextProps): ReactNode {
  return isMarkdownFile(name) && text.length <= MAX_RESOURCE_BYTES ? (
    <div className="document">
      <Markdown source={text} slug={slug} path={name} />
    </div>
  ) : (
    <pre className="font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
      <Pieces text={visible(text.replaceAll('\r\n', '\n'))} />
    </pre>
  );
}
