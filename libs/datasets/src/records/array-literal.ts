/** JSON and Postgres escape a quote and a backslash alike. Postgres takes every other character as it is. */
const JSON_ESCAPE = /\\(?:u.{4}|.)/g;

const forPostgres = (escape: string): string =>
  escape === '\\"' || escape === '\\\\' ? escape : (JSON.parse(`"${escape}"`) as string);

/** The text of an array parameter. `pg` would write the same, but so slowly that it took a tenth of an import. */
export const arrayLiteral = (values: (string | null)[]): string =>
  `{${JSON.stringify(values).slice(1, -1).replace(JSON_ESCAPE, forPostgres)}}`;
