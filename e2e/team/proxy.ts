import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import getPort from 'get-port';
import { expect, onTestFinished } from 'vitest';
import which from 'which';
import { makeCertificate } from '../support/certificate.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

export const NGINX = which.sync('nginx', { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });

export interface TlsProxy {
  url: string;
  /** The port that it passes requests to. */
  hubPort: number;
  /** The file of its self-signed certificate. */
  certificate: string;
}

/** nginx on loopback until the test ends, with the `location` block of the manual. */
export async function startProxy(): Promise<TlsProxy> {
  const folder = scratchFolder();
  const [port, hubPort] = [await getPort(), await getPort()];
  const options = { cwd: folder, env: { PATH: process.env.PATH }, extendEnv: false };
  const { certFile, keyFile } = await makeCertificate('127.0.0.1');
  const [location = ''] =
    /location \/ \{[^}]*\}/.exec(
      readFileSync(join(import.meta.dirname, '../../docs/guides/team.md'), 'utf8'),
    ) ?? [];
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((name) => `${name}_temp_path ${folder}/${name};`)
    .join(' ');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${temporary}
       server { listen 127.0.0.1:${port} ssl http2; ssl_certificate ${certFile}; ssl_certificate_key ${keyFile}; ${location.replace('7421', `${hubPort}`)} } }`,
  );
  const nginx = execa(NGINX ?? 'nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], {
    ...options,
    reject: false,
  });
  onTestFinished(async () => {
    nginx.kill();
    await nginx;
  });
  await expect.poll(() => existsSync(join(folder, 'nginx.pid')), { timeout: 20_000 }).toBe(true);
  return { url: `https://127.0.0.1:${port}`, hubPort, certificate: certFile };
}
