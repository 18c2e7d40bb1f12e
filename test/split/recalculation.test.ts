import { beforeAll, describe, expect, it } from 'vitest';
import { rowsOf } from '../support/books/index.js';
import { recalculated } from '../support/office.js';
import { lacks } from '../support/programs.js';
import { split } from './parts.js';
import {
  amountOf,
  FEATURES,
  names,
  REGIONS,
  report,
  rowFormulas,
  SALES,
  sum,
  table,
  totalRow,
} from './report/index.js';

const average = (numbers) => sum(numbers) / numbers.length;

const TOTALS = {
  'SUM(E3:E14)': sum,
  'SUBTOTAL(9,E3:E14)': sum,
  'AVERAGE(E3:E14)': average,
  'COUNT(E3:E14)': (amounts) => amounts.length,
  'COUNTA(B3:B14)': (amounts) => amounts.length,
  'MAX(E3:E14)-MIN(E3:E14)': (amounts) => Math.max(...amounts) - Math.min(...amounts),
  'SUM(Amounts)/2': (amounts) => sum(amounts) / 2,
  'E15/E18': average,
};

/** Formulas that must stay live, formulas that must become their values, and totals of every usual kind. */
function formulas(draft) {
  const amounts = SALES.map(amountOf);
  draft.addSheet(
    'Prices',
    SALES.map(({ marker, price }) => [marker, price]),
  );
  draft.set('K1', 3);
  draft.rows[1].push('Running', 'Share', 'Looked up', 'Tripled');
  for (const [at, { row, price }] of draft.sales.entries()) {
    draft.set(`F${row}`, { formula: `N(F${row - 1})+E${row}`, value: sum(amounts.slice(0, at + 1)) });
    draft.set(`G${row}`, { formula: `E${row}/$E$15`, value: amounts[at] / sum(amounts) });
    draft.set(`H${row}`, { formula: `VLOOKUP(B${row},Prices!A:B,2,FALSE)`, value: price });
    draft.set(`I${row}`, { formula: `IF(B${row}="C3",0,D${row}*$K$1)`, value: price * 3 });
  }
  for (const [at, [formula, total]] of Object.entries(TOTALS).entries()) {
    draft.set(`A${15 + at}`, 'Total');
    draft.set(`E${15 + at}`, { formula, value: total(amounts) });
  }
  draft.set('A23', 'Total');
  draft.set('E23', { formula: 'TRIMMEAN(E3:E14,0.5)', value: 245_000 });
}

const rounded = (rows) =>
  rows.map((row) => row.map((value) => (typeof value === 'number' ? Number(value.toPrecision(12)) : value)));

describe.skipIf(lacks('libreoffice'))('calculated anew by LibreOffice', () => {
  const { pictures, charts, comments, conditionalFormats } = FEATURES;
  const sources = {
    formulas: report([rowFormulas, names, formulas]),
    table: report([table]),
    drawn: report([rowFormulas, totalRow, pictures, charts, comments, conditionalFormats]),
  };
  const stored = {};
  const calculated = {};

  beforeAll(async () => {
    const parts = {};
    for (const [name, source] of Object.entries(sources)) {
      const result = await split(source, { sheet: 'Sales' });
      for (const region of REGIONS) parts[`${name} ${region}`] = result.parts[`${region}.xlsx`];
    }
    const saved = await recalculated(Object.values(parts));
    for (const [at, [name, part]] of Object.entries(parts).entries()) {
      stored[name] = rounded(rowsOf(part));
      calculated[name] = rounded(rowsOf(saved[at]));
    }
  });

  it.each(REGIONS)('the data rows of %s show what they did in the source', (region) => {
    for (const [name, source] of Object.entries(sources)) {
      const own = rounded(rowsOf(source).filter(([key]) => key === region));
      expect(calculated[`${name} ${region}`].slice(2, 6)).toEqual(own);
    }
  });

  it.each(REGIONS)('the totals of %s are over its own rows, and were stored so', (region) => {
    const amounts = SALES.filter((sale) => sale.region === region).map(amountOf);
    const [expected] = rounded([Object.values(TOTALS).map((total) => total(amounts))]);
    for (const rows of [stored, calculated]) {
      expect(rows[`formulas ${region}`].slice(6, 14).map((row) => row[4])).toEqual(expected);
      expect([rows[`table ${region}`][6][4], rows[`drawn ${region}`][6][4]]).toEqual([sum(amounts), sum(amounts)]);
    }
  });

  it('a total that the split cannot work out has no stored value, and is right once calculated', () => {
    const amounts = SALES.filter(({ region }) => region === 'North').map(amountOf);
    const middle = amounts.sort((one, other) => one - other).slice(1, 3);
    expect(stored['formulas North'][14]).toEqual(['Total']);
    expect(calculated['formulas North'][14][4]).toBe(average(middle));
  });
});
