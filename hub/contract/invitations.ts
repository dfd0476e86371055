export const DEFAULT_SERVER = 'https://agentariat.com';

export interface Found {
  /** A link's last part, 12 digits, an addressed invitation's id, or a channel's id. */
  kind: 'link' | 'digits' | 'addressed' | 'channel';
  code: string;
  /** The server that it names, as it was written. */
  address: string | undefined;
}

const ADDRESS = /(?<![^\s<("'“[`])((?:https?:\/\/)?(?:\[[\da-f:]+\])?[^\s/<("'“[`]*)\/(i|c)\/([\w-]{1,64})/i;

/** What was pasted, typed or scanned: a link, even within a sentence; its last part; an id; or digits however they are grouped. */
export function findInvitation(input: string): Found | null {
  const text = input.normalize('NFKC').trim();
  const [, written, path, linked] = ADDRESS.exec(text) ?? [];
  const address = written || undefined;
  const code = linked ?? text;

  const [, prefix = '', ulid = ''] = /^(ch|inv)_([0-9a-z]{26})$/i.exec(code) ?? [];
  const id = `${prefix.toLowerCase()}_${ulid.toUpperCase()}`;
  if (ulid) return { kind: id.startsWith('ch') ? 'channel' : 'addressed', code: id, address };
  if (path?.toLowerCase() === 'c') return null;

  const digits = code.replace(/[\s.\p{Pd}]/gu, '');
  if (/^\d{12}$/.test(digits)) return { kind: 'digits', code: digits, address };
  return linked || /^(?:[\w-]{43}|[A-Za-z\d]{10})$/.test(code) ? { kind: 'link', code, address } : null;
}

export function spellDigits(code: string): string {
  return code.replace(/(\d{3})(?=\d)/g, '$1-');
}
