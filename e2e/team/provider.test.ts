import { expect } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { MINUTE } from '../../hub/contract/limits.ts';
import { openSpace, test } from '../commons/support.ts';
import { startProvider } from '../connections/provider.ts';
import { filesHolding } from '../support/bytes.ts';
import { checkedTransport } from '../support/contract-check.ts';
import { MAIL_PASSWORD, startMailServer } from './mail-server.ts';
import { CLIENT, startSignInProvider } from './provider.ts';

async function openTeam(hub, more = {}, options = {}) {
  const { url } = await hub.owner.startSharing({ address: '127.0.0.1', port: 0 });
  const { issuer, visit, stop } = await startSignInProvider(
    (await hub.owner.getTeam()).redirect_uri,
    options,
  );
  await hub.owner.startTeam({ provider: { issuer, ...CLIENT }, ...more });
  const visitor = createClient({ origin: url, retries: 0, transport: checkedTransport });
  async function answerFor(account, alter = (_: URLSearchParams) => {}) {
    const started = await visitor.startProviderSignIn({});
    const address = new URL(started.url);
    alter(address.searchParams);
    return { attempt: started.attempt, query: await visit(address.href, account) };
  }
  const finish = async (account, invitation?) =>
    visitor.finishProviderSignIn({ ...(await answerFor(account)), invitation });
  return { issuer, stop, visitor, answerFor, finish };
}

test.for([true, false])(
  'with no mail server, an invitation lets one verified address in (in the ID token: %s)',
  async (inIdToken, { hub, lab }) => {
    const { visitor, finish, issuer } = await openTeam(hub, { owner_email: 'me@example.com' }, { inIdToken });
    expect(await visitor.listSignInMethods()).toEqual({ email: false, provider: new URL(issuer).host });
    await expect(visitor.requestEmailLink({ email: 'me@example.com' })).rejects.toThrow('sends no email');
    await openSpace(hub, lab.owner, 'vault', 'invite');
    const { url: invitation } = await lab.owner.v0.inviteToSpace({ space: 'vault' });

    await expect(finish('eve@example.com')).rejects.toThrow('ask a member for an invitation');
    await expect(finish('unverified@example.com', invitation)).rejects.toThrow('has not verified');
    await expect(finish('no-address', invitation)).rejects.toThrow('gave no email address');
    await expect(finish('', invitation)).rejects.toThrow('cancelled or refused');
    const { code, handle } = await finish('Kim@Example.com', invitation);
    expect(handle).toBeNull();
    expect(await visitor.useEmailLink({ code, handle: 'kim' })).toMatchObject({ space: 'vault' });
    await expect(finish('eve@example.com', invitation)).rejects.toThrow('invitation was used');

    expect(await finish('kim@example.com')).toMatchObject({ handle: 'kim' });
    await expect(finish('\u212Aim@example.com')).rejects.toThrow('gave no email address');
    expect(await finish('me@example.com')).toMatchObject({ handle: 'owner' });
    await hub.owner.changeTeammate({ handle: 'kim', suspended: true });
    await expect(finish('kim@example.com')).rejects.toThrow('suspended');
    expect(filesHolding(hub, CLIENT.client_secret)).toEqual([]);
  },
);

test('an answer works once, in time, and only for the browser, nonce and challenge that asked', async ({
  hub,
}) => {
  const { visitor, answerFor, stop } = await openTeam(hub, { domains: ['example.com'] });
  const finish = (answer) => visitor.finishProviderSignIn(answer);
  const [mine, theirs] = [await answerFor('eve@example.com'), await answerFor('mallory@example.com')];
  await expect(finish({ ...mine, query: theirs.query })).rejects.toThrow('not started in this browser');
  const swapped = new URLSearchParams(theirs.query);
  swapped.set('state', new URLSearchParams(mine.query).get('state')!);
  await expect(finish({ ...mine, query: swapped.toString() })).rejects.toThrow('Start again');
  await expect(
    finish(await answerFor('eve@example.com', (asked) => asked.set('nonce', 'another'))),
  ).rejects.toThrow('not for this sign-in');
  const elsewhere = new URLSearchParams(mine.query);
  elsewhere.set('iss', 'https://other.example');
  await expect(finish({ ...mine, query: elsewhere.toString() })).rejects.toThrow('not for this sign-in');

  expect(await finish(mine)).toMatchObject({ handle: null });
  await expect(finish(mine)).rejects.toThrow('used already');
  const late = await answerFor('eve@example.com');
  hub.advance(16 * MINUTE);
  await expect(finish(late)).rejects.toThrow('more than 15 minutes');
  stop();
  await expect(visitor.startProviderSignIn({})).rejects.toThrow(
    /provider at .* is not available \(nothing listens there\)/,
  );
});

test('a provider is tried before it is saved, and an address is one account by either way in', async ({
  hub,
}) => {
  const { issuer, visitor, finish } = await openTeam(hub);
  const change = (provider, more = {}) =>
    hub.owner.startTeam({ provider: { issuer, ...CLIENT, ...provider }, ...more });
  await expect(hub.owner.startTeam({})).rejects.toThrow('a sign-in provider, a mail server, or both');
  await expect(change({ client_secret: 'wrong' })).rejects.toThrow(
    'does not accept this client id and secret',
  );
  await expect(change({ client_id: 'other', client_secret: '' })).rejects.toThrow('client secret is missing');
  await expect(change({ issuer: `${issuer}/realms/none` })).rejects.toThrow(
    'is not an OpenID Connect issuer',
  );
  await expect(change({ issuer: 'ftp://127.0.0.1' })).rejects.toThrow('an https address');
  const impostor = await startProvider();
  impostor.answer = (response) =>
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ issuer }));
  await expect(change({ issuer: impostor.origin })).rejects.toThrow(`says that its issuer is ${issuer}`);
  expect(JSON.stringify(impostor.received)).not.toContain('secret');

  const mail = await startMailServer();
  const pasted = { issuer: ` ${issuer}/.well-known/openid-configuration\n`, client_secret: undefined };
  const both = {
    smtp_url: mail.url,
    smtp_password: MAIL_PASSWORD,
    from: 'hub@example.com',
    domains: ['example.com'],
  };
  expect(await change(pasted, both)).toMatchObject({ provider: { issuer }, problem: null });
  await visitor.requestEmailLink({ email: 'eve@example.com' });
  await visitor.useEmailLink({
    code: (await mail.linkFor('eve@example.com')).split('#email=')[1],
    handle: 'eve',
  });
  expect(await finish('eve@example.com')).toMatchObject({ handle: 'eve' });
  await hub.owner.startTeam(both);
  await expect(visitor.startProviderSignIn({})).rejects.toThrow('no sign-in provider');
});
