// Asks the user's own `tailscale` command. It changes none of Tailscale's settings.

import { existsSync } from 'node:fs';
import { isIPv4 } from 'node:net';
import * as z from 'zod';
import { parseJson } from '../../contract/json.ts';
import { MINUTE, SECOND } from '../../contract/limits.ts';
import { ExplainedError } from '../../contract/reasons.ts';
import { visible } from '../../contract/visible.ts';
import type { Hub } from '../../core/base/hub.ts';
import { locateProgram } from '../../harnesses/setup/programs.ts';
import type { KeyPair } from './certificate.ts';

/** The app for macOS puts no command on PATH. */
const MAC_APP = '/Applications/Tailscale.app/Contents/MacOS/Tailscale';

const status = z.object({
  BackendState: z.string(),
  TailscaleIPs: z.array(z.string()).nullish(),
  CertDomains: z.array(z.string().regex(/^\w[\w.-]*$/)).nullish(),
});

export interface TailscaleNode {
  domain: string;
  address: string;
  tls: KeyPair;
}

export async function findTailscale({ env }: Hub): Promise<string | undefined> {
  const found = await locateProgram('tailscale', env);
  // An environment with no PATH is to find no programs.
  return found?.file ?? (env.PATH && existsSync(MAC_APP) ? MAC_APP : undefined);
}

/** Throws, with the reason in words, if Tailscale cannot serve https now. Tailscale renews the certificate when that is due. */
export async function askTailscale(hub: Hub, program: string, signal: AbortSignal): Promise<TailscaleNode> {
  async function run(timeout: number, ...words: string[]): Promise<string> {
    const { execa } = await import('execa');
    const { failed, timedOut, stdout, stderr } = await execa(program, words, {
      env: { ...hub.env, TAILSCALE_BE_CLI: '1' },
      extendEnv: false,
      stdin: 'ignore',
      timeout,
      cancelSignal: signal,
      reject: false,
    });
    if (!failed) return stdout;
    // Never its stdout, which may hold the key.
    const said = timedOut ? 'it took too long' : visible(stderr.trim().slice(0, 300)) || 'it gave no reason';
    throw new ExplainedError(`“tailscale ${words[0]}” failed: ${said}`);
  }

  const { data } = status.safeParse(parseJson(await run(10 * SECOND, 'status', '--json')));
  const address = data?.TailscaleIPs?.find((each) => isIPv4(each));
  if (data?.BackendState !== 'Running' || !address) throw new ExplainedError('Tailscale is not connected.');
  const domain = data.CertDomains?.[0];
  if (!domain)
    throw new ExplainedError(
      'HTTPS certificates are switched off on the DNS page of Tailscale’s admin console.',
    );

  const pem = Buffer.from(await run(2 * MINUTE, 'cert', '--cert-file', '-', '--key-file', '-', domain));
  if (!/BEGIN CERTIFICATE/.test(pem.toString()) || !/PRIVATE KEY/.test(pem.toString()))
    throw new ExplainedError('“tailscale cert” gave no certificate.');
  return { domain, address, tls: { cert: pem, key: pem } };
}
