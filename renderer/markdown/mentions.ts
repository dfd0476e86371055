import type { Nodes, PhrasingContent, Root } from 'mdast';
import { findMentions, type Mention } from '../../hub/contract/mentions.ts';
import type { Selector } from '../../hub/contract/selectors.ts';

// Ids and selectors hold _ and [ ], which Markdown would take for its own. So each mention is swapped for
// a numbered placeholder before parsing, and swapped back in the tree.
const PLACEHOLDER = /\uE000(\d+)\uE001/g;
const LITERAL_FIELDS = ['value', 'url', 'title', 'alt'];

interface Masked {
  text: string;
  /** A remark plugin that puts the mentions back: as `<mark>` in prose, and as written in code and URLs. */
  unmask: () => (tree: Root) => void;
}

/** `handles` are marked as well, where they stand outside the mentions that the hub reads. */
export function maskMentions(
  source: string,
  handles: Mention[],
  label: (selector: Selector) => string,
): Masked {
  const ids = findMentions(source);
  const apart = handles.filter(({ start, end }) => !ids.some((id) => id.start < end && start < id.end));
  const mentions = [...ids, ...apart].toSorted((a, b) => a.start - b.start);
  const text = mentions.reduceRight(
    (masked, { start, end }, index) => `${masked.slice(0, start)}\uE000${index}\uE001${masked.slice(end)}`,
    source,
  );

  function asWritten(masked: string): string {
    return masked.replace(PLACEHOLDER, (whole, index: string) => {
      const mention = mentions[Number(index)];
      return mention ? source.slice(mention.start, mention.end) : whole;
    });
  }

  function asProse(masked: string): PhrasingContent[] {
    return masked.split(PLACEHOLDER).map((part, position) => {
      const mention = position % 2 === 1 ? mentions[Number(part)] : undefined;
      if (!mention) return { type: 'text', value: part };
      return {
        type: 'emphasis',
        data: { hName: 'mark' },
        children: [{ type: 'text', value: label(mention.selector) }],
      };
    });
  }

  function restore(node: Nodes): Nodes[] {
    if (node.type === 'text') return asProse(node.value);
    for (const [field, value] of Object.entries(node)) {
      if (LITERAL_FIELDS.includes(field) && typeof value === 'string')
        Object.assign(node, { [field]: asWritten(value) });
    }
    if ('children' in node) Object.assign(node, { children: node.children.flatMap(restore) });
    return [node];
  }

  function restoreAll(tree: Root): void {
    if (mentions.length > 0) restore(tree);
  }

  return { text, unmask: () => restoreAll };
}
