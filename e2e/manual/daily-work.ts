import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { stopHub } from '../../hub/client/launch.ts';
import { findHub } from '../../hub/client/local.ts';
import { openReportingClaude } from '../agents/claude-window.ts';
import { eventually } from '../agents/desk.ts';
import { openClaude, openCodex } from '../agents/windows.ts';
import { startProvider } from '../connections/provider.ts';
import { newComputer } from '../setup/computer.ts';
import { createRepository } from '../starting/repository.ts';
import { openWorkshop } from '../starting/workshop.ts';
import { installScript, openPage, openReadersDesk, type Walks } from './reader.ts';

export const DAILY_WORK: Walks = {
  async 'docs/guides/getting-started.md'(page) {
    const computer = newComputer(['claude']);
    onTestFinished(async () => {
      const hub = await findHub(computer.data);
      if (hub) await stopHub(hub);
      computer[Symbol.dispose]();
    });
    const reader = openPage(page, { env: computer.env, shop: createRepository(computer.path('shop')) });
    // `npm run test:install` runs the npm commands, and set-up has no terminal here to ask in.
    for (const command of ['npm start', 'npm pack', 'npm install']) await reader.skip(command);
    reader.fill({ 'belfry setup': 'belfry setup --yes' });

    expect(await reader.launch('belfry demo')).toContain('Open the app with this link');
    expect(await reader.run('belfry open')).toMatch(/^http:.*\/app/);
    expect(computer.read('.claude.json')).toContain('belfry');
    expect(await reader.run('belfry --as bob inbox')).toContain('Is the build green?');
    expect(await reader.run('belfry --as bob post')).toContain('Posted');
    await reader.skip('npm uninstall');
    expect(existsSync(computer.path('.claude/settings.json'))).toBe(false);
    expect(await findHub(computer.data)).toBeUndefined();
    return reader;
  },

  async 'docs/guides/supervising.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    await desk.json('setup', '--yes');
    const claude = await openReportingClaude(desk, 'busy');
    const prompt = await claude.ask('Bash', { command: 'npm test' });

    expect(await reader.run('belfry seats')).toMatch(/@shop-claude .*blocked/);
    const needs = await reader.run('belfry needs');
    expect(needs).toContain('npm test');
    reader.fill({ ID: needs.slice(0, needs.indexOf(' ')) });
    await reader.run('belfry answer');
    expect(await prompt.decision).toMatchObject({ behavior: 'allow' });
    claude.setStatus('idle');
    await eventually(async () => (await desk.seat('shop-claude'))?.state).toBe('idle');
    expect(await reader.run('belfry doctor')).toContain('@shop-claude');
    return reader;
  },

  async 'docs/guides/two-agents.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    const [claude, codex] = [await openClaude(desk), await openCodex(desk)];
    expect(await reader.run('belfry seats')).toMatch(/^(?=.*@shop-claude)(?=.*@shop-codex)/s);

    await reader.run('belfry pause');
    const ask = { title: 'Review', to: ['codex'], body: 'Please review my last commit.' };
    expect(await claude.use('post', ask)).toContain('paused');
    await reader.run('belfry resume');
    await eventually(codex.notices).toHaveLength(1);
    expect(await codex.use('inbox')).toContain(ask.body);
    return reader;
  },

  async 'docs/guides/run-a-plan.md'(page) {
    const workshop = await openWorkshop();
    const { shop, home, env, hub } = workshop;
    installScript(env, 'npm', 'echo "$1" >> "$HOME/npm.log"');
    const reader = openPage(page, { shop, env: { ...env, BELFRY_HOME: hub.home } });
    // Codex has no stand-in that can be started.
    reader.fill({ codex: 'opencode' });

    await reader.run('belfry project --auto-start claude');
    await (await workshop.agentFor(1)).deliver({ 'cart.ts': 'Rounds once.\n' });
    await (await workshop.agentFor(1, 'review')).judge('accept');
    expect(await reader.run('belfry needs')).toContain('Round the cart total once');
    expect(await reader.run('belfry --me tasks 1')).toContain('Rounds once.');
    await reader.run('belfry task land');
    expect(readFileSync(join(home, 'npm.log'), 'utf8')).toContain('ci\ntest\n');
    for (const folder of [shop, (await workshop.agentFor(2)).folder ?? ''])
      expect(readFileSync(join(folder, 'cart.ts'), 'utf8')).toBe('Rounds once.\n');

    const [, handle = ''] = /@(\S+)/.exec(await reader.run('belfry agent start')) ?? [];
    reader.fill({ HANDLE: handle });
    expect(await reader.run('belfry agent')).toContain(`@${handle}`);
    expect(await reader.run('belfry agent attach')).toContain('Attached');
    expect(await reader.run('belfry agent resume')).toContain(`Resumed @${handle}`);
    return reader;
  },

  async 'docs/reference/reviewing.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    expect(await reader.run('belfry --as bob tasks')).toContain('round(total)');
    await reader.run('belfry --as bob task review');
    expect((await desk.run(['--as', 'ann', 'inbox'])).stdout).toMatch(/cart\.ts.*This rounds refunds too/s);
    return reader;
  },

  async 'docs/guides/alerts.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    const ntfy = await startProvider();
    ntfy.answer = (response) => response.end('{"id":"one","event":"message"}');
    reader.fill({ 'https://ntfy.example.com': ntfy.origin });

    expect(await reader.run('belfry alerts --ntfy')).toContain('https://ntfy.sh/');
    await reader.run('belfry alerts --ntfy https', { input: 'tk_secret' });
    await reader.run('belfry alerts --test');
    expect(ntfy.received).toMatchObject([{ headers: { authorization: 'Bearer tk_secret' } }]);
    expect(readFileSync(join(desk.home, 'alerts.txt'), 'utf8')).toMatch(/test/i);
    expect(await reader.run('belfry alerts --off')).toMatch(/22:00 to 07:00.*ntfy +off\nCommand +off/s);
    return reader;
  },

  async 'docs/guides/tokens.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    await (await openClaude(desk)).use('add_task', { title: 'Round once' });
    expect(await reader.run('belfry tokens --budget 20M')).toContain('20M');
    expect(await reader.run('belfry tokens --budget none')).not.toContain('20M');
    return reader;
  },
};
