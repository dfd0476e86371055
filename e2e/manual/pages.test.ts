import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import * as mail from '../../hub/cli/mail-commands.ts';
import * as owner from '../../hub/cli/owner-commands.ts';
import * as work from '../../hub/cli/work-commands.ts';
import { anchorsOf, codeSpansOf, commandsOf, PAGES, ROOT, targetsOf } from './pages.ts';

const program = new Command('belfry');
for (const group of [owner, mail, work]) group.addCommands(program);

function subcommandsOf(command: Command): Command[] {
  return command
    .createHelp()
    .visibleCommands(command)
    .filter((each) => each.name() !== 'help');
}

function relativeLinksOf(page: string): { file: string; anchor?: string }[] {
  return targetsOf(page)
    .filter((target) => !/^https?:/.test(target))
    .map((target) => {
      const [path, anchor] = target.split('#');
      return { file: path ? join(dirname(page), path) : page, anchor };
    });
}

/** The words of a `belfry` command that it would not take. What is quoted or in capitals is the reader's own. */
function unknownWordsIn(line: string): string[] {
  const words =
    line.replace(/"[^"]*"|'[^']*'|--as \S+|--(?:me|json|help|version)\b/g, '').match(/\S+/g) ?? [];
  let command = program;
  while (command.commands.length > 0 && /^[a-z]/.test(words[0] ?? '')) {
    const name = words.shift();
    const next = command.commands.find((each) => each.name() === name);
    if (!next) return name === 'hook' ? [] : [`${name}`];
    command = next;
  }
  if (command.name() === 'search') return [];
  return words.filter((word) => /^--\w/.test(word) && !command.options.some(({ long }) => long === word));
}

test('every relative link leads to a file, and to a heading that it has', () => {
  const broken = PAGES.flatMap((page) =>
    relativeLinksOf(page)
      .filter(
        ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
      )
      .map(({ file, anchor = '' }) => `${page}: ${file}#${anchor}`),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  const linked = new Set(['README.md', ...relativeLinksOf('README.md').map(({ file }) => file)]);
  expect(PAGES.filter((page) => !linked.has(page))).toEqual([]);
});

test('every command and option that a page shows exists', () => {
  expect(unknownWordsIn('task add --title "A --b" --nope')).toEqual(['--nope']);
  const unknown = PAGES.flatMap((page) =>
    [...commandsOf(page), ...codeSpansOf(page)]
      .flatMap((text) => [...text.matchAll(/(?:^|npx |[|&;] |while )belfry ([^|&;]*)/g)])
      .flatMap(([, line]) => unknownWordsIn(line).map((word) => `${page}: ${word} in "belfry ${line}"`)),
  );
  expect(unknown).toEqual([]);
});

test('the command reference names every command', () => {
  // It writes several subcommands as "team on|off".
  const named = codeSpansOf('docs/reference/cli.md').flatMap((span) => {
    const [command, second = '', third = ''] = span.split(' ');
    return [
      command,
      ...second.split('|').map((name) => `${command} ${name}`),
      ...third.split('|').map((name) => `${command} ${second} ${name}`),
    ];
  });
  const namesBelow = (command: Command): string[] =>
    subcommandsOf(command).flatMap((each) => [
      each.name(),
      ...namesBelow(each).map((name) => `${each.name()} ${name}`),
    ]);
  expect(namesBelow(program).filter((name) => !named.includes(name))).toEqual([]);
});
