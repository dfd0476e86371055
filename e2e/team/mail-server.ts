import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { expect, onTestFinished } from 'vitest';

export const MAIL_PASSWORD = 'p@ss/w0rd-of-the-mail';

export interface MailServer {
  url: string;
  received: { to: string; text: string }[];
  /** Waits for the next email to an address, and returns the link in it. */
  linkFor: (address: string) => Promise<string>;
}

/** A real SMTP server on loopback, until the test ends. It refuses mail for anyone at refused.example. */
export async function startMailServer(): Promise<MailServer> {
  const received: MailServer['received'] = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _, done) =>
      username === 'hub' && password === MAIL_PASSWORD
        ? done(null, { user: username })
        : done(new Error('Wrong password')),
    onRcptTo: ({ address }, _, done) =>
      done(address.endsWith('@refused.example') ? new Error(`No mailbox ${address}`) : null),
    async onData(stream, { envelope }, done) {
      received.push({
        to: envelope.rcptTo[0]?.address ?? '',
        text: (await PostalMime.parse(await buffer(stream))).text ?? '',
      });
      done();
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return {
    url: `smtp://hub@127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    received,
    async linkFor(address) {
      const index = (): number => received.findIndex(({ to }) => to === address);
      await expect.poll(index, { timeout: 20_000, interval: 10 }).not.toBe(-1);
      return /^http\S+/m.exec(received.splice(index(), 1)[0]?.text ?? '')?.[0] ?? '';
    },
  };
}
