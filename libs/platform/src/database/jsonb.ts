/** Postgres rejects NUL in text and jsonb, and lone surrogates in jsonb. Users' files hold both. */
export const storable = (value: string): string => value.toWellFormed().replaceAll('\0', '\uFFFD');

const UNSTORABLE_ESCAPE = /\\\\|\\u(?:0000|d[89a-f][0-9a-f]{2})/g;

/** JSON that jsonb accepts. `JSON.stringify` escapes exactly the characters that `storable` replaces. */
export const toJsonb = (value: unknown): string =>
  JSON.stringify(value).replace(UNSTORABLE_ESCAPE, (escape) => (escape === '\\\\' ? escape : '\uFFFD'));
