import type { Dialect } from './dialect.js';

const LINE_BREAK = /\r\n?|\n/;

/** A row that ends early still has most of its fields. */
const MOST = 0.6;

/**
 * The rows that a record stands for, if it seems to be several. A quote that is left open until a later `5"`, two
 * ditto marks, or one odd line ending all make valid CSV, in which one cell holds what lies between them.
 */
export function rowsWithin(fields: string[], dialect: Dialect): string[][] | undefined {
  const { delimiter, width } = dialect;
  const hasBreak = (field: string): boolean => LINE_BREAK.test(field);
  const isBetweenDittos = (field: string): boolean => field.startsWith(delimiter) && field.endsWith(delimiter);

  if (!fields.some(hasBreak)) {
    if (fields.length >= width || !fields.some(isBetweenDittos)) return undefined;
    const rows = takenApart(fields, isBetweenDittos, dialect);
    return rows[0].length === width ? rows : undefined;
  }

  // In an address or a sentence, a space follows each comma.
  const isSpaced = fields.length > 1 && fields.slice(1).every((field) => /^( |$)/.test(field));
  const holdsFields = (field: string): boolean =>
    hasBreak(field) && field.split(delimiter).some((piece, nth) => nth > 0 && (isSpaced || !/^\s/.test(piece)));
  if (fields.length === width && !fields.some(holdsFields)) return undefined;

  const rows = takenApart(fields, hasBreak, dialect);
  const areRowsOf = (usual: number): boolean =>
    rows.filter(({ length }) => length > 1 && length >= MOST * usual).length > 1 &&
    rows.some(({ length }) => length === usual);
  return areRowsOf(width) || areRowsOf(fields.length) ? rows : undefined;
}

/** The record read again, with the quotes around the chosen fields as plain characters. */
function takenApart(fields: string[], isChosen: (field: string) => boolean, dialect: Dialect): string[][] {
  const { delimiter, newline } = dialect;
  const rows: string[][] = [[]];
  for (const field of fields) {
    if (!isChosen(field)) {
      rows[rows.length - 1].push(field);
      continue;
    }
    const wasQuoted = field.includes(newline) || field.includes(delimiter);
    for (const [nth, line] of (wasQuoted ? `"${field}"` : field).split(LINE_BREAK).entries()) {
      if (nth > 0) rows.push([]);
      rows[rows.length - 1].push(...line.split(delimiter));
    }
  }
  return rows;
}
