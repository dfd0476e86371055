import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { pipeline } from 'node:stream';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { sendRequest } from '../../../hub/core/base/network/outbound.ts';
import { eventually } from '../../agents/desk.ts';
import { openLab } from '../../commons/support.ts';
import { SECRET, startProvider } from '../../connections/provider.ts';
import { makeCertificate, trust } from '../../support/certificate.ts';
import { startScratchHub } from '../../support/hub.ts';

beforeAll(() =>
  expect(Object.keys(networkInterfaces()), 'Run this through isolated.test.ts.').toEqual(['lo']),
);

const PASSWORD = 'p@ss';

/** A hub behind a proxy that wants a password, and whose every tunnel leads to one provider. */
async function behindProxy({ password = PASSWORD, NO_PROXY = '' } = {}) {
  const certificate = await makeCertificate('api.example.com', 'inward.example.com', 'intranet.example.com');
  trust(certificate);
  const provider = await startProvider(certificate);
  const port = Number(new URL(provider.origin).port);
  const asked: string[] = [];
  const proxy = createServer((request, response) => response.end(void asked.push(request.url!)));
  proxy.on('connect', ({ url, headers }, socket) => {
    if (headers['proxy-authorization'] !== `Basic ${btoa(`hub:${PASSWORD}`)}`)
      return void socket.end('HTTP/1.1 407 No\r\n\r\n');
    asked.push(url!);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());

  const address = `hub:${encodeURIComponent(password)}@127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const hub = await startScratchHub({
    env: { PATH: '', HTTPS_PROXY: address, http_proxy: `http://${address}`, NO_PROXY },
  });
  onTestFinished(() => hub[Symbol.asyncDispose]());
  const { space, owner, ada, add } = await openLab(hub);
  let connections = 0;
  return {
    asked,
    provider,
    port,
    owner,
    ada,
    async call(origin: string) {
      const connection = `api-${++connections}`;
      await owner.v0.createConnection({ space, name: connection, origin, secret: SECRET });
      await owner.v0.createGrant({ space, connection, member: 'ada', methods: ['GET'], path: '/' });
      const { id } = await ada.v0.requestTicket({ space, connection, path: '/items' });
      return ada.v0.executeTicket({ space, ticket: id });
    },
    /** Returns the problem of its first delivery, or null. */
    async deliver({ v0 }, url: string) {
      const made = await v0.createWebhook({ space, url });
      await add();
      const read = async () => (await v0.listWebhooks({ space })).webhooks[0];
      await eventually(async () => (await read()).cursor > made.cursor || (await read()).failures > 0).toBe(
        true,
      );
      return (await v0.deleteWebhook({ space, webhook: made.id })).problem;
    },
  };
}

test('the Owner’s connections and webhooks go through the proxy, which alone needs to know their names', async () => {
  const { asked, provider, owner, call, deliver } = await behindProxy();
  expect(await call('https://intranet.example.com')).toMatchObject({ status: 200 });
  expect(provider.received[0].headers).toMatchObject({
    host: 'intranet.example.com',
    authorization: `Bearer ${SECRET}`,
  });
  expect(provider.received[0].headers).not.toHaveProperty('proxy-authorization');
  expect(await deliver(owner, 'http://intranet.example.com/hook')).toBeNull();
  expect(asked.slice(0, 2)).toEqual(['intranet.example.com:443', 'http://intranet.example.com/hook']);
});

test('for anyone else the proxy is given the public address that was checked, and never a private one', async () => {
  const { asked, provider, ada, deliver } = await behindProxy();
  expect(await deliver(ada, 'https://inward.example.com/')).toContain('private address');
  expect(await deliver(ada, 'https://intranet.example.com/')).toContain('its name');
  expect(asked).toEqual([]);

  expect(await deliver(ada, 'https://api.example.com/hook')).toBeNull();
  expect(new Set(asked)).toEqual(new Set(['1.2.3.4:443']));
  expect(provider.received[0]).toMatchObject({ url: '/hook', headers: { host: 'api.example.com' } });
  // The same address, under a name that its certificate lacks.
  expect(await deliver(ada, 'https://other.example.com/')).toContain('for another name');
});

test('this computer and what NO_PROXY names are reached directly, under the same guard', async () => {
  const { asked, port, ada, call, deliver } = await behindProxy({ NO_PROXY: 'a.example, .Example.com' });
  expect(await call(`https://inward.example.com:${port}`)).toMatchObject({ status: 200 });
  expect(await call((await startProvider()).origin)).toMatchObject({ status: 200 });
  expect(await deliver(ada, `https://inward.example.com:${port}/`)).toContain('private address');
  expect(asked).toEqual([]);
});

test('a proxy’s refusal is named, and its password is not', async () => {
  const { call } = await behindProxy({ password: 'wrong-password' });
  expect((await call('https://api.example.com')).problem).toBe(
    'The provider was not reached, or broke off (the proxy refused it with 407).',
  );
});

test('a proxy that never answers holds a request no longer than its signal allows', async () => {
  const proxy = createServer();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const giveUp = new AbortController();
  const env = { HTTPS_PROXY: `127.0.0.1:${(proxy.address() as AddressInfo).port}` };
  const sending = sendRequest(env, new URL('https://api.example.com'), {
    method: 'GET',
    mayBePrivate: true,
    signal: giveUp.signal,
  });
  const [, socket] = await once(proxy, 'connect');
  onTestFinished(() => {
    socket.destroy();
    proxy.close();
  });
  giveUp.abort();
  await expect(sending).rejects.toThrow('aborted');
});
