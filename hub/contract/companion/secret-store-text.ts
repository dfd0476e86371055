import type { SecretMove, SecretStore } from './secret-store.ts';

export function describeSecretStore({ infisical }: SecretStore): string {
  if (!infisical) return 'Connections’ secrets are kept in the hub, encrypted.';
  const { url, environment, folder } = infisical;
  return `Connections’ secrets are kept in Infisical at ${new URL(url).host}, in the folder ${folder} of ${environment}.`;
}

/** What is left for the Owner to do after a move. */
export function afterMove({ abandoned, left_behind }: SecretMove): string[] {
  return [
    abandoned > 0 && `Connections disabled until their secret is entered again: ${abandoned}.`,
    left_behind.length > 0 &&
      `The hub has not deleted these from Infisical, so delete any that are still there: ${left_behind.join(', ')}`,
  ].filter((line) => line !== false);
}
