import { createElement, Fragment, memo, useMemo, type ComponentProps, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Selector } from '../../hub/contract/selectors.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { findHandles, namesOf } from '../members/handles.logic.ts';
import { mentionLabel } from '../members/Member.logic.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { placesOf, useFound, withMarks } from '../ui/found.tsx';
import { AsWritten } from './AsWritten.tsx';
import { CodeBlock } from './CodeBlock.tsx';
import { languageOf, linkedPath, safeUrl } from './Markdown.logic.ts';
import { maskMentions, type Masked } from './masking.ts';
import { parseTree, type MarkdownNode } from './tree.ts';

/** Where every pair of letters is kerned or joined, the browser takes quadratic time to break the lines. */
const MOST_SHAPED = 2000;
const NOBODY: Selector[] = [];

interface MarkdownProps {
  source: string;
  /** An `@handle` is marked only if the message really went to that member. */
  to?: Selector[];
  /** For a file of a project's repository: the project, and the path from which its relative links lead. */
  slug?: string;
  path?: string;
}

/** Untrusted text. HTML in it is shown as written, and nothing in it makes a request. */
export const Markdown = memo(function Markdown(props: MarkdownProps): ReactNode {
  const { source } = props;
  const shaping = source.length > MOST_SHAPED ? '[font-kerning:none] [font-variant-ligatures:none]' : '';
  return (
    <div className={`prose overflow-clip ${shaping}`}>
      <Boundary key={source} fallback={<AsWritten source={source} />}>
        <Formatted {...props} />
      </Boundary>
    </div>
  );
});

function Formatted({ source, to = NOBODY, slug, path = '' }: MarkdownProps): ReactNode {
  const { profiles } = useDirectory();
  const found = useFound();
  return useMemo(() => {
    const named = namesOf(profiles, to);
    const masked = maskMentions(source, named.length > 0 ? findHandles(source, named) : []);
    const tree = parseTree(masked.text);
    if (!tree) return <AsWritten source={source} />;
    const addressOf = (link: string): string | undefined => {
      const linked = linkedPath(link, path);
      return slug && linked !== undefined ? paths.file(slug, linked) : undefined;
    };
    const writing: Writing = {
      ...masked,
      found: found ?? [],
      addressOf,
      label: (selector) => mentionLabel(profiles, selector),
    };
    return createElement(Fragment, null, ...tree.map((node) => show(node, writing)));
  }, [source, to, profiles, found, slug, path]);
}

interface Writing extends Masked {
  found: string[];
  /** Where in the app a relative link leads. */
  addressOf: (link: string) => string | undefined;
  label: (selector: Selector) => string;
}

function show(node: MarkdownNode, writing: Writing): ReactNode {
  if (typeof node === 'string') return showText(node, writing);
  const { tag, attributes, children } = node;
  const literal = (text: MarkdownNode = ''): string =>
    typeof text === 'string' ? writing.asWritten(text) : '';
  const element = (
    type: string | typeof ExternalLink | typeof Fragment,
    props: object | null,
    nodes = children,
  ): ReactNode => createElement(type, props, ...nodes.map((child) => show(child, writing)));

  switch (tag) {
    case 'pre':
      return (
        <CodeBlock
          language={languageOf(attributes.info ?? '')}
          code={literal(children[0])}
          found={writing.found}
        />
      );
    case 'code':
      return <code>{showFound(literal(children[0]), writing)}</code>;
    case 'a': {
      const link = literal(attributes.href);
      const to = writing.addressOf(link);
      return to ? (
        <Link to={to}>{element(Fragment, null)}</Link>
      ) : (
        element(ExternalLink, { href: safeUrl(link) })
      );
    }
    // Loading an image would tell its host who read the message, and when.
    case 'img':
      return (
        <ExternalLink href={safeUrl(literal(attributes.src))}>
          {children[0] ? `Image: ${literal(children[0])}` : 'Image'}
        </ExternalLink>
      );
    // It scrolls sideways, which takes focus to do from the keyboard.
    case 'table':
      return element(tag, { tabIndex: 0 });
    case 'th':
    case 'td':
      return element(tag, { style: { textAlign: /left|center|right/.exec(attributes.style ?? '')?.[0] } });
    case 'ol':
      return element(tag, { start: attributes.start });
    case 'li':
      return element(tag, { className: attributes.class });
    case 'input':
      return (
        <input
          type="checkbox"
          aria-label="Done"
          checked={'checked' in attributes}
          disabled
          className="mr-1.5 align-middle"
        />
      );
    default:
      return element(tag, null);
  }
}

function showFound(text: string, { found }: Writing): ReactNode {
  return withMarks(text, placesOf(found, text));
}

function showText(text: string, writing: Writing): ReactNode {
  const { split, label } = writing;
  const parts = split(text);
  if (parts.length === 1) return showFound(text, writing);
  return parts.map((part, index) =>
    typeof part === 'string' ? (
      <Fragment key={index}>{showFound(part, writing)}</Fragment>
    ) : (
      <bdi key={index} className="rounded bg-accent-wash px-1 py-px font-medium text-accent">
        {label(part.selector)}
      </bdi>
    ),
  );
}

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
