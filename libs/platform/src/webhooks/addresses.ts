/** A receiver may be on the intranet, but not where a cloud keeps a machine's credentials. */
import { lookup as systemLookup, type LookupAddress } from 'node:dns';
import { BlockList, isIP, type LookupFunction } from 'node:net';

/** An IPv4 rule also covers the same address written as IPv6. */
const REFUSED = new BlockList();
REFUSED.addSubnet('169.254.0.0', 16);
REFUSED.addSubnet('fe80::', 10, 'ipv6');
REFUSED.addSubnet('64:ff9b::a9fe:0', 112, 'ipv6'); // 169.254.0.0/16 through NAT64
// Two clouds have their metadata outside those ranges.
REFUSED.addAddress('100.100.100.200');
REFUSED.addAddress('fd00:ec2::254', 'ipv6');

export class RefusedAddress extends Error {}

/** Takes an address, or a URL's `hostname`, in which every spelling of one has become the usual. */
export function isRefusedAddress(host: string): boolean {
  const address = host.replace(/^\[|\]$|%.*/g, '');
  return isIP(address) !== 0 && REFUSED.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

/** Judges a name by the very addresses that the connection will use, so that it cannot change in between. */
export const guarded =
  (lookup: LookupFunction = systemLookup): LookupFunction =>
  (name, options, done) =>
    lookup(name, options, (error, found: string | LookupAddress[], family) => {
      const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
      if (addresses.some(isRefusedAddress)) done(new RefusedAddress(), []);
      else done(error, found, family);
    });
