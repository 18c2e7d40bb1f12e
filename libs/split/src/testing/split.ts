import { readFile } from 'node:fs/promises';
import * as sheetjs from '@e965/xlsx';
import { entriesOf, questionOf, withUpload } from '../../../../test/support/books/index.js';
import { splitJob } from '../split.js';

export * from '../../../../test/support/books/index.js';

/** Runs the job with no system. By default it splits by `Region`. */
export const split = (content, options = {}, change = {}) =>
  withUpload(content, 'sales.xlsx', async (context) => {
    const all = options.rows_per_file ? options : { column: 'Region', ...options };
    const outcome = await splitJob.run(all, Object.assign(context, change));
    const zip = await readFile(outcome.file.path);
    const warnings = [...new Set(context.warnings.map(({ code }) => code))];
    return { outcome, zip, files: entriesOf(zip), warnings, steps: context.steps };
  });

export const question = (content, options) => questionOf(split(content, options));

export const f = (formula, value?) => ({ formula, value });

/** A sheet's rows from A1, without blanks at their ends. A formula reads as `=A1*2 → 4`. */
export function grid(book, name?) {
  const { Sheets, SheetNames } = sheetjs.read(book, { dense: true, sheetStubs: true });
  const shown = (cell) => {
    const value = !cell || cell.t === 'z' ? null : cell.t === 'e' ? cell.w : (cell.v ?? null);
    return cell?.f ? `=${cell.f} → ${value}` : value;
  };
  const rows = Array.from(Sheets[name ?? SheetNames[0]]['!data'], (cells = []) => Array.from(cells, shown));
  for (const row of rows) while (row.at(-1) === null) row.pop();
  while (rows.at(-1)?.length === 0) rows.pop();
  return rows;
}

export const HEADER = ['Region', 'Customer', 'Amount'];

/** Rows 2 to 7 under `HEADER`. North's amounts add up to 210, South's to 420. */
export const SALES = [
  ['North', 'Ann', 10],
  ['South', 'Bob', 20],
  ['North', 'Cy', 40],
  ['South', 'Di', 80],
  ['North', 'Ed', 160],
  ['South', 'Flo', 320],
];
export const NORTH = SALES.filter(([region]) => region === 'North');
export const SOUTH = SALES.filter(([region]) => region === 'South');
