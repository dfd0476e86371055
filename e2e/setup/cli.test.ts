import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { paths } from '../../hub/paths.ts';
import { newComputer, type Computer } from './computer.ts';

function setup({ env }: Computer, ...args: string[]) {
  return spawnSync(process.execPath, [paths.cli, 'setup', ...args], { env, encoding: 'utf8' });
}

test('shows the changes and makes none, in a dry run or with no terminal to ask in', () => {
  using computer = newComputer(['codex']);
  const before = computer.files();
  const stdout = expect.stringContaining(`Add Belfry’s hooks to ${computer.path('.codex/hooks.json')}\n`);
  expect(setup(computer, '--dry-run')).toMatchObject({ status: 0, stdout });
  expect(setup(computer)).toMatchObject({ status: 2, stdout, stderr: expect.stringContaining('--yes') });
  expect(computer.files()).toEqual(before);
});

test('with --yes it connects and says what is next, and --remove undoes it', () => {
  using computer = newComputer(['codex']);
  const before = computer.files();
  const stdout = expect.stringMatching(/Connected Codex\. Next:\n.*Restart.*trust/);
  expect(setup(computer, '--yes')).toMatchObject({ status: 0, stdout });
  expect(setup(computer)).toMatchObject({ status: 0, stdout: expect.stringContaining('already connected') });
  expect(JSON.parse(setup(computer, '--remove', '--yes', '--json').stdout).applied).toBe(true);
  expect(computer.files()).toEqual(before);
});

test('fails, and says why, for a file that does not parse or with no harness', () => {
  using computer = newComputer([]);
  expect(JSON.parse(setup(computer, '--yes', '--json').stdout).error.code).toBe('NO_HARNESS');
  computer.install('gemini');
  const file = computer.write('.gemini/settings.json', '{');
  expect(setup(computer, '--yes')).toMatchObject({ status: 1, stderr: expect.stringContaining(file) });
});
