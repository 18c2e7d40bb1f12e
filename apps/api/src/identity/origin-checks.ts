import { isIP } from 'node:net';
import type { Request } from 'express';
import { Refusal, text } from '#contract';
import type { Settings } from '#platform';

/**
 * Keeps out a page whose owner has pointed its name at this machine (DNS rebinding). That takes a name which the
 * owner controls, so addresses and `localhost` are always safe. With accounts, such a page has no cookie to send.
 */
export function checkHost({ headers: { host = '' } }: Request, settings: Settings): void {
  if (settings.auth !== 'open') return;
  const name = URL.parse(`http://${host}`)?.hostname ?? host;
  const publicName = URL.parse(settings.publicUrl ?? '')?.hostname;
  const known = ['localhost', settings.host.toLowerCase(), publicName, ...settings.allowedHosts];
  if (isIP(name.replace(/^\[|\]$/g, '')) || known.includes(name) || known.includes(host.toLowerCase())) return;
  throw new Refusal('forbidden', text('host_not_allowed', { host: name }));
}

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];

/**
 * Refuses a change that a browser sends for another origin. SameSite alone would let in the intranet's other hosts
 * and this machine's other ports. Browsers send `Sec-Fetch-Site` only to HTTPS and loopback, and `Origin`
 * everywhere; a request with neither is a script's, and needs no token.
 */
export function checkSameOrigin(request: Request): void {
  if (SAFE_METHODS.includes(request.method)) return;
  const { 'sec-fetch-site': site, origin } = request.headers;
  const same = site ? site === 'same-origin' : !origin || URL.parse(origin)?.host === request.host.toLowerCase();
  if (!same) throw new Refusal('forbidden', text('cross_site_request'));
}
