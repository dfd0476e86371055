import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import markdownIt, { type Token } from 'markdown-it';

export const ROOT = join(import.meta.dirname, '../..');

/** Every page of the manual, by its path from the root. */
export const PAGES = globSync(['*.md', 'docs/**/*.md'], { cwd: ROOT }).toSorted();

const markdown = markdownIt({ html: true });

function tokensOf(page: string): Token[] {
  return markdown.parse(readFileSync(join(ROOT, page), 'utf8'), {});
}

function inlineTokensOf(page: string): Token[] {
  return tokensOf(page).flatMap((token) => token.children ?? []);
}

export function blocksOf(page: string, language: string): string[] {
  return tokensOf(page)
    .filter(({ type, info }) => type === 'fence' && info === language)
    .map(({ content }) => content);
}

/** The lines of its shell blocks, without their comments. */
export function commandsOf(page: string): string[] {
  return blocksOf(page, 'sh').flatMap((block) => block.replace(/ +# .*/g, '').match(/.+/g) ?? []);
}

export function codeSpansOf(page: string): string[] {
  return inlineTokensOf(page)
    .filter(({ type }) => type === 'code_inline')
    .map(({ content }) => content);
}

/** Where its links and pictures lead. */
export function targetsOf(page: string): string[] {
  const html = markdown.renderer.render(tokensOf(page), markdown.options, {});
  return [...html.matchAll(/ (?:href|src|srcset)="(.*?)"/g)].map(([, target = '']) => decodeURI(target));
}

/** The anchors that GitHub gives its headings. */
export function anchorsOf(page: string): string[] {
  return tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
}
