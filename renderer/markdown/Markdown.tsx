import { memo, type ComponentProps, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import type { Selector } from '../../hub/contract/selectors.ts';
import { useDirectory } from '../members/directory.ts';
import { findHandles } from '../members/handles.ts';
import { mentionLabel } from '../members/members.logic.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { CodeBlock } from './CodeBlock.tsx';
import { codeIn, isTooDeep, safeUrl } from './Markdown.logic.ts';
import { maskMentions } from './mentions.ts';

const components: Components = {
  a: ({ href, children }) => <ExternalLink href={href}>{children}</ExternalLink>,
  // Loading an image would tell its host who read the message, and when.
  img: ({ src, alt }) => <ExternalLink href={src}>{alt ? `Image: ${alt}` : 'Image'}</ExternalLink>,
  mark: ({ children }) => (
    <bdi className="rounded bg-accent-wash px-1 py-px font-medium text-accent">{children}</bdi>
  ),
  input: ({ checked }) => (
    <input type="checkbox" aria-label="Done" checked={checked} disabled className="mr-1 align-middle" />
  ),
  pre: ({ node }) => <CodeBlock {...codeIn(node)} />,
  // It scrolls sideways, which takes focus to do from the keyboard.
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
};

interface MarkdownProps {
  source: string;
  /** An `@handle` is marked only if the message really went to that member. */
  to?: Selector[];
}

/** Untrusted text. HTML in it is shown as written, and nothing in it makes a request. */
export const Markdown = memo(function Markdown({ source, to = [] }: MarkdownProps): ReactNode {
  const { profiles } = useDirectory();
  const handles = findHandles(
    source,
    to.flatMap(({ family }) => profiles.get(family) ?? []),
  );
  const { text, unmask } = maskMentions(source, handles, (selector) => mentionLabel(profiles, selector));
  const plain = <p>{source}</p>;
  return (
    <div className="prose overflow-clip">
      {isTooDeep(source) ? (
        plain
      ) : (
        <Boundary fallback={plain}>
          <ReactMarkdown remarkPlugins={[remarkGfm, unmask]} components={components} urlTransform={safeUrl}>
            {text}
          </ReactMarkdown>
        </Boundary>
      )}
    </div>
  );
});

export function ExternalLink({
  href,
  className,
  children,
}: Pick<ComponentProps<'a'>, 'href' | 'className' | 'children'>): ReactNode {
  if (!href) return children;
  // The tooltip is always the real address, whatever title the author gave.
  return (
    <a href={href} className={className} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
