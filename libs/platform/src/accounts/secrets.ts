import { createHash, randomBytes } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';
import { PASSWORD_LENGTH, Refusal, text } from '#contract';

export const randomToken = (): string => randomBytes(32).toString('base64url');

/** What is stored in place of a token. A token is too long to guess, so a fast hash will do. */
export const digestOf = (token: string): string => createHash('sha256').update(token).digest('hex');

/** The library's default is Argon2id; these costs are OWASP's. */
const COSTS = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** An input method may give full-width letters or separate accents for the same keys. */
const typed = (password: string): string => password.normalize('NFKC');

export async function hashPassword(password: string): Promise<string> {
  if (password.length < PASSWORD_LENGTH.min || password.length > PASSWORD_LENGTH.max)
    throw new Refusal('invalid_request', text('password_length', PASSWORD_LENGTH));
  return hash(typed(password), COSTS);
}

/** Takes as long without a hash as with one, so that the time does not tell which names exist. */
export async function passwordMatches(passwordHash: string | undefined, password: string): Promise<boolean> {
  if (passwordHash) return verify(passwordHash, typed(password));
  await hash(password, COSTS);
  return false;
}
