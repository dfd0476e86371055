import { rmSync } from 'node:fs';
import { expect } from 'vitest';
import { writeFiles } from '../starting/repository.ts';
import { openPage, openReadersDesk, type Walks } from './reader.ts';

export const YOUR_DATA: Walks = {
  async 'docs/guides/secrets.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    writeFiles(desk.home, { '.ssh/deploy_key': 'the-deploy-key\n' });
    await desk.json(
      '--as',
      'ann',
      'post',
      '--title',
      'Leak',
      '--to',
      'human',
      'Use hunter22 and the-deploy-key.',
    );

    // There is no terminal here to confirm in.
    await reader.run('belfry redact', { input: 'hunter22', more: '--yes' });
    await reader.run('belfry redact --file ~/.ssh/deploy_key --yes');
    expect((await desk.run(['--me', 'inbox'])).stdout).toContain('Use [redacted] and [redacted].');
    return reader;
  },

  async 'docs/guides/backup.md'(page) {
    const desk = openReadersDesk();
    const reader = openPage(page, desk);
    for (const label of ['nightly', 'old-key']) await desk.json('key', 'create', '--label', label);
    await reader.run('belfry stop');
    // As on another computer.
    rmSync(desk.data, { recursive: true });
    await reader.run('belfry restore', { more: '--yes' });
    expect(await reader.run('belfry key list')).toMatch(/^Off since.*nightly/s);
    await reader.run('belfry key revoke');
    const { stdout } = await desk.run(['key', 'list']);
    expect(stdout).toContain('nightly');
    expect(stdout).not.toMatch(/old-key|Off since/);
    return reader;
  },
};
