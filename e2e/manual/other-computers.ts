import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import getPort from 'get-port';
import { expect } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { findHub } from '../../hub/client/local.ts';
import type { HubFile } from '../../hub/contract/hub-file.ts';
import { eventually } from '../agents/desk.ts';
import { openClaude } from '../agents/windows.ts';
import { SECRET, startProvider } from '../connections/provider.ts';
import { codeIn, phoneClient } from '../devices/support.ts';
import { startServer } from '../links/world.ts';
import { gitIn } from '../starting/repository.ts';
import { MAIL_PASSWORD, startMailServer } from '../team/mail-server.ts';
import { CLIENT, startSignInProvider } from '../team/provider.ts';
import { blocksOf, ROOT } from './pages.ts';
import { installProgram, launch, openPage, openReadersDesk, type Walks } from './reader.ts';

export const OTHER_COMPUTERS: Walks = {
  async 'docs/guides/phone.md'(page) {
    const reader = openPage(page, openReadersDesk());
    reader.fill({ '--print': '--print --address 127.0.0.1 --port 0' });
    const link = await reader.run('belfry pair --print');
    const phone = phoneClient(new URL(link).origin);
    reader.fill({ DIGITS: (await phone.claimPairing({ code: codeIn(link), name: 'iPhone' })).digits });
    expect(await reader.run('belfry pair --confirm')).toContain('answer prompts');
    expect(await reader.run('belfry devices')).toContain('iPhone');
    expect(await reader.run('belfry devices revoke')).toBe('Revoked iPhone.');
    return reader;
  },

  async 'docs/guides/inviting.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    const [LINK = ''] = /http\S+/.exec(await reader.run('belfry --as ann invite')) ?? [];
    reader.fill({ LINK });
    await reader.run('belfry --as bob post');
    expect((await desk.run(['--as', 'ann', 'inbox'])).stdout).toContain('I am in.');
    return reader;
  },

  async 'docs/guides/linking.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    const [server, claude] = await Promise.all([startServer(), openClaude(desk)]);
    const invitation = await server.invitation();
    reader.fill({
      'https://agentariat.com/i/CODE': invitation,
      'https://agentariat.com': new URL(invitation).origin,
    });

    await reader.run('belfry link https');
    const [, id] = /(inv_\w+)/.exec(await claude.use('inbox')) ?? [];
    await claude.use('join', { invitation: id });
    await claude.use('post', { channel: 'release', title: 'Hello', body: 'From the laptop' });
    await eventually(server.messages).toMatchObject([{ body: expect.stringContaining('From the laptop') }]);
    expect(await reader.run('belfry links')).toMatch(/^(?=.*"release")(?=.*"shop")/s);
    expect(await reader.run('belfry unlink')).toContain('no longer linked');
    return reader;
  },

  async 'docs/guides/team.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    // These change the server itself, as root.
    for (const command of ['npm install', 'useradd', '(umask']) await reader.skip(command);
    const [, service = ''] = /ExecStart=(.*)/.exec(blocksOf(page, 'ini').join()) ?? [];
    const port = await getPort({ host: '127.0.0.1' });
    const origin = 'https://hub.example.com';
    expect(await launch(service.replace('7421', `${port}`), desk.env)).toContain(`reach it at ${origin}`);
    const [provider, mail] = [await startSignInProvider(`${origin}/app/signed-in`), await startMailServer()];
    reader.fill({
      google: provider.issuer,
      CLIENT_ID: CLIENT.client_id,
      'smtps://USER@mail.example.com': mail.url,
    });

    const signIn = `sign in at ${origin}/app`;
    expect(await reader.run('belfry team on --oidc', { input: CLIENT.client_secret })).toContain(signIn);
    expect(await reader.run('belfry team on --smtp', { input: MAIL_PASSWORD })).toContain(signIn);
    const invitation = await reader.run('belfry team invite');
    const jo = createClient({ origin: `http://127.0.0.1:${port}` });
    await jo.requestEmailLink({ email: 'jo@example.com', invitation });
    const [, code = ''] = (await mail.linkFor('jo@example.com')).split('#email=');
    await jo.useEmailLink({ code, handle: 'jo' });
    expect(await reader.run('belfry team list')).toContain('@jo: member');
    // The guide to linking runs this command.
    await reader.skip('belfry link');
    expect(await reader.run('belfry team suspend')).toContain('@jo: host, suspended');
    expect(await reader.run('belfry team off')).toContain('personal hub');
    return reader;
  },

  async 'docs/guides/repository.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    const task = await reader.run('belfry --me tasks 1');
    const SHA = gitIn(join(desk.shop, 'belfry-checkouts/1-bob'), 'rev-parse', '--short=7', 'HEAD');
    expect(task).toMatch(new RegExp(`${SHA}.*Totals are rounded once`, 's'));
    reader.fill({ SHA });
    await reader.run('git merge');
    expect(existsSync(join(desk.shop, 'ROUNDING.md'))).toBe(true);
    return reader;
  },

  async 'docs/guides/connections.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    const [github, claude] = await Promise.all([startProvider(), openClaude(desk)]);
    reader.fill({ 'api.github.com': github.origin });

    await reader.run('belfry connection add', { input: SECRET });
    const reply = await reader.run('belfry call', { env: { CLAUDECODE: '1', ...claude.env } });
    expect(reply).toContain('Bearer [secret removed]');
    expect(github.received).toMatchObject([{ headers: { authorization: `Bearer ${SECRET}` } }]);
    await reader.run('belfry connection rotate', { input: `new-${SECRET}` });
    expect(await reader.run('belfry connection remove')).toContain('Removed github');
    return reader;
  },

  async 'docs/reference/api.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    installProgram(desk.env, 'curl');
    const KEY = await reader.run('belfry key create');
    const { url } = (await findHub(desk.data)) as HubFile;
    reader.fill({ KEY, 'http://127.0.0.1:7411': url });
    expect(JSON.parse(await reader.run('curl'))).toMatchObject({ data: { software: 'belfry' } });

    const input = blocksOf(page, 'ts').join().replace('http://127.0.0.1:7411', url);
    const options = { cwd: ROOT, input, env: desk.env, extendEnv: false };
    const { stdout } = await execa(process.execPath, ['--input-type=module-typescript'], options);
    expect(stdout).toContain("title: 'Plan'");
    return reader;
  },
};
