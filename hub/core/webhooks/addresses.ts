import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

export function isPublicAddress(address: string): boolean {
  return ipaddr.isValid(address) && ipaddr.process(address).range() === 'unicast';
}

/** All that can be told from a URL. Where a name leads is checked on each connection. */
export function couldBePublic({ protocol, hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  if (protocol !== 'https:') return false;
  return isIP(host)
    ? isPublicAddress(host)
    : host.includes('.') && !/\.(localhost|local|internal|lan|arpa)$/.test(host);
}
