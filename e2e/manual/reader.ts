import { once } from 'node:events';
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import which from 'which';
import { CLI, openDesk, type Desk } from '../agents/desk.ts';
import { createRepository } from '../starting/repository.ts';
import { SECRET_KEY } from '../support/hub.ts';
import { commandsOf } from './pages.ts';

interface Typing {
  input?: string;
  /** Added to the command, such as the `--yes` that stands in for a terminal. */
  more?: string;
  env?: Record<string, string>;
}

/** Someone who types a page's commands into a shell, in their order. A command is named by how it starts. */
export interface Reader {
  /** Puts the reader's own values in place of these words, in every later command. */
  fill: (values: Record<string, string>) => void;
  /** Runs the commands up to and including this one, and returns what it printed. Each must succeed. */
  run: (start: string, typing?: Typing) => Promise<string>;
  /** The same for a command that goes on running. It is ended with the test. */
  launch: (start: string) => Promise<string>;
  /** Runs the commands before this one, and leaves it out. */
  skip: (start: string) => Promise<unknown>;
  /** The commands that have been neither run nor left out. */
  remaining: string[];
}

/** A desk whose "shop" is a real repository. Its proxy is a closed port, so that no address on a page is ever reached. */
export function openReadersDesk(): Desk {
  const desk = openDesk({ BELFRY_SECRET_KEY: SECRET_KEY, HTTP_PROXY: 'http://127.0.0.1:1' });
  createRepository(desk.shop);
  return desk;
}

/** A test's PATH is one folder. */
export function installScript({ PATH = '' }: Desk['env'], name: string, script: string): void {
  writeFileSync(join(PATH, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

export function installProgram({ PATH = '' }: Desk['env'], name: string): void {
  if (!existsSync(join(PATH, name))) symlinkSync(which.sync(name), join(PATH, name));
}

/** Runs a command until the test ends, and returns what it prints first. */
export function launch(command: string, env: Desk['env']): Promise<string> {
  const child = execa('/bin/sh', ['-c', `exec ${command}`], { env, extendEnv: false, reject: false });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  return Promise.race([once(child.stdout, 'data').then(String), child.then(({ stderr }) => stderr)]);
}

/** The reader's shell has `belfry` and git, and starts in the repository. */
export function openPage(page: string, { env, shop }: Pick<Desk, 'env' | 'shop'>): Reader {
  installScript(env, 'belfry', `exec '${process.execPath}' '${CLI}' "$@"`);
  installProgram(env, 'git');
  writeFileSync(`${env.HOME}/.gitconfig`, '[user]\nname = Ada\nemail = ada@example.com\n');
  const remaining = commandsOf(page);
  const values: Record<string, string> = {};
  let cwd = shop;

  const filled = (command: string): string =>
    Object.entries(values).reduce((text, [word, value]) => text.replaceAll(word, () => value), command);

  async function type(command: string, typing: Typing = {}): Promise<string> {
    const script = `${filled(command)} ${typing.more ?? ''} && pwd >&3`;
    const { exitCode, stdout, stderr, stdio } = await execa('/bin/sh', ['-c', script], {
      cwd,
      env: { ...env, ...typing.env },
      extendEnv: false,
      reject: false,
      input: typing.input ?? '',
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    });
    expect(exitCode, `${command}\n${stdout}\n${stderr}`).toBe(0);
    cwd = stdio[3];
    return stdout;
  }

  async function reach(start: string): Promise<string> {
    const index = remaining.findIndex((command) => command.startsWith(start));
    if (index === -1) throw new Error(`${page} has no further command that starts with: ${start}`);
    for (const command of remaining.splice(0, index)) await type(command);
    return remaining.shift() as string;
  }

  return {
    remaining,
    fill: (more) => void Object.assign(values, more),
    run: async (start, typing) => type(await reach(start), typing),
    skip: reach,
    launch: async (start) => launch(filled(await reach(start)), env),
  };
}

/** For each page, what a reader does with it. */
export type Walks = Record<string, (page: string) => Promise<Reader>>;
