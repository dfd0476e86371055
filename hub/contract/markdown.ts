// Parsing Markdown that anyone may have written. The work is counted, not timed, so a text always fares the same.

import markdownIt, { type MarkdownIt, type StateInline, type Token } from 'markdown-it';

/** A table's short rows are padded, so a small text can ask for any number of tokens. */
const MOST_TOKENS = 12_000;
/** Tries of the rules. Lazy lines in nested quotes and unclosed brackets are tried many times over. */
const MOST_STEPS = 40_000;
/** The parser itself silently drops what lies deeper than 100. */
const DEEPEST = 40;

/** A letter after a backslash escapes nothing, so a word that has one is a Windows path or a pattern. */
const SEPARATOR = String.raw`\\[\p{L}\p{N}]`;
const IN_PATH = String.raw`(?<=\b[A-Za-z]:|(?:\b[A-Za-z]:\\|${SEPARATOR})\S{0,100})|(?=\S{0,100}?${SEPARATOR}|\\\.\p{L}|\\__|\\\*\.\w)`;

/** Parts of file names that Markdown would take for emphasis or an escape. Agents often leave out the backticks. */
const IN_FILE_NAME = new RegExp(
  [
    // __init__.py
    String.raw`__[^\W_]\w{0,80}?__(?!\w)`,
    // C:\Users\me\.config\_old\*.json
    String.raw`(?=\\)(?:${IN_PATH})\\(?:_+|\*(?=\.\w))?`,
    // src/**/*.ts
    String.raw`(?<=/)(?:\*\*?(?=/)|\*(?=\.\w))`,
  ].join('|'),
  'uy',
);

function keepFileName(state: StateInline, silent: boolean): boolean {
  IN_FILE_NAME.lastIndex = state.pos;
  const [text] = IN_FILE_NAME.exec(state.src) ?? [];
  if (!text || state.pos + text.length > state.posMax) return false;
  if (!silent) state.pending += text;
  state.pos += text.length;
  return true;
}

class TooComplex extends Error {}

export interface BoundedParser {
  /** For setting options and rendering. Its own `parse` and `render` must not be called. */
  markdown: MarkdownIt;
  /** Undefined for a text that would take too long to parse or to show. That is then shown as written. */
  parse: (source: string) => Token[] | undefined;
}

/** HTML in the text stays text, and so do file names. */
export function createBoundedParser(): BoundedParser {
  const markdown = markdownIt({ html: false });
  let spent = { tokens: 0, steps: 0 };

  function countToken(level: number): void {
    if (++spent.tokens > MOST_TOKENS || level > DEEPEST) throw new TooComplex();
  }

  function countStep(): false {
    if (++spent.steps > MOST_STEPS) throw new TooComplex();
    return false;
  }

  markdown.block.State = class extends markdown.block.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      countToken(this.level);
      return super.push(type, tag, nesting);
    }
  };
  markdown.inline.State = class extends markdown.inline.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      countToken(this.level);
      return super.push(type, tag, nesting);
    }
  };
  markdown.block.ruler.before('table', 'count', countStep, {
    alt: ['paragraph', 'reference', 'blockquote', 'list'],
  });
  markdown.inline.ruler.before('text', 'count', countStep);
  markdown.inline.ruler.before('escape', 'file_name', keepFileName);

  return {
    markdown,
    parse(source) {
      spent = { tokens: 0, steps: 0 };
      try {
        return markdown.parse(source, {});
      } catch (error) {
        if (error instanceof TooComplex) return undefined;
        throw error;
      }
    },
  };
}
