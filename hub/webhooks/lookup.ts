import type { LookupFunction } from 'node:net';
import { isPublicAddress } from '../core/webhooks/addresses.ts';

/** A resolver that refuses a name with any private address. The connection uses its answer, so none can be swapped in later. */
export function publicOnly(lookup: LookupFunction): LookupFunction {
  return (name, options, done) =>
    lookup(name, options, (error, found, family) => {
      if (error) return done(error, found, family);
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
      done(
        addresses.every(isPublicAddress) ? null : new Error('its name leads to a private address'),
        found,
        family,
      );
    });
}
