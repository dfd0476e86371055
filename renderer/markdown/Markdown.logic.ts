import { findMentions } from '../../hub/contract/mentions.ts';
import type { Profiles } from '../data/directory.ts';
import { mentionLabel } from '../members/Member.logic.ts';
import { replaceMentions } from './masking.ts';

const SAFE_PROTOCOLS = new Set(['https:', 'http:', 'mailto:']);
const EXCERPT_CHARACTERS = 300;

/** What an excerpt drops: the marks of code and of bold text, but not the stars of a glob. */
export const INLINE_MARKUP = /(?<!\/)\*\*|\*\*(?!\/)|`/g;

/** Only absolute web and mail addresses. A relative one would lead into the hub itself. */
export function safeUrl(url: string): string | undefined {
  const parsed = URL.parse(url);
  return parsed && SAFE_PROTOCOLS.has(parsed.protocol) ? parsed.href : undefined;
}

/** The path in a repository that a link in its file `from` leads to. It never leaves the repository. */
export function linkedPath(link: string, from: string): string | undefined {
  if (/^([a-z][a-z\d+.-]*:|[/\\]{2}|[#?]|$)/i.test(link.trim())) return undefined;
  const base = `file:///${from.split('/').map(encodeURIComponent).join('/')}`;
  try {
    return decodeURIComponent(new URL(link, base).pathname).replace(/^\/|\/$/g, '');
  } catch {
    return undefined;
  }
}

export function isMarkdownFile(name: string): boolean {
  return /\.(md|markdown)$/i.test(name);
}

/** The language that a fence's opening line names. */
export function languageOf(info: string): string | undefined {
  return /^\s*([\w+#-]+)/.exec(info)?.[1]?.toLowerCase();
}

/** The start of a message as one line: handles for mentions, and the commonest markup dropped. */
export function excerpt(source: string, profiles: Profiles): string {
  return replaceMentions(source, findMentions(source), ({ selector }) => mentionLabel(profiles, selector))
    .slice(0, EXCERPT_CHARACTERS)
    .replace(/^(?:```.*|[-|: ]+$|#+ |> |[-*] (?:\[[ x]\] )?)/gm, '')
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(INLINE_MARKUP, '')
    .replace(/[\s|]+/g, ' ')
    .trim();
}
