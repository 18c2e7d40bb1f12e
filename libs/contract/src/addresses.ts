// Apart from the schemas, so that the page can use it without loading zod.

const ATOM = "[a-z\\d!#$%&'*+/=?^_`{|}~-]+";
const LABEL = '[\\p{L}\\p{N}](?:[\\p{L}\\p{M}\\p{N}-]{0,61}[\\p{L}\\p{M}\\p{N}])?';
const ADDRESS = new RegExp(`^${ATOM}(?:\\.${ATOM})*@(?:${LABEL}\\.)+(?=\\p{L})${LABEL}$`, 'iu');
const LONGEST_ADDRESS = 254;

/** The one mail address that a text is: bare, after `mailto:`, or as `Ann <ann@example.com>`, in either width. */
export function addressIn(typed: string): string | undefined {
  if (typed.length > 2 * LONGEST_ADDRESS) return undefined;
  const plain = typed.normalize('NFKC').trim();
  const address = /^[^<>@]*<([^<>]*)>$/.exec(plain)?.[1].trim() ?? plain.replace(/^mailto:/i, '');
  // A mail program would decode `=?…?=` into another address.
  return address.length <= LONGEST_ADDRESS && ADDRESS.test(address) && !address.includes('=?') ? address : undefined;
}

/** The addresses that come more than once, in any letter case, each with the places where it does. */
export function sharedAddresses(addresses: readonly (string | null | undefined)[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (const [at, address] of addresses.entries()) {
    if (!address) continue;
    const known = places.get(address.toLowerCase());
    if (known) known.push(at);
    else places.set(address.toLowerCase(), [at]);
  }
  return new Map([...places].filter(([, found]) => found.length > 1));
}
