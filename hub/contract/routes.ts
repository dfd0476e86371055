import type { Operation } from './operation.ts';
import { v0Operations } from './v0/operations.ts';
import { operations } from './operations.ts';

export type Route = Pick<Operation, 'method' | 'path' | 'takes' | 'gives' | 'keyed'>;

/**
 * What a client needs of each operation. Builds put this table's value in place of the module, so
 * that neither the CLI nor the app loads the schemas.
 */
export const routes = { v1: routesOf(operations), v0: routesOf(v0Operations) };

function routesOf(table: Record<string, Operation>): Record<string, Route> {
  return Object.fromEntries(
    Object.entries(table).map(([name, { method, path, takes, gives, keyed }]) => [
      name,
      { method, path, takes, gives, keyed },
    ]),
  );
}
