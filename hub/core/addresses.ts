import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';

function isPublicAddress(address: string): boolean {
  return ipaddr.isValid(address) && ipaddr.process(address).range() === 'unicast';
}

/** An http or https address with no path, as someone typed it. With no scheme, it is https. */
export function parseOrigin(typed: string): URL | undefined {
  const text = typed.trim();
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  return url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` ? url : undefined;
}

/** All that can be told from a URL. Where a name leads is checked on each connection. */
export function couldBePublic({ protocol, hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  if (protocol !== 'https:') return false;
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
      done(
        addresses.every(isPublicAddress)
          ? null
          : Object.assign(new Error('its name leads to a private address'), { code: 'a private address' }),
        found,
        family,
      );
    });
}
