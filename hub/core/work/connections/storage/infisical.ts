// Infisical's REST API: Universal Auth, and version 4 of its secrets. No error quotes a reply, which could hold a secret.

import * as z from 'zod';
import type { InfisicalPlace } from '../../../../contract/companion/secret-store.ts';
import { conflict, type ApiError } from '../../../../contract/errors.ts';
import { parseJson } from '../../../../contract/json.ts';
import type { Hub } from '../../../base/hub.ts';
import { askService, type ServiceReply } from '../../../base/network/services.ts';
import { unseal } from '../../../base/vault.ts';

export interface Infisical extends InfisicalPlace {
  sealed_secret: string;
}

const signedIn = z.object({ accessToken: z.string().regex(/^[\x21-\x7e]+$/) });
const found = z.object({
  secret: z.object({ secretValue: z.string(), secretValueHidden: z.boolean().optional() }),
});
const awaitsApproval = z.object({ approval: z.object({}) });

const HEADERS = { 'content-type': 'application/json', 'user-agent': 'Belfry' };

/** The identity's secret opens for no other server. */
export function identityPurpose({ url, client_id }: InfisicalPlace): string {
  return `${url} ${client_id}`;
}

async function signIn(hub: Hub, infisical: Infisical): Promise<string> {
  const { url, client_id: clientId, sealed_secret } = infisical;
  const clientSecret = await unseal(hub, identityPurpose(infisical), sealed_secret);
  const { status, text } = await askService(
    hub.env,
    'Infisical',
    new URL('/api/v1/auth/universal-auth/login', url),
    {
      method: 'POST',
      headers: HEADERS,
      body: JSON.stringify({ clientId, clientSecret }),
    },
  );
  const token = signedIn.safeParse(parseJson(text)).data?.accessToken;
  if (!token)
    throw conflict(
      status >= 400 && parseJson(text)
        ? `Infisical does not accept the hub’s client id and secret (${status}). The hub’s Owner must enter ones that it does.`
        : `${new URL(url).host} does not answer as Infisical does (${status}).`,
    );
  hub.infisicalSession = { sealedSecret: sealed_secret, token };
  return token;
}

/** Signs in again, once, if the token from earlier is refused. */
async function ask(
  hub: Hub,
  infisical: Infisical,
  method: string,
  name: string,
  fields: Record<string, string>,
): Promise<ServiceReply> {
  const { project_id: projectId, environment, folder: secretPath } = infisical;
  const all = { projectId, environment, secretPath, type: 'shared', ...fields };
  const url = new URL(`/api/v4/secrets/${name}`, infisical.url);
  if (method === 'GET') url.search = new URLSearchParams(all).toString();
  const send = (token: string): Promise<ServiceReply> =>
    askService(hub.env, 'Infisical', url, {
      method,
      headers: { ...HEADERS, authorization: `Bearer ${token}` },
      body: method === 'GET' ? undefined : JSON.stringify(all),
    });
  const session = hub.infisicalSession;
  const reply = session?.sealedSecret === infisical.sealed_secret && (await send(session.token));
  return reply && reply.status !== 401 && reply.status !== 403 ? reply : send(await signIn(hub, infisical));
}

function refusal(status: number, action: string): ApiError {
  return conflict(
    status === 403
      ? `The hub’s identity in Infisical is not allowed to ${action} secrets in its folder.`
      : `Infisical refused to ${action} a secret (${status}). Check the project id, the environment and the folder.`,
  );
}

function requireDone({ status, text }: ServiceReply, action: string): void {
  if (status !== 200) throw refusal(status, action);
  if (awaitsApproval.safeParse(parseJson(text)).success)
    throw conflict(
      'Infisical holds changes to that folder for approval. Use a folder with no approval policy.',
    );
}

export async function readFromInfisical(hub: Hub, infisical: Infisical, name: string): Promise<string> {
  // A steward could otherwise give `${OTHER}` as a secret, and have any other of the project's sent to them.
  const literally = { expandSecretReferences: 'false', includeImports: 'false' };
  const { status, text } = await ask(hub, infisical, 'GET', name, literally);
  if (status === 404)
    throw conflict(
      `Infisical no longer has the secret ${name}. An admin of the project can enter the connection’s secret again.`,
    );
  const secret = found.safeParse(parseJson(text)).data?.secret;
  if (status !== 200 || !secret) throw refusal(status, 'read');
  if (secret.secretValueHidden) throw refusal(403, 'read');
  return secret.secretValue;
}

/** It is read back, since the hub is about to keep no copy. */
export async function addToInfisical(
  hub: Hub,
  infisical: Infisical,
  name: string,
  secretValue: string,
  secretComment: string,
): Promise<void> {
  requireDone(await ask(hub, infisical, 'POST', name, { secretValue, secretComment }), 'create');
  if ((await readFromInfisical(hub, infisical, name)) !== secretValue)
    throw conflict('Infisical gave back another value than the secret that it was given.');
}

export async function deleteFromInfisical(hub: Hub, infisical: Infisical, name: string): Promise<void> {
  const reply = await ask(hub, infisical, 'DELETE', name, {});
  if (reply.status !== 404) requireDone(reply, 'delete');
}
