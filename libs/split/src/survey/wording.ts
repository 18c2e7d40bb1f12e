import { createHash } from 'node:crypto';

const SPACED_LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u;

/** Whether a text has a value as a whole word. A single character or a short number would be found by chance. */
export function mentions(prose: string, value: string): boolean {
  if (value.length < (/\p{L}/u.test(value) ? 2 : 5)) return false;
  const runsOn = (edge: string, next = ''): boolean => SPACED_LETTER.test(edge) && SPACED_LETTER.test(next);
  for (let at = prose.indexOf(value); at >= 0; at = prose.indexOf(value, at + 1)) {
    if (!runsOn(value[0], prose[at - 1]) && !runsOn(value.slice(-1), prose[at + value.length])) return true;
  }
  return false;
}

/** A text without its letter case and character width. Unlike NFKC alone, this keeps `m²` and `m2` apart. */
export const plainSpelling = (text: string): string =>
  text.replace(/[\u3000\uff00-\uffef]+/g, (wide) => wide.normalize('NFKC')).toLowerCase();

/** Lets a recipe know the same thing again, without holding it. */
export const fingerprintOf = (facts: unknown): string =>
  createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 16);
