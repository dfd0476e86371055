import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, openDesk } from '../agents/desk.ts';
import { SECRET_KEY } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { SECRET, startProvider } from './provider.ts';
test('a steward sets a connection up, and an agent calls it and is woken by an approval', async () => {
  const desk = openDesk({ BELFRY_SECRET_KEY: SECRET_KEY });
  const provider = await startProvider();
  const ada = async (...args) => (await desk.run(['--as', 'ada', ...args])).stdout;
  await ada('whoami');
  await desk.run(['connection', 'add', 'shop', 'API', `${provider.origin}/`, '--header', 'X-Key', '--ask'], {
    input: `${SECRET}\r\n`,
  });
  await desk.json('connection', 'grant', 'shop', 'api', 'ada', 'get, head', '/items');
  expect(await ada('call')).toContain('You may GET, HEAD /items');
  expect(await ada('call', 'api', `${provider.origin}/items/1`)).toContain('"x-key":"[secret removed]"');

  await desk.json('seat', 'ada', '--command', 'echo "key: $BELFRY_SECRET_KEY." > "$HOME/woken"');
  const order = ['call', 'api', '/orders', '--data', '{"n":1}'];
  const [ticket] = /tk_\w+/.exec(await ada(...order)) ?? [''];
  expect((await desk.run(['connection', 'list', 'shop'])).stdout).toContain(
    `@ada asks for POST ${provider.origin}/orders`,
  );
  expect(
    await desk.run(['connection', 'approve', 'shop', ticket], { env: { CLAUDECODE: '1' } }),
  ).toMatchObject({ exitCode: 1 });
  expect((await desk.run(['--as', 'ada', ...order])).exitCode).toBe(6);
  await desk.json('connection', 'approve', 'shop', ticket);
  expect(await ada('call')).toContain(`${ticket}, approved`);
  await eventually(() => readFileSync(join(desk.home, 'woken'), 'utf8')).toBe('key: .\n');
  expect(await ada('inbox')).toContain('Approved: your POST request');
  expect(await ada(...order)).toContain('The provider answered 200');
  expect(provider.received.map(({ url }) => url)).toEqual(['/items/1', '/orders']);
});

test.runIf(process.platform === 'linux')(
  'with neither a keychain nor a key, nothing is stored, and the hub says what it needs',
  async () => {
    const desk = openDesk({ DBUS_SESSION_BUS_ADDRESS: `unix:path=${scratchFolder()}/no-bus` });
    await desk.json('--as', 'ada', 'whoami');
    const { stderr } = await desk.run(['connection', 'add', 'shop', 'api', 'http://127.0.0.1:1'], {
      input: SECRET,
    });
    expect(stderr).toContain('BELFRY_SECRET_KEY');
    expect(await desk.json('connection', 'list', 'shop')).toEqual([]);
  },
);
