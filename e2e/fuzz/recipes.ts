// What the valid requests of every area share.

import { onTestFinished } from 'vitest';
import { startScratchHub, type ScratchHub } from '../support/hub.ts';
import type { FuzzRequest, World } from './world.ts';

export type Fields = Record<string, unknown>;

export const space = 'lab';

export const byOwner = ({ hub }: World, path?: Fields, input?: unknown): FuzzRequest => ({
  token: hub.token,
  path,
  input,
});

export const byAda = ({ lab }: World, path?: Fields, input?: unknown): FuzzRequest => ({
  token: lab.ada.token,
  path,
  input,
});

export async function otherHub(): Promise<ScratchHub> {
  const other = await startScratchHub();
  onTestFinished(() => other[Symbol.asyncDispose]());
  return other;
}
