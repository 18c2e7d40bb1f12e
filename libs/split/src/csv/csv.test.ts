import { readFile } from 'node:fs/promises';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  csv,
  csvRowsOf,
  entriesOf,
  questionOf,
  rowsOf,
  sheetNamesOf,
  withUpload,
} from '../../../../test/support/books/index.js';
import { splitJob } from '../index.js';

const HEADER = ['Name', 'Region', 'Amount'];
const [ANN, BOB, CY, DI] = [
  ['Ann', 'North', '1,000.50'],
  ['Bob', 'South', '20.00'],
  ['Cy', 'North', '30.25'],
  ['Di', 'South', '-40.00'],
];
const TABLE = [HEADER, ANN, BOB, CY, DI];

function split(file, options = {}, name = 'sales.csv') {
  return withUpload(file, name, async (context) => {
    const outcome = await splitJob.run({ column: 'Region', ...options }, context);
    const parts = entriesOf(await readFile(outcome.file!.path));
    return { parts, result: outcome.result, warnings: context.warnings.map(({ code }) => code) };
  });
}
const north = async (rows, options = {}) => csvRowsOf((await split(csv(rows), options)).parts['North.csv']);

it('gives parts in UTF-8 with a byte order mark, whatever the source was in', async () => {
  const rows = [
    ['编号', '地区'],
    ['007', '华东'],
    ['008', '华北'],
    ['009', '华东'],
  ];
  const { parts, result } = await split(csv(rows, { encoding: 'gbk' }), { column: '地区' });
  expect(result).toEqual({ rows: 3, files: 2 });
  expect(parts['华东.csv'].toString()).toBe('\ufeff编号,地区\r\n007,华东\r\n009,华东\r\n');
});

it.each([
  [';', 'a.csv', 'North.csv', ';'],
  ['\t', 'a.tsv', 'North.tsv', '\t'],
  ['\t', 'a.xls', 'North.csv', ','],
])('with %j in %s gives %s with %j', async (delimiter, name, part, written) => {
  const { parts } = await split(csv(TABLE, { delimiter }), {}, name);
  expect(csvRowsOf(parts[part], written)).toEqual([HEADER, ANN, CY]);
});

it('deals out exactly the source’s rows, in order', async () => {
  const field = fc.string({ unit: fc.constantFrom('a', '中', '"', ',', '\n', ' ', '=', ';'), maxLength: 6 });
  const rows = fc.array(fc.tuple(fc.constantFrom('North', 'South', 'West'), field, field), {
    minLength: 1,
    maxLength: 20,
  });
  const property = fc.asyncProperty(rows, async (data) => {
    const options = { header_row: 1, first_row: 2, last_row: data.length + 1, encoding: 'utf8', rows_in_cells: 'keep' };
    const { parts } = await split(csv([['Region', 'A', 'B'], ...data]), options);
    for (const key of new Set(data.map(([region]) => region))) {
      expect(csvRowsOf(parts[`${key}.csv`]).slice(1)).toEqual(data.filter(([region]) => region === key));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

it('keeps the order of more rows than are held in memory', async () => {
  const data = Array.from({ length: 30_000 }, (_, at) => [`${at} ${'x'.repeat(200)}`, at % 3 ? 'South' : 'North', '1']);
  expect(await north([HEADER, ...data])).toEqual([HEADER, ...data.filter((_, at) => at % 3 === 0)]);
});

it('splits by size, and into the sheets of one workbook', async () => {
  const bySize = await split(csv(TABLE), { column: undefined, rows_per_file: 3 });
  expect(Object.values(bySize.parts).map((part) => csvRowsOf(part))).toEqual([
    [HEADER, ANN, BOB, CY],
    [HEADER, DI],
  ]);

  const [book] = Object.values((await split(csv([...TABLE, ['007', 'North', '']]), { output: 'sheets' })).parts);
  expect(sheetNamesOf(book)).toEqual(['North', 'South']);
  expect(rowsOf(book, 'North')).toEqual([HEADER, ['Ann', 'North', 1000.5], ['Cy', 'North', 30.25], ['007', 'North']]);
});

describe('totals', () => {
  it('are summed anew, and titles and notes go to every part', async () => {
    const rows = [['Sales, 2024'], [''], ...TABLE, ['Total', '', '$1,010.75'], [''], ['Prices exclude tax.']];
    const { parts, warnings } = await split(csv(rows));
    expect(csvRowsOf(parts['North.csv'])).toEqual([
      ['Sales, 2024'],
      [''],
      HEADER,
      ANN,
      CY,
      ['Total', '', '$1,030.75'],
      [''],
      ['Prices exclude tax.'],
    ]);
    expect(csvRowsOf(parts['South.csv'])[5]).toEqual(['Total', '', '-$20.00']);
    expect(warnings).toEqual(['figures_summed']);
  });

  it('are summed with decimal commas', async () => {
    const { parts } = await split(
      'Name;Region;Amount\nAnn;North;1.000,5\nBob;South;2,25\nCy;North;3\nTotal;;1.005,75\n',
    );
    expect(csvRowsOf(parts['North.csv'], ';').at(-1)).toEqual(['Total', '', '1.003,50']);
  });

  it('are summed above the data too', async () => {
    expect(await north([HEADER, ['合计', '', '1010.75'], ANN, BOB, CY, DI])).toEqual([
      HEADER,
      ['合计', '', '1030.75'],
      ANN,
      CY,
    ]);
  });

  it('are emptied where they are no sum', async () => {
    const { parts, warnings } = await split(csv([...TABLE, ['Total', '', '1010.75'], ['Average', '', '252.69']]));
    expect(csvRowsOf(parts['North.csv']).at(-1)).toEqual(['Average', '', '']);
    expect(warnings).toContain('doubtful_left_out');
  });

  it('of a group follow it, and cover each part’s share', async () => {
    const subtotal = ['', 'North Total', '1030.75'];
    expect(await north([HEADER, ANN, CY, subtotal, BOB, DI, ['', 'South Total', '-20']])).toEqual([
      HEADER,
      ANN,
      CY,
      subtotal,
    ]);
    expect(await north([HEADER, ANN, BOB, ['Subtotal', '', '1020.50'], CY, DI])).toEqual([
      HEADER,
      ANN,
      ['Subtotal', '', '1000.50'],
      CY,
    ]);
  });

  it('go with a footer that is dropped', async () => {
    expect(await north([...TABLE, ['Total', '', '1010.75']], { footer: 'drop' })).toEqual([HEADER, ANN, CY]);
  });
});

describe('a summary by group', () => {
  const SUMMARY = [
    ['Area', 'Sum'],
    ['North', '1030.75'],
    ['South', '-20'],
  ];

  it.each([
    ['below', [...TABLE, [''], ...SUMMARY], 'A7:B9'],
    ['above', [...SUMMARY, [''], ...TABLE], 'A1:B3'],
    ['beside', TABLE.map((row, at) => [...row, '', ...(SUMMARY[at] ?? [])]), 'E1:F3'],
  ])('%s the table never travels unasked', async (_, rows, range) => {
    expect(await questionOf(split(csv(rows)))).toMatchObject({ option: 'surroundings', areas: [{ range }] });
    expect((await north(rows, { surroundings: 'drop' })).flat().filter(Boolean)).toEqual([HEADER, ANN, CY].flat());
    expect((await north(rows, { surroundings: 'keep' })).flat()).toEqual(expect.arrayContaining(SUMMARY.flat()));
  });

  it('is not a remark past an empty column, which stays with its row', async () => {
    const [header, cy] = [
      [...HEADER, '', 'Remark'],
      [...CY, '', 'late'],
    ];
    expect(await north([header, ANN, [...BOB, '', 'paid'], cy, DI])).toEqual([header, ANN, cy]);
  });

  it('is what rows past last_row are taken for', async () => {
    expect(await questionOf(split(csv(TABLE), { last_row: 3 }))).toMatchObject({ areas: [{ range: 'A4:C5' }] });
  });
});
