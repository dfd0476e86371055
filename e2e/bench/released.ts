import { join } from 'node:path';
import { installed } from './peers.ts';

export const CHECKOUT = join(import.meta.dirname, '../..');

/** What `belfry` runs, within a checkout. */
export const LAUNCHER = 'hub/launcher/belfry.cjs';

/** The commit of the last release. */
const RELEASE = '5b73e4c';

const BUILD = `git clone --quiet --no-checkout "$1" "$2" && cd "$2" && git checkout --quiet ${RELEASE} && node hub/launcher/npm-script.cjs build`;

export const RELEASED = 'release 0.1.0';

/** This checkout, and one of the last release, which is built on first use. */
export async function versions(): Promise<{ name: string; checkout: string }[]> {
  const checkout = await installed(`belfry-${RELEASE}`, (folder) => [
    'sh',
    '-c',
    BUILD,
    'sh',
    CHECKOUT,
    folder,
  ]);
  return [{ name: 'Belfry', checkout: CHECKOUT }, ...(checkout ? [{ name: RELEASED, checkout }] : [])];
}
