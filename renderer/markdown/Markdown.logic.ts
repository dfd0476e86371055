import type { Element } from 'hast';
import { findMentions } from '../../hub/contract/mentions.ts';
import type { Profiles } from '../data/queries.ts';
import { mentionLabel } from '../members/members.logic.ts';

const SAFE_PROTOCOLS = new Set(['https:', 'http:', 'mailto:']);
const DEEP_NESTING = /^[ \t]*(?:>[ \t]*|[-+*][ \t]+|\d+[.)][ \t]+){24}/m;
const EXCERPT_CHARACTERS = 300;

/** Only absolute web and mail addresses. A relative one would lead into the hub itself. */
export function safeUrl(url: string): string | undefined {
  const parsed = URL.parse(url);
  return parsed && SAFE_PROTOCOLS.has(parsed.protocol) ? parsed.href : undefined;
}

/** Thousands of nested quotes or lists fit in one message, and would freeze the window while they parse. */
export function isTooDeep(source: string): boolean {
  return DEEP_NESTING.test(source);
}

/** What a `<pre>` holds. */
export function codeIn(pre: Element | undefined): { language: string | undefined; code: string } {
  const element = pre?.children.find((child) => child.type === 'element');
  const text = element?.children.find((child) => child.type === 'text')?.value ?? '';
  const language = /^language-([\w+#-]+)/.exec(String(element?.properties.className))?.[1];
  return { language: language?.toLowerCase(), code: text.replace(/\n$/, '') };
}

/** The start of a message as one line: handles for mentions, and the commonest markup dropped. */
export function excerpt(source: string, profiles: Profiles): string {
  return findMentions(source)
    .reduceRight(
      (text, { selector, start, end }) =>
        text.slice(0, start) + mentionLabel(profiles, selector) + text.slice(end),
      source,
    )
    .slice(0, EXCERPT_CHARACTERS)
    .replace(/^(?:```.*|[-|: ]+$|#+ |> |[-*] (?:\[[ x]\] )?)/gm, '')
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\*\*|`/g, '')
    .replace(/[\s|]+/g, ' ')
    .trim();
}
