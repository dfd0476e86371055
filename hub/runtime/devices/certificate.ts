import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { DAY } from '../../contract/limits.ts';
import type { Hub } from '../../core/base/hub.ts';
import { writeAtomically } from '../../write-atomically.ts';

export interface KeyPair {
  cert: Buffer;
  key: Buffer;
}

/** The certificate with its key. It is in no table, and so in no backup, export or search for secrets. */
const FILE = 'device-certificate.pem';

/** Apple's systems refuse a certificate that lasts longer than 825 days. */
const LIFETIME = 800 * DAY;

export function fingerprintOf({ cert }: KeyPair): string {
  return new X509Certificate(cert).fingerprint256;
}

/** One certificate serves every address until it expires, so that its fingerprint stays the one that the Owner compared. */
export async function hubCertificate(hub: Hub, host: string): Promise<KeyPair> {
  const file = join(hub.home, FILE);
  const kept = await readFile(file).catch(() => undefined);
  if (kept && isUsable(kept, hub.clock())) return { cert: kept, key: kept };

  const { generate } = await import('selfsigned');
  const made = await generate([{ name: 'commonName', value: 'Belfry' }], {
    keyType: 'ec',
    curve: 'P-256',
    algorithm: 'sha256',
    // A phone's clock may be behind.
    notBeforeDate: new Date(hub.clock() - DAY),
    notAfterDate: new Date(hub.clock() + LIFETIME),
    extensions: [
      // Someone who installs it on a phone must not thereby trust it to vouch for other sites.
      { name: 'basicConstraints', cA: false, critical: true },
      { name: 'keyUsage', digitalSignature: true, critical: true },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames: [isIP(host) ? { type: 7, ip: host } : { type: 2, value: host }] },
    ],
  });
  const pem = Buffer.from(`${made.cert.trim()}\n${made.private.trim()}\n`);
  writeAtomically(file, pem, { mode: 0o600 });
  return { cert: pem, key: pem };
}

function isUsable(pem: Buffer, now: number): boolean {
  try {
    createSecureContext({ cert: pem, key: pem });
    return Date.parse(new X509Certificate(pem).validTo) > now;
  } catch {
    return false;
  }
}
