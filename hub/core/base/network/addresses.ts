import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { ExplainedError } from '../../../contract/reasons.ts';

/** The hub itself would not send a request. The message is safe to show. */
export class OutboundRefusal extends ExplainedError {}

export function privateAddressError(): OutboundRefusal {
  return new OutboundRefusal('it leads to a private address');
}

/** A URL's name or address, with no brackets and no final dot. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$|\.$/g, '');
}

export function isPublicAddress(address: string): boolean {
  return ipaddr.isValid(address) && ipaddr.process(address).range() === 'unicast';
}

/** An http or https address with no path, as someone typed it. With no scheme, it is https. */
export function parseOrigin(typed: string): URL | undefined {
  const text = typed.trim();
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  return url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` ? url : undefined;
}

/** All that can be told from a URL. Where a name leads is checked on each connection. */
export function couldBePublic(url: URL): boolean {
  const host = hostOf(url);
  if (url.protocol !== 'https:') return false;
  return isIP(host)
    ? isPublicAddress(host)
    : host.includes('.') && !/\.(localhost|local|internal|lan|arpa)$/.test(host);
}

/** A resolver that refuses a name with any private address. The connection uses its answer, so none can be swapped in later. */
export function publicOnly(lookup: LookupFunction): LookupFunction {
  return (name, options, done) =>
    lookup(name, options, (error, found, family) => {
      if (error) return done(error, found, family);
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
      done(addresses.every(isPublicAddress) ? null : privateAddressError(), found, family);
    });
}
