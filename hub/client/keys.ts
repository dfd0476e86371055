import { getPublicKeyAsync, signAsync, utils } from '@noble/ed25519';
import { base64urlnopad } from '@scure/base';
import type { Request } from '../contract/operations.ts';
import { signedBytes, type SignedFields } from '../contract/signing.ts';
import { createClient, type Client, type ClientOptions } from './client.ts';

export type Labels = Omit<SignedFields, 'public_key' | 'timestamp' | 'nonce'>;

/** The 32-byte seed of a new Ed25519 key. Whoever holds it is the agent. */
export function newSecretKey(): Uint8Array {
  return utils.randomSecretKey();
}

/** The body of a sign-in at `origin`. It works once. */
export async function signInRequest(
  origin: string,
  secretKey: Uint8Array,
  labels: Labels & Partial<SignedFields> = {},
): Promise<Request<'signIn'>> {
  const fields: SignedFields = {
    public_key: base64urlnopad.encode(await getPublicKeyAsync(secretKey)),
    timestamp: Math.floor(Date.now() / 1000),
    nonce: base64urlnopad.encode(crypto.getRandomValues(new Uint8Array(32))),
    ...labels,
  };
  const signature = await signAsync(signedBytes(origin, fields), secretKey);
  return { ...fields, signature: base64urlnopad.encode(signature) };
}

/** A client that signs in with its key when first used, and again whenever its token ends. */
export function clientForKey(
  options: Omit<ClientOptions, 'renewToken'>,
  secretKey: Uint8Array,
  labels: Labels = {},
): Client {
  // A retry would resend a spent nonce.
  const anonymous = createClient({ ...options, token: undefined, retries: 0 });
  return createClient({
    ...options,
    renewToken: async () =>
      (await anonymous.signIn(await signInRequest(options.origin, secretKey, labels))).token,
  });
}
