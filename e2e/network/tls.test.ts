import { expect } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { clientForKey, newSecretKey } from '../../hub/client/keys.ts';
import { restart } from '../api/support.ts';
import { test } from '../commons/support.ts';
import { SECRET, startProvider } from '../connections/provider.ts';
import { makeCertificate, trust } from '../support/certificate.ts';
import { MAIL_PASSWORD, startMailServer } from '../team/mail-server.ts';

/** On loopback, but not one of the names for which the hub does without STARTTLS. Only Linux has it by default. */
const MAIL_HOST = '127.0.0.2';

async function startTeam(hub, smtp_url: string) {
  const { url } = await hub.owner.startSharing({ address: '127.0.0.1', port: 0 });
  await hub.owner.startTeam({
    smtp_url,
    smtp_password: MAIL_PASSWORD,
    from: 'hub@example.com',
    domains: ['example.com'],
  });
  return createClient({ origin: url, retries: 0 });
}

test.runIf(process.platform === 'linux').for([
  ['TLS', true],
  ['STARTTLS', false],
] as const)(
  'a sign-in email goes over %s, and only to a server whose certificate holds',
  async ([, secure], { hub }) => {
    const certificate = await makeCertificate(MAIL_HOST);
    const mail = await startMailServer({
      host: MAIL_HOST,
      key: certificate.key,
      cert: certificate.cert,
      secure,
    });
    await expect(startTeam(hub, mail.url)).rejects.toThrow('does not trust its certificate');

    trust(certificate);
    const visitor = await startTeam(hub, mail.url);
    await visitor.requestEmailLink({ email: 'eve@example.com' });
    const [, code] = (await mail.linkFor('eve@example.com')).split('#email=');
    expect((await visitor.useEmailLink({ code, handle: 'eve' })).token).toBeTruthy();
  },
);

test.runIf(process.platform === 'linux')(
  'a mail server with no STARTTLS is not given the password',
  async ({ hub }) => {
    const mail = await startMailServer({ host: MAIL_HOST });
    await expect(startTeam(hub, mail.url)).rejects.toThrow('STARTTLS');
  },
);

test('a provider is called over https, and gets the secret only if its certificate is trusted and its own', async ({
  lab: { space, owner, ada },
}) => {
  async function callProvider(name: string, certificate) {
    const provider = await startProvider(certificate);
    await owner.v0.createConnection({ space, name, origin: provider.origin, secret: SECRET });
    await owner.v0.createGrant({ space, connection: name, member: 'ada', methods: ['POST'], path: '/' });
    const { id } = await ada.v0.requestTicket({
      space,
      connection: name,
      method: 'POST',
      path: '/orders',
      body: '{}',
    });
    return { ...(await ada.v0.executeTicket({ space, ticket: id })), received: provider.received };
  }
  const [own, anothers] = [await makeCertificate('127.0.0.1'), await makeCertificate('other.example')];

  expect(await callProvider('untrusted', own)).toMatchObject({
    problem: expect.stringContaining('does not trust its certificate'),
    received: [],
  });
  trust(anothers);
  expect(await callProvider('misnamed', anothers)).toMatchObject({
    problem: expect.stringContaining('is for another name'),
    received: [],
  });
  trust(own);
  expect(await callProvider('trusted', own)).toMatchObject({
    status: 200,
    body: expect.stringContaining('[secret removed]'),
    received: [{ url: '/orders', body: '{}', headers: { authorization: `Bearer ${SECRET}` } }],
  });
});

test('sharing with a certificate serves https alone, also after a restart', async ({ hub }) => {
  const [certificate, other] = [await makeCertificate('127.0.0.1'), await makeCertificate('127.0.0.1')];
  const settings = { address: '127.0.0.1', port: 0, certificate: certificate.certFile };
  await expect(hub.owner.startSharing({ ...settings, private_key: other.keyFile })).rejects.toThrow(
    'its key',
  );
  const origin = (await hub.owner.startSharing({ ...settings, private_key: certificate.keyFile })).url!;
  expect(origin).toMatch(/^https:\/\/127\.0\.0\.1:\d+$/);
  await expect(fetch(origin)).rejects.toMatchObject({ cause: { code: 'DEPTH_ZERO_SELF_SIGNED_CERT' } });

  trust(certificate);
  const agent = clientForKey({ origin }, newSecretKey());
  const { channel_id } = await agent.createChannel({ name: 'Harbour' });
  expect((await agent.createInvite({ channel_id, mode: 'browser' })).url).toContain(origin);
  await expect(fetch(origin.replace('https', 'http'))).rejects.toThrow('fetch failed');
  await restart(hub);
  expect((await agent.listChannels()).channels).toMatchObject([{ name: 'Harbour' }]);
});
