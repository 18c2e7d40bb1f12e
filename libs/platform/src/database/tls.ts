/** Reads `sslmode` and its companions as libpq does, so that an address that works in psql works here. */
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { StartupError } from '../settings.js';

export type Tls = ConnectionOptions | false;

const TLS_PARAMETER = /^(ssl|sslmode|sslrootcert|sslcert|sslkey|sslpassword|uselibpqcompat)=/;
/** The values of `ssl`, which is `pg`'s own parameter. */
const MODE_OF_SSL: Record<string, string> = { true: 'verify-full', 1: 'verify-full', false: 'disable', 0: 'disable' };

function read(path: string | undefined): Buffer | undefined {
  try {
    return path ? readFileSync(path) : undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new StartupError(`Cannot read ${path} (${code}): make it readable, or correct DATABASE_URL.`);
  }
}

function choicesOf(parameters: URLSearchParams): Tls[] {
  const given = (name: string): string | undefined =>
    parameters.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
  const pathOf = (name: string, usual: string): string | undefined =>
    given(name) ?? [join(homedir(), '.postgresql', usual)].find((path) => existsSync(path));

  const root = pathOf('sslrootcert', 'root.crt');
  const ssl = parameters.get('sslmode') ? null : parameters.get('ssl');
  const mode = (ssl && (MODE_OF_SSL[ssl] ?? ssl)) || given('sslmode') || (root === 'system' ? 'verify-full' : 'prefer');
  if (mode === 'disable') return [false];

  const full = {
    ca: root === 'system' ? undefined : read(root),
    cert: read(pathOf('sslcert', 'postgresql.crt')),
    key: read(pathOf('sslkey', 'postgresql.key')),
    passphrase: given('sslpassword'),
  };
  const unchecked = { ...full, rejectUnauthorized: false };
  // Anyone can get a certificate from a public authority, so without a root of one's own only the name tells.
  const byAuthority = full.ca ? { ...full, checkServerIdentity: () => undefined } : full;
  const encrypted = root ? byAuthority : unchecked;
  const choices = new Map<string, Tls[]>([
    ['allow', [false, encrypted]],
    ['prefer', [encrypted, false]],
    ['require', [encrypted]],
    ['verify-ca', [byAuthority]],
    ['verify-full', [full]],
    ['no-verify', [unchecked]],
  ]).get(mode);
  if (choices) return choices;
  throw new StartupError(
    'The sslmode in DATABASE_URL must be disable, allow, prefer, require, verify-ca or verify-full: correct it.',
  );
}

/** The address without its TLS parameters, which `pg` reads in its own way, and the ways to try in turn. */
export function splitOffTls(databaseUrl: string): { address: string; choices: Tls[] } {
  const [base, query = ''] = databaseUrl.split(/\?(.*)/s);
  const others = query.split('&').filter((pair) => pair && !TLS_PARAMETER.test(pair));
  const parameters = new URLSearchParams(query);
  const host = parameters.get('host') || new URL(base.replace('@/', '@host/')).hostname || process.env.PGHOST;
  return {
    address: others.length > 0 ? `${base}?${others.join('&')}` : base,
    // PostgreSQL offers no TLS on a socket.
    choices: /^(\/|%2f)/i.test(host ?? '') ? [false] : choicesOf(parameters),
  };
}
