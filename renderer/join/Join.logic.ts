import { isLoopback } from '../invitations/Invitations.logic.ts';

export interface Found {
  code: string;
  isDigits: boolean;
  /** The server that its link names, unless that is the address of this hub. */
  server: string | null;
}

/** The invitation in what was pasted, typed or scanned: a link, even within a sentence; its last part; or 12 digits. */
export function findInvitation(input: string, here: URL): Found | null {
  const text = input.normalize('NFKC').trim();
  const [, address, linked] =
    /(?<![^\s<("'“[`])((?:https?:\/\/)?[^\s/<("'“[`]+)\/i\/([\w-]{1,64})/i.exec(text) ?? [];
  const code = linked ?? text;
  const digits = code.replace(/[\s.\p{Pd}]/gu, '');
  const isDigits = /^\d{12}$/.test(digits);
  if (!linked && !isDigits && !/^(?:[\w-]{43}|[A-Za-z\d]{10})$/.test(code)) return null;

  const url = address ? URL.parse(address.includes('://') ? address : `${here.protocol}//${address}`) : here;
  if (!url) return null;
  const isHere =
    url.origin === here.origin || (isLoopback(url) && isLoopback(here) && url.port === here.port);
  return { code: isDigits ? digits : code, isDigits, server: isHere ? null : url.host };
}
