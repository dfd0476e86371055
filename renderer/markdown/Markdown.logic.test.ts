import { expect, test } from 'vitest';
import { excerpt, languageOf, linkedPath, safeUrl } from './Markdown.logic.ts';
import { parseTree } from './tree.ts';

test('only absolute web and mail addresses become links', () => {
  expect(safeUrl('HTTPS://Example.com/a b')).toBe('https://example.com/a%20b');
  expect(safeUrl('mailto:ada@example.com')).toBe('mailto:ada@example.com');
  for (const url of ['javascript:alert(1)', 'file:///tmp/a', '/v1/inbox', '//example.com', ''])
    expect(safeUrl(url)).toBeUndefined();
});

test.each([
  'pkg/__init__.py and __main__.py, if __name__ is set',
  String.raw`C:\Users\me\.claude\_old_\*.json and D:\.git`,
  String.raw`\\server\share\#1, src\__init__.py, .\.venv\Scripts and %APPDATA%\.config`,
  String.raw`C:\Program Files\(x86)\My Tools\.cache`,
  'C:\\repo\\\nnext line',
  'src/**/*.ts and lib/**/*.js',
])('%s is shown as written', (text) => {
  expect(parseTree(text)).toMatchObject([{ children: [text] }]);
});

test('emphasis and escapes still work beside file names', () => {
  expect(parseTree(String.raw`**C:\a\.b** __two words__ **src/** snake\_case \*`)).toMatchObject([
    {
      children: [
        { tag: 'strong', children: [String.raw`C:\a\.b`] },
        ' ',
        { tag: 'strong' },
        ' ',
        { tag: 'strong', children: ['src/'] },
        ' snake_case *',
      ],
    },
  ]);
});

test.each([
  ['setup.md#first', 'docs/100%/setup.md'],
  ['../a%20b.md', 'docs/a b.md'],
  ['/src/', 'src'],
  ['../../../../v1/me', 'v1/me'],
  ['//example.com', undefined],
  ['javascript:alert(1)', undefined],
  ['#top', undefined],
])('in a repository, the link %s leads to %s', (link, path) => {
  expect(linkedPath(link, 'docs/100%/README.md')).toBe(path);
});

test('a fence’s language is its first word', () => {
  expect([' C++ title="a"', 'TS', ''].map(languageOf)).toEqual(['c++', 'ts', undefined]);
});

test('an excerpt is one short line, with handles and no markup', () => {
  const id = `ag_${'A'.repeat(26)}`;
  const profiles = new Map([[id, { handle: 'builder' }]]);
  expect(
    excerpt(`# Plan\n\n- [x] **Ask** @${id}\n> see [docs](https://example.com) and \`main\``, profiles),
  ).toBe('Plan Ask @builder see docs and main');
  expect(excerpt('a'.repeat(1000), profiles)).toHaveLength(300);
});
