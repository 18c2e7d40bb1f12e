import { StartupError } from '../settings.js';

const CURES: [sign: RegExp, cure: string][] = [
  [
    /self.signed|unable to (verify|get)|certificate has expired|altnames/i,
    'in DATABASE_URL, name the authority of its certificate with sslrootcert=FILE and a host that the certificate is for, or set sslmode=require to encrypt without that check',
  ],
  [/statement pooling/, 'set PgBouncer’s pool_mode to transaction or session'],
  [/unsupported startup parameter/, 'take that parameter out of DATABASE_URL and PGOPTIONS'],
];

/** The sentence for an error that waiting would not mend. */
export function turnedAway({ message }: Error): StartupError {
  const cure = CURES.find(([sign]) => sign.test(message))?.[1] ?? 'correct DATABASE_URL';
  return new StartupError(`PostgreSQL cannot be used (${message}): ${cure}.`);
}
