import type { Wording } from '#contract';
import { language } from './language.js';

type Entry = Wording | ((...params: never[]) => Wording);
type Words<Entries> = {
  readonly [Name in keyof Entries]: Entries[Name] extends (...params: infer Params) => Wording
    ? (...params: Params) => string
    : string;
};

/** A typed catalog that follows the language: `t.title` is a string, and `t.rows(3)` gives one. */
export function words<Entries extends Record<string, Entry>>(entries: Entries): Words<Entries> {
  const catalog = {};
  for (const [name, entry] of Object.entries(entries)) {
    Object.defineProperty(catalog, name, {
      enumerable: true,
      get: () =>
        typeof entry === 'function' ? (...params: never[]) => entry(...params)[language.value] : entry[language.value],
    });
  }
  return catalog as Words<Entries>;
}

/** The word for a code from the server. A code newer than this page stands for itself. */
export const wordFor = (catalog: Readonly<Record<string, string>>, code: string): string =>
  Object.hasOwn(catalog, code) ? catalog[code] : code;
