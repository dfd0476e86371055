import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import which from 'which';
import { findHub } from '../../hub/client/local.ts';
import { ROOT } from '../../hub/launcher/run.ts';
import { openDesk, type Desk } from '../agents/desk.ts';
import { launchChromium } from '../browser/chromium.ts';
import { expectPage } from '../browser/fixtures.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

// Installs the last commit in each way that the manual offers, outside the checkout, and uses what arrives.

const PATH = `${dirname(process.execPath)}${delimiter}${process.env.PATH}`;
const scratch = mkdtempSync(join(tmpdir(), 'belfry-install-'));
const source = join(scratch, 'source');
const tarballs = { first: '', next: '' };

/** npm keeps this account's registry, certificates and cache. Nothing else does. */
async function npm(cwd: string, ...args: string[]): Promise<string> {
  const kept = Object.entries(process.env).filter(([name]) =>
    /^(HOME|NODE_EXTRA_CA_CERTS|https?_proxy|no_proxy|npm_config_(registry|cache))$/i.test(name),
  );
  return (await execa('npm', args, { cwd, env: { ...Object.fromEntries(kept), PATH }, extendEnv: false }))
    .stdout;
}

beforeAll(async () => {
  await execa('git', ['clone', '--quiet', ROOT, source]);
  tarballs.first = join(source, await npm(source, 'pack', '--silent'));
  await npm(source, 'version', '--no-git-tag-version', '99.0.0');
  tarballs.next = join(source, await npm(source, 'pack', '--silent'));
});
afterAll(() => rmSync(scratch, { recursive: true }));

/** A home with git on its PATH, and Codex's program as far as set-up can tell. */
function newDesk(): Desk {
  const desk = openDesk();
  symlinkSync(which.sync('git'), join(desk.home, 'bin/git'));
  desk.env.PATH = `${join(desk.home, 'bin')}${delimiter}${dirname(process.execPath)}`;
  return desk;
}

async function run({ shop, env }: Desk, belfry: string, ...args: string[]): Promise<string> {
  return (await execa(belfry, args, { cwd: shop, env, extendEnv: false })).stdout;
}

/** As Codex would: by the command that set-up wrote into its settings. */
async function askOverMcp(desk: Desk, name: string, input: Record<string, string>): Promise<string> {
  const command = JSON.parse(/^command = (.*)$/m.exec(settingsOf(desk))?.[1] ?? '') as string;
  const client = new Client({ name: 'codex-mcp-client', version: '1' });
  await client.connect(new StdioClientTransport({ command, args: ['mcp'], cwd: desk.shop, env: desk.env }));
  const { content } = await client
    .callTool({ name, arguments: input, _meta: { threadId: 'one' } })
    .finally(() => client.close());
  return JSON.stringify(content);
}

function settingsOf({ home }: Desk): string {
  return ['config.toml', 'hooks.json']
    .map((name) => readFileSync(join(home, '.codex', name), 'utf8'))
    .join('');
}

async function tryEverything(desk: Desk, belfry: string): Promise<void> {
  const demo = execa(belfry, ['demo', '--print', '--json'], {
    env: desk.env,
    extendEnv: false,
    reject: false,
  });
  try {
    const [line] = await once(createInterface(demo.stdout), 'line');
    await using browser = await launchChromium();
    const page = await browser.newPage();
    await page.goto((JSON.parse(line as string) as { link: string }).link);
    await expectPage(
      page.getByRole('region', { name: 'Needs you' }).getByRole('article').first(),
    ).toBeVisible();
  } finally {
    demo.kill();
    await demo;
  }

  expect(await run(desk, belfry, 'setup', '--yes')).toContain('Connected Codex');
  expect(await askOverMcp(desk, 'post', { title: 'Installed', body: 'It works.' })).toContain('th_');
  expect(await askOverMcp(desk, 'search', { query: 'works' })).toContain('Installed');
  await run(desk, belfry, 'backup', 'all.tar');
  await run(desk, belfry, 'space', 'export', 'shop', 'shop.json');
  expect(await (await fetch(`${(await findHub(desk.data))?.url}/join.md`)).text()).toContain(
    '/v0/agent-activations',
  );
}

test.for([
  ['a tarball, in a project', () => [tarballs.first]],
  ['a git URL, in a project', () => [`git+file://${source}`]],
  ['a git URL, globally', () => ['--global', '--install-links', `git+file://${source}`]],
] as const)('from %s', async ([, args]) => {
  const desk = newDesk();
  const prefix = desk.repository('installed');
  await npm(prefix, 'install', '--prefix', prefix, ...args());
  await tryEverything(
    desk,
    join(prefix, args().includes('--global') ? 'bin' : 'node_modules/.bin', 'belfry'),
  );
});

test('the one way that npm would leave broken says what to run instead', async () => {
  const prefix = scratchFolder();
  await expect(
    npm(prefix, 'install', '--global', '--prefix', prefix, `git+file://${source}`),
  ).rejects.toThrow('--install-links');
});

test('from a tarball, globally; and what set-up wrote survives an upgrade and a move', async () => {
  const desk = newDesk();
  const [prefix, elsewhere] = [desk.repository('installed'), desk.repository('elsewhere')];
  await npm(prefix, 'install', '--global', '--prefix', prefix, tarballs.first);
  await tryEverything(desk, join(prefix, 'bin/belfry'));
  const settings = settingsOf(desk);

  await npm(prefix, 'install', '--global', '--prefix', prefix, tarballs.next);
  expect(await askOverMcp(desk, 'search', { query: 'works' })).toContain('Installed');
  expect(await (await desk.owner()).identifyHub()).toMatchObject({ version: '99.0.0' });

  await npm(prefix, 'install', '--global', '--prefix', elsewhere, tarballs.next);
  rmSync(prefix, { recursive: true });
  expect(await run(desk, join(elsewhere, 'bin/belfry'), 'open', '--print')).toContain('/app#code=');
  expect(await askOverMcp(desk, 'search', { query: 'works' })).toContain('Installed');
  expect(await run(desk, join(elsewhere, 'bin/belfry'), 'setup')).toContain('already connected');
  expect(settingsOf(desk)).toBe(settings);
});
