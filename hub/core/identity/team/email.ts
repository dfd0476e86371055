import { unescape as percentDecode } from 'node:querystring';
import type { Transporter } from 'nodemailer';
import { ApiError, invalid } from '../../../contract/errors.ts';
import { SECOND } from '../../../contract/limits.ts';
import { knownCauseOf, reasonOf } from '../../../contract/reasons.ts';
import type { Hub } from '../../base/hub.ts';
import { isThisComputer } from '../../base/network/services.ts';
import { seal, unseal } from '../../base/vault.ts';
import type { MailSettings } from './settings.ts';

const TIMEOUT = 15 * SECOND;

/** The server's URL with no password, and the password if it held one. */
function readSmtpUrl(typed: string): { url: string; password: string } {
  const text = typed.trim();
  const url = URL.parse(text.includes('://') ? text : `smtp://${text}`);
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol) || url.search || url.pathname.length > 1) {
    throw invalid(
      'smtp_url',
      'must be like smtps://USER@mail.example.com:465 or smtp://USER@mail.example.com:587',
    );
  }
  const password = percentDecode(url.password);
  url.password = '';
  return { url: url.href, password };
}

/** Only a server on this computer is spoken to in the clear. */
async function transportOf(hub: Hub, { smtp_url, sealed_password }: MailSettings): Promise<Transporter> {
  const { createTransport } = await import('nodemailer');
  const url = new URL(smtp_url);
  const { protocol, hostname, port, username } = url;
  const isLocal = isThisComputer(url);
  const secure = protocol === 'smtps:' || port === '465';
  return createTransport({
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || (secure ? 465 : 587),
    secure,
    requireTLS: !isLocal,
    ignoreTLS: isLocal,
    auth: username
      ? {
          user: percentDecode(username),
          pass: sealed_password ? await unseal(hub, smtp_url, sealed_password) : '',
        }
      : undefined,
    connectionTimeout: TIMEOUT,
    greetingTimeout: TIMEOUT,
    socketTimeout: TIMEOUT,
  });
}

/** Tries the server. With no password given, the same server keeps its old one. */
export async function checkMailServer(
  hub: Hub,
  given: { smtp_url: string; smtp_password?: string; from?: string },
  old: MailSettings | undefined,
): Promise<MailSettings> {
  if (!given.from)
    throw new ApiError('INVALID_REQUEST', 'A mail server needs a sender’s address to send from.');
  const { url, password: inUrl } = readSmtpUrl(given.smtp_url);
  const password = given.smtp_password || inUrl;
  const kept = old?.smtp_url === url ? old.sealed_password : null;
  const sealed_password = password ? await seal(hub, url, password) : kept;
  const settings = { smtp_url: url, sealed_password, from: given.from };
  await (await transportOf(hub, settings)).verify().catch((error: Error) => {
    throw invalid('The mail server cannot be used', whyUnusable(error));
  });
  return settings;
}

/** The mail library replaces the system's code with a general one, and leaves the cause in its message. */
function whyUnusable(error: Error & { code?: string; responseCode?: number }): string {
  // oxlint-disable-next-line typescript/no-deprecated -- It is only searched.
  const { code, responseCode, message } = error;
  if (code === 'EAUTH') return 'it refused the user name or the password';
  if (message.includes('wrong version number'))
    return 'it does not start with TLS on that port. Try smtp:// in place of smtps://';
  if (message.includes('certificate')) return 'this computer does not trust its certificate';
  if (code === 'ETLS') return 'it does not offer STARTTLS, so mail to it would not be encrypted';
  if (responseCode) return `it refused the connection with ${responseCode}`;
  return (
    knownCauseOf({ code: /\bE[A-Z_]{4,}\b/.exec(message)?.[0] ?? code }) ?? `it was not reached (${code})`
  );
}

/** Returns why it was not sent, if it was not. A server's refusal quotes the address, so only its codes are kept. */
export async function sendEmail(
  hub: Hub,
  settings: MailSettings,
  message: { to: string; subject: string; text: string },
): Promise<string | null> {
  try {
    await (
      await transportOf(hub, settings)
    ).sendMail({ ...message, from: { name: 'Belfry', address: settings.from } });
    hub.mailProblem = undefined;
    return null;
  } catch (error) {
    const { code, responseCode } = error as { code?: string; responseCode?: number };
    const why = responseCode
      ? `the mail server refused it with ${responseCode}`
      : `the mail server was not reached (${code})`;
    const reason = error instanceof ApiError ? error.message : why;
    hub.mailProblem = `The last sign-in email was not sent: ${reason}`;
    hub.report(new Error(hub.mailProblem));
    return reason;
  }
}

export async function mailProblem(hub: Hub, settings: MailSettings): Promise<string | null> {
  return transportOf(hub, settings).then(
    () => hub.mailProblem ?? null,
    (error: unknown) => `No email can be sent, since the mail password cannot be read. ${reasonOf(error)}`,
  );
}
