import { expect, test } from 'vitest';
import { openDesk } from '../agents/desk.ts';
import { codeIn, phoneClient } from './support.ts';

const ON_LOOPBACK = ['--address', '127.0.0.1', '--port', '0'];

test('a phone is paired, listed and revoked from a terminal', async () => {
  const desk = openDesk();
  expect((await desk.run(['devices'])).stdout).toContain('No phone is paired');
  const { stdout: link, stderr } = await desk.run(['pair', '--print', ...ON_LOOPBACK]);
  expect(stderr).toMatch(/SHA-256 fingerprint: (\w\w:){31}\w\w/);
  const { origin } = new URL(link);
  const { token, digits } = await phoneClient(origin).claimPairing({ code: codeIn(link), name: 'iPhone' });
  expect(await desk.run(['pair', '--confirm', 'nope'])).toMatchObject({ exitCode: 2 });
  const asShown = [digits.slice(0, 3), digits.slice(3)];
  expect((await desk.run(['pair', '--confirm', ...asShown, '--prompts'])).stdout).toBe(
    'Paired iPhone. It can read, reply, review and answer prompts.',
  );
  await phoneClient(origin, token).listNeeds();

  expect((await desk.run(['devices'])).stdout).toMatch(/^iPhone {2}dev_\w+ {2}last used just now/);
  expect(await desk.json('devices')).toMatchObject([
    { name: 'iPhone', answers_prompts: true, starts_and_lands: false },
  ]);
  expect((await desk.run(['devices', 'revoke', 'pixel'])).stderr).toContain('is not a paired phone');
  expect((await desk.run(['devices', 'revoke', ' IPHONE '])).stdout).toBe('Revoked iPhone.');
  await expect(phoneClient(origin, token).listNeeds()).rejects.toThrow(/not paired|No answer/);
});

test('an agent’s shell pairs and lists nothing, and with no terminal the command says what to do', async () => {
  const desk = openDesk();
  for (const words of [['pair', '--print', ...ON_LOOPBACK], ['devices']])
    expect((await desk.run(words, { env: { CLAUDECODE: '1' } })).stderr).toContain(
      'this is an agent’s shell',
    );
  expect((await desk.run(['pair', ...ON_LOOPBACK])).stderr).toContain('belfry pair --print');
});
