/** A budget whose rows look up another sheet, and what a part makes of the sheets beside it. */
import { actionOf } from '#contract';
import { f, grid } from '../../libs/split/src/testing/split.js';
import { patched, questionOf, workbook } from '../support/books/index.js';
import { split } from './parts.js';

export const LINES = [
  ['L1', 'North', 'Travel', 'EUR', 1_100],
  ['L2', 'South', 'Travel', 'USD', 2_300],
  ['L3', 'North', 'Software', 'USD', 4_700],
  ['L4', 'South', 'Software', 'EUR', 9_500],
  ['L5', 'East', 'Travel', 'EUR', 19_100],
  ['L6', 'East', 'Software', 'USD', 38_300],
];
export const RATES = {
  name: 'Rates',
  rows: [
    ['Currency', 'Rate'],
    ['EUR', 1],
    ['USD', 0.92],
  ],
};
export const sumBy = (column, cell, value) => f(`SUMIFS(Data!$E$2:$E$7,Data!$${column}$2:$${column}$7,${cell})`, value);
export const SUMMARY = {
  name: 'Summary',
  rows: [
    ['Account', 'Actual'],
    ['Travel', sumBy('C', 'A2', 22_500)],
    ['Software', sumBy('C', 'A3', 52_500)],
  ],
};

/** `formula` is that of column G, with `#` for its row. Column F waits to be filled in. */
export function budget(others, formula = 'F#*VLOOKUP(D#,Rates!$A$2:$B$3,2,FALSE)', request = null) {
  const rows = LINES.map((line, at) => [...line, request, f(formula.replaceAll('#', at + 2), 0)]);
  return workbook([
    { name: 'Data', rows: [['Line', 'Region', 'Account', 'Currency', 'Actual', 'Request', 'In euros'], ...rows] },
    ...others,
  ]);
}
export const withNames = (book, names) =>
  patched(book, {
    'xl/workbook.xml': (xml) =>
      xml.replace(
        '</sheets>',
        () =>
          `</sheets><definedNames>${Object.entries(names)
            .map(([name, formula]) => `<definedName name="${name}">${formula}</definedName>`)
            .join('')}</definedNames>`,
      ),
  });

export const asked = async (book, options = {}) =>
  actionOf(await questionOf(split(book, { sheet: 'Data', ...options })), 'en');
export const proposals = ({ roles }) => Object.fromEntries(roles.map(({ sheet, role }) => [sheet, role]));
export const south = async (book, sheet_roles, options = {}) =>
  (await split(book, { sheet: 'Data', sheet_roles, ...options })).parts['South.xlsx'];
/** South's copy of one recomputed sheet. */
export const summary = async (rows, sheet = {}, change = (book) => book) =>
  grid(await south(change(budget([{ name: 'Summary', rows, ...sheet }], 'F#')), { Summary: 'recompute' }), 'Summary');
export const values = (rows) =>
  rows.map((row) => row.map((cell) => (typeof cell === 'string' ? cell.replace(/^=.* → /, '→') : cell)));
