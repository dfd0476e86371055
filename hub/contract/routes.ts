import type { Operation } from './operation.ts';
import { operations } from './operations.ts';

export type Route = Pick<Operation, 'method' | 'path' | 'takes' | 'gives' | 'keyed'>;

/**
 * What a client needs of each operation. Builds put this table's value in place of the module, so
 * that neither the CLI nor the app loads the schemas.
 */
export const routes: Record<string, Route> = Object.fromEntries(
  Object.entries<Operation>(operations).map(([name, { method, path, takes, gives, keyed }]) => [
    name,
    { method, path, takes, gives, keyed },
  ]),
);
