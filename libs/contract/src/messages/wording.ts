export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** One sentence in every language. */
export type Wording = Record<Language, string>;

/**
 * Messages by code. Codes and parameter names are stored with tasks, so a released one keeps its meaning.
 * Pass anything taken from a user's file as a string: expiry blanks the strings and keeps the numbers.
 * So a string is only ever quoted. To choose between wordings, pass a boolean, or give each its own code.
 */
export type Catalog = Record<string, (params: never) => Wording>;

export const figure = (count: number): string => count.toLocaleString('en-US');

/** "1 row", "1,200 rows". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${figure(count)} ${count === 1 ? one : many}`;

const LISTED_AT_MOST = 5;

/** A few quoted names, for a sentence in each language. */
export function listed(names: readonly string[]): Wording {
  const shown = names.slice(0, LISTED_AT_MOST).map((name) => `“${name}”`);
  const more = names.length - shown.length;
  return {
    en: shown.join(', ') + (more > 0 ? ` and ${figure(more)} more` : ''),
    zh: shown.join('、') + (more > 0 ? `等 ${figure(names.length)} 项` : ''),
  };
}
