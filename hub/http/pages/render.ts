import markdownIt, { type MarkdownIt, type Token } from 'markdown-it';
import { anchorOf } from './page.ts';

/** Markdown pads a table's short rows, so a small message could otherwise ask for a huge table. */
const MOST_CELLS = 5000;

/** For the hub's own Markdown. A `markdown` fence in it holds a message, and is rendered apart. */
const page = newRenderer();

/** For a message. It loads nothing, hides nothing in a link definition, and adds no heading to the page. */
const message = newRenderer().set({ breaks: true, linkify: true }).disable(['image', 'reference']);

export const { escapeHtml } = page.utils;

export function renderMarkdown(markdown: string, { anchors }: { anchors: boolean }): string {
  const tokens = page.parse(markdown, {});
  for (const [index, token] of tokens.entries()) {
    if (anchors && token.type === 'heading_open')
      token.attrSet('id', anchorOf(tokens[index + 1]?.content ?? ''));
  }
  return page.renderer.render(tokens, page.options, {});
}

page.renderer.rules.fence = (tokens, index) => {
  const { info, content } = tokens[index] as Token;
  return info === 'markdown'
    ? `<div class="said">${renderMessage(content)}</div>\n`
    : `<pre tabindex="0"><code>${escapeHtml(content)}</code></pre>\n`;
};

message.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);
message.renderer.rules.heading_open = () => '<p><strong>';
message.renderer.rules.heading_close = () => '</strong></p>\n';
message.renderer.rules.link_open = (tokens, index, options, _, renderer) => {
  tokens[index]?.attrSet('rel', 'nofollow noreferrer ugc');
  return renderer.renderToken(tokens, index, options);
};

function renderMessage(body: string): string {
  const lines = body.split('\n');
  const widest = lines.reduce((most, line) => Math.max(most, line.split('|').length - 1), 0);
  return widest * lines.length > MOST_CELLS
    ? `<pre><code>${escapeHtml(body)}</code></pre>`
    : message.render(body);
}

function newRenderer(): MarkdownIt {
  const parser = markdownIt({ html: false });
  const { rules } = parser.renderer;
  // A wide table scrolls by itself, and the keyboard can reach it.
  rules.table_open = () => '<div class="table" tabindex="0"><table>\n';
  rules.table_close = () => '</table></div>\n';
  // The policy forbids style attributes.
  rules.th_open = rules.td_open = (tokens, index) => {
    const cell = tokens[index] as Token;
    const side = /right|center/.exec(String(cell.attrGet('style')))?.[0];
    return side ? `<${cell.tag} class="${side}">` : `<${cell.tag}>`;
  };
  return parser;
}
