import { describe, expect, it } from 'vitest';
import {
  entriesOf,
  f,
  grid,
  HEADER,
  NORTH,
  question,
  SALES,
  SOUTH,
  split,
  STRINGS_PATH,
  xlsx,
} from '../testing/split.js';

const SUMMARY = [
  ['Region', 'Sum'],
  ['North', 210],
  ['South', 420],
];
const beside = (side) => [HEADER, ...SALES].map((row, at) => [...row, null, ...(side[at] ?? [])]);

describe('the table’s end', () => {
  const rowsByFile = async (rows, options?, sheet?) =>
    Object.fromEntries((await split(xlsx(rows, sheet), options)).outcome.parts.map(({ key, rows }) => [key, rows]));

  it('lies past blank rows and repeated headers', async () => {
    expect(await rowsByFile([HEADER, ...NORTH, [], [], HEADER, ...SOUTH, [], ['West', 'Gus', 1]])).toEqual({
      North: 3,
      South: 3,
      West: 1,
    });
  });

  it.each([
    [[['备注：含税']]],
    [[[], ['制表人：张三', '审核：李四', '日期：']]],
    [[[], ['Thanks'], [], ['Prepared by', 'Kim']]],
  ])('lies before notes and signatures (%#)', async (footer) => {
    const { files } = await split(xlsx([HEADER, ...SALES, ...footer]));
    expect(grid(files['North.xlsx'])).toEqual([HEADER, ...NORTH, ...footer]);
  });

  it('takes in rows that only resemble a total or a note', async () => {
    const rows = [
      HEADER,
      ['Total', 'Diesel', 5],
      ...SALES,
      ['Acme Total', 'Gus', 7],
      ['North', 'Total', 9],
      [null, 'Hal'],
    ];
    expect(await rowsByFile(rows)).toEqual({ Total: 1, North: 4, South: 3, 'Acme Total': 1, '': 1 });
  });

  it('is where `last_row` says, and then only a labelled total or the header is no data row', async () => {
    const rows = [HEADER, ...NORTH, ['North Total', null, 210], HEADER, ...SOUTH, [null, null, f('SUM(C7:C9)', 420)]];
    expect(await rowsByFile(rows, { last_row: 10 })).toEqual({ North: 3, South: 3, '': 1 });
  });

  it('is not cut short by formulas that are filled down', async () => {
    const rows = SALES.map(([, name], at) => [name, at === 0 ? 1 : f(`SUM(B$2:B${at + 1})`, 2 ** (at - 1))]);
    expect(Object.keys(await rowsByFile([['Region', 'N'], ...rows]))).toHaveLength(6);
  });
});

describe('merged cells', () => {
  it('count for each row, and keep their value in each part', async () => {
    const rows = [HEADER, ['North', 'Ann', 1], [null, 'Bob', 2], ['South', null, 3], [null, 'Cy', 4]];
    const { files } = await split(xlsx(rows, { merges: ['A2:A3', 'A4:A5', 'B3:B4'] }));
    expect(grid(files['North.xlsx'])).toEqual(rows.slice(0, 3));
    expect(grid(files['South.xlsx']).slice(1)).toEqual([
      ['South', 'Bob', 3],
      [null, 'Cy', 4],
    ]);
  });

  it('keep the rows that hold nothing but a merged key', async () => {
    const rows = [HEADER, ['North', 'Ann', 1], [], ['South', 'Bob', 2], ['North', 'Cy', 3]];
    const { files, outcome } = await split(xlsx(rows, { merges: ['A2:A3'] }));
    expect([outcome.result.rows, grid(files['North.xlsx'])]).toEqual([4, rows.toSpliced(3, 1)]);
  });

  it('do not change what a formula beside them shows', async () => {
    const rows = [HEADER, ['North', 'Ann', f('LEN(B2)', 3)], ['South', null, f('LEN(B3)', 0)]];
    expect(grid((await split(xlsx(rows, { merges: ['B2:B3'] }))).files['South.xlsx'])[1]).toEqual(['South', 'Ann', 0]);
  });

  it('give their value to a key column that they reach from the left', async () => {
    const { files } = await split(xlsx([HEADER, NORTH[0], ['Abroad', null, 5], NORTH[1]], { merges: ['A3:B3'] }), {
      column: 'Customer',
    });
    expect(Object.keys(files)[1]).toBe('Abroad.xlsx');
  });
});

describe('surroundings', () => {
  it.each([
    ['below', [HEADER, ...SALES, ['Total', null, 630], [], ...SUMMARY], 'A10:B12'],
    ['above', [['Report'], ...SUMMARY, [], HEADER, ...SALES], 'A2:B4'],
    ['beside', beside(SUMMARY), 'E1:F3'],
    [
      'in a stray row',
      [[...HEADER, 'Tax', 'Fee'], ...SALES.map((row) => [...row, 1, 2]), [], ['West', 'Gus']],
      'A9:B9',
    ],
    ['in a note', [HEADER, ...SALES, [], ['Note: South grew by 12%.']], 'A9'],
    [
      'in a second table',
      [HEADER, ...SALES, [], ['Staff', 'Team', 'Pay'], ['Ida', 'South', 5], ['Jo', 'Desk', 6]],
      'A9:C11',
    ],
  ])('%s never travel unasked', async (_, rows, range) => {
    expect(await question(xlsx(rows))).toMatchObject({ option: 'surroundings', areas: [{ sheet: 'Data', range }] });
    const { files, warnings } = await split(xlsx(rows), { surroundings: 'drop' });
    expect(entriesOf(files['North.xlsx'])[STRINGS_PATH].toString()).not.toMatch(/South|West/);
    expect(grid(files['North.xlsx']).map((row) => row.slice(0, 3))).toEqual(expect.arrayContaining([HEADER, ...NORTH]));
    expect(warnings).toContain('surroundings_dropped');
  });

  it('stay in place beside the table when they are kept', async () => {
    const side = [...SUMMARY, ['East', 0], ['Both', f('SUM(F2:F4)', 630)]];
    const { files } = await split(xlsx(beside(side)), { surroundings: 'keep' });
    expect(grid(files['South.xlsx'])).toEqual([
      ...[HEADER, ...SOUTH].map((row, at) => [...row, null, ...side[at]]),
      [null, null, null, null, 'Both', '=SUM(F2:F4) → 630'],
    ]);
  });

  it('are worked out over the part’s rows when they are kept', async () => {
    const summary = ['North', 'South'].map((key, at) => [
      key,
      f(`SUMIF($A$2:$A$7,A${at + 10},$C$2:$C$7)`, 210 * (at + 1)),
    ]);
    const { files } = await split(xlsx([HEADER, ...SALES, [], SUMMARY[0], ...summary]), { surroundings: 'keep' });
    expect(grid(files['North.xlsx']).slice(6)).toEqual([
      ['North', '=SUMIF($A$2:$A$4,A7,$C$2:$C$4) → 210'],
      ['South', '=SUMIF($A$2:$A$4,A8,$C$2:$C$4) → 0'],
    ]);
  });

  it('do not include a remark on a row, or columns that an empty one sets off', async () => {
    const remark = await split(xlsx(beside([[], [], ['call back']])));
    expect([grid(remark.files['North.xlsx']), grid(remark.files['South.xlsx'])[1][4]]).toEqual([
      [HEADER, ...NORTH],
      'call back',
    ]);
    const wide = await split(xlsx(beside([['Q1', 'Q2'], ...SALES.map((_, at) => [at, at])])));
    expect(grid(wide.files['South.xlsx'])[3]).toEqual(['South', 'Flo', 320, null, 5, 5]);
  });

  it('may be too large to keep', async () => {
    const stock = Array.from({ length: 36_000 }, (_, n) => [n, n % 7, 'shelf']);
    const book = xlsx([HEADER, ...SALES, [], ['Article', 'Stock', 'Place'], ...stock]);
    await expect(split(book, { surroundings: 'keep' })).rejects.toMatchObject({ code: 'limit_exceeded' });
    expect(grid((await split(book, { surroundings: 'drop' })).files['North.xlsx'])).toEqual([HEADER, ...NORTH]);
  });

  it('that may be records reach nobody, even if they are to be kept', async () => {
    const { files } = await split(xlsx([HEADER, ...SALES]), { last_row: 3, surroundings: 'keep' });
    expect(grid(files['North.xlsx'])).toEqual([HEADER, NORTH[0]]);
  });
});
