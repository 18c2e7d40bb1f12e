import { describe, expect, it } from 'vitest';
import {
  csv,
  csvRowsOf,
  f,
  grid,
  patched,
  question,
  SHEET_PATH,
  split,
  xlsx,
} from '../../libs/split/src/testing/split.js';
import { schemaErrorsOf } from '../support/office.js';
import { contentOf, everyByteOf, xmlOf } from './parts.js';
import { charts, filter, report, rowFormulas, SALES, table } from './report/index.js';

const OFFERS = [
  ['Offers'],
  ['Region', 'Item', 'Our cost', 'Price', 'Gross'],
  ['North', 'pump', 6101, f('C3*2', 12202), f('D3+5', 12207)],
  ['South', 'hose', 6202, f('C4*2', 12404), f('D4+5', 12409)],
  ['North', 'tap', 6303, f('C5*2', 12606), f('D5+5', 12611)],
  ['Total', null, f('SUM(C3:C5)', 18606), f('SUM(D3:D5)', 37212), f('D6-C6', 18606)],
];
const hiding = (book, column = 3) =>
  patched(book, {
    [SHEET_PATH]: (xml) =>
      xml.replace('<sheetData>', `<cols><col min="${column}" max="${column}" hidden="1"/></cols>$&`),
  });

describe('a column that is dropped', () => {
  it.each([
    ['by its title', xlsx(OFFERS), { drop_columns: 'our cost' }],
    ['by its letter', xlsx(OFFERS), { drop_columns: ['$C'] }],
    ['for being hidden', hiding(xlsx(OFFERS)), {}],
  ])('%s is emptied and hidden, and the other columns keep their values', async (_, book, options) => {
    const part = (await split(book, options)).files['North.xlsx'];
    expect(grid(part)).toEqual([
      ['Offers'],
      ['Region', 'Item', null, 'Price', 'Gross'],
      ['North', 'pump', null, 12202, '=D3+5 → 12207'],
      ['North', 'tap', null, 12606, '=D4+5 → 12611'],
      ['Total', null, null, '=SUM(D3:D4) → 24808'],
    ]);
    expect(everyByteOf(part)).not.toMatch(/6101|6303|Our cost/);
    expect(xmlOf(part)).toMatch(/<col min="3" max="3" hidden="1"/);
  });

  it('is in no chart, filter or table, which gets a placeholder for it', async () => {
    for (const features of [
      [table, charts],
      [filter, rowFormulas],
    ]) {
      const part = (await split(report(features), { drop_columns: ['Price', 'Customer'] })).files['North.xlsx'];
      expect(everyByteOf(part)).not.toMatch(new RegExp(`Price|Customer|client_|>${SALES[3].price}<`));
      expect(grid(part)[1]).toEqual([
        'Region',
        ...(features[0] === table ? ['Column2', 'Quantity', 'Column4'] : [null, 'Quantity', null]),
        'Amount',
      ]);
      contentOf(part);
      expect(await schemaErrorsOf(part)).toEqual([]);
    }
  });

  it('takes the notes along that name its values', async () => {
    const rows = [
      ['Region', 'Source', 'Price'],
      ['North', 'Acme', 150],
      ['South', 'Brio', 260],
      [],
      ['Note: Acme is late.'],
    ];
    expect(everyByteOf((await split(xlsx(rows), { drop_columns: 'Source' })).files['North.xlsx'])).not.toContain(
      'Acme',
    );
  });

  it('may be the key, and leaves the title that stands in it', async () => {
    const { files } = await split(xlsx(OFFERS, { merges: ['A1:E1', 'A6:B6'] }), { drop_columns: 'Region' });
    expect(grid(files['South.xlsx']).map(([first]) => first)).toEqual(['Offers', null, null, 'Total']);
  });

  it('is removed from a CSV', async () => {
    const values = OFFERS.slice(0, 5).map((row) => row.map((cell) => cell?.value ?? cell));
    const source = csv([...values, ['Total', '', 18606, 37212, '']]);
    const { files } = await split(source, { drop_columns: ['Region', 'Our cost'] });
    expect(csvRowsOf(files['South.csv'])).toEqual([
      ['Offers'],
      ['Item', 'Price', 'Gross'],
      ['hose', '12404', '12409'],
      ['Total', '12404', ''],
    ]);
  });

  it.each([
    [['Margin'], 'drop_column_missing'],
    [['A', 'B', 'C', 'D', 'E'], 'drop_every_column'],
  ])('cannot be %j', async (drop_columns, code) => {
    await expect(split(xlsx(OFFERS), { drop_columns })).rejects.toMatchObject({ text: { code } });
  });
});

describe('a hidden column', () => {
  it.each([{ hidden_columns: 'keep' }, { rows_per_file: 2 }, { output: 'sheets' }])(
    'stays with %j',
    async (options) => {
      const { files, warnings } = await split(hiding(xlsx(OFFERS)), options);
      expect(grid(Object.values(files)[0])[2].slice(2, 4)).toEqual([6101, '=C3*2 → 12202']);
      expect(warnings).toContain('hidden_columns_kept');
    },
  );

  it('is named in the review, and not if it is empty', async () => {
    const { hidden_columns } = await question(hiding(xlsx(OFFERS)), { review: true });
    expect(hidden_columns).toEqual([{ sheet: 'Data', letter: 'C', name: 'Our cost', dropped: true }]);
    expect((await split(hiding(xlsx(OFFERS), 9))).warnings).toEqual([]);
  });

  it('is asked about where a formula that waits for input reads it', async () => {
    const rows = ['North', 'South', 'North'].map((region, at) => [
      region,
      `item ${'abc'[at]}`,
      61 + at,
      null,
      f(`C${at + 2}*D${at + 2}`, 0),
    ]);
    const book = hiding(xlsx([['Region', 'Item', 'Rate', 'Hours', 'Cost'], ...rows]));
    expect(await question(book, {})).toMatchObject({ option: 'hidden_columns' });
    expect(grid((await split(book, { hidden_columns: 'drop' })).files['South.xlsx'])[1].slice(2)).toEqual([
      null,
      null,
      0,
    ]);
  });
});
