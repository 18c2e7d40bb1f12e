import { describe, expect, it } from 'vitest';
import { previewSchema } from '#contract';
import { shownText } from '#workbook';
import { csv, patched, questionOf, workbook, xlsx } from '../../../test/support/books/index.js';
import { withInput } from '../../workbook/src/testing/read.js';
import { dataRows, findColumns, findTable, mapTable, previewOf, summarizeColumns } from './index.js';

const readTable = (content, options = {}, isKnownTitle?) =>
  withInput(content, (input) => findTable(input, options, isKnownTitle));

const HEADER = ['Name', 'Region', 'Amount'];
const DATA = [
  ['Ann', 'North', 10],
  ['Bob', 'South', 20],
  ['Cy', 'North', 30],
  ['Di', 'West', 40],
  ['Ed', 'North', 50],
];
const WORDS = DATA.map(([name, region]) => [name, region, `${name}@example.com`]);
const titlesOf = ({ columns }) => columns.map(({ title }) => title);

describe.each([
  ['a workbook', xlsx],
  ['a CSV', csv],
])('the header of %s', (_, build) => {
  it.each([
    ['on the first row', [HEADER, ...DATA], 1],
    ['under a title and an empty row', [['Sales 2024'], [], HEADER, ...DATA], 3],
    ['right under a title and a line of details', [['Sales'], ['Unit: Acme', null, 'Date: May'], HEADER, ...DATA], 3],
    ['under names and values', [['Account', 12345], ['Year', 2024], [], HEADER, ...DATA], 4],
    ['under a summary', [['Region', 'Sum'], ['North', 90], ['South', 20], [], HEADER, ...DATA], 5],
    ['above only words', [['Contacts'], HEADER, ...WORDS], 2],
    ['above only words, under details', [['Unit: Acme', null, 'Date: May'], HEADER, ...WORDS], 2],
    ['above a first row with a word among its figures', [HEADER, ['Al', 'East', 'unknown'], ...DATA], 1],
    ['above a second table', [HEADER, ...DATA, [], ['Region', 'Sum'], ['North', 90]], 1],
    ['above its own repetition', [HEADER, DATA[0], [], HEADER, ...DATA], 1],
    ['with nothing below it', [['Sales'], HEADER], 2],
  ])('is found %s', async (_, rows, headerRow) => {
    const table = await readTable(build(rows));
    expect(table).toMatchObject({ headerTop: headerRow, headerRow, firstRow: headerRow + 1 });
    expect(titlesOf(table)).toEqual(HEADER);
  });

  it('is found at C5', async () => {
    const table = await readTable(
      build([['Sales'], [], [], [], ...[HEADER, ...DATA].map((row) => [null, null, ...row])]),
    );
    expect(table).toMatchObject({ headerRow: 5, left: 3, right: 5 });
  });

  it.each([[[null, null, 'kg']], [[null, '(code)', '[kg]']]])('takes in the units %j', async (units) => {
    expect(await readTable(build([HEADER, units, ...DATA]))).toMatchObject({ headerRow: 1, firstRow: 3 });
  });

  it('may be years', async () => {
    expect(
      await readTable(
        build([
          ['Region', 2023, 2024],
          ['North', 1, 2],
          ['South', 3, 4],
        ]),
      ),
    ).toMatchObject({ headerRow: 1 });
  });

  it('does not swallow a first row that fills an untitled column', async () => {
    const rows = [['Name', 'Note', 'Region'], ['Al', null, 'East', 'extra'], ...WORDS.map((row) => [...row, 'extra'])];
    expect(await readTable(build(rows))).toMatchObject({ headerRow: 1, firstRow: 2 });
  });

  it('may have two rows', async () => {
    const rows = [
      ['名单'],
      ['姓名', '证件号码', '联系方式'],
      [null, null, '手机号码', '联系地址'],
      ['张三', 'X1', '13800138000', '上海'],
    ];
    const table = await readTable(build(rows, { merges: ['A1:D1', 'A2:A3', 'B2:B3', 'C2:D2'] } as never));
    expect(table).toMatchObject({ headerTop: 2, headerRow: 3, firstRow: 4 });
    expect(titlesOf(table)).toEqual(['姓名', '证件号码', '手机号码', '联系地址']);
    expect(table.columns.map(({ parent }) => parent)).toEqual([undefined, undefined, '联系方式', '联系方式']);
  });

  it('is the row with the titles that the caller expects', async () => {
    const rows = [['Please', 'fill in', 'below'], HEADER, ...WORDS];
    expect(await readTable(build(rows), {}, (title) => HEADER.includes(title))).toMatchObject({ headerRow: 2 });
  });

  it('is where the options say, if that can be', async () => {
    const file = build([['a', 'b', 'c'], [], HEADER, ...DATA]);
    const options = { header_row: 3, first_row: 5, last_row: 6 };
    expect(await readTable(file, options)).toMatchObject({ headerRow: 3, firstRow: 5, lastRow: 6 });
    await expect(readTable(file, { header_row: 2 })).rejects.toThrow('Row 2');
    await expect(readTable(file, { header_row: 3, first_row: 3 })).rejects.toMatchObject({ code: 'invalid_option' });
  });
});

describe('a column', () => {
  const rows = [
    ['Id', 'Plan', null, 'Actual', null, 'B'],
    [null, 'Units', 'Cost', 'Units', 'Price'],
    [1, 2, 3, 4, 5, 6],
  ];
  const book = xlsx(rows, { merges: ['A1:A2', 'B1:C1', 'D1:E1', 'F1:F2'] });

  it.each([
    [' COST ', ['C']],
    ['Units', ['B', 'D']],
    ['Actual Units', ['D']],
    ['b', ['F']],
    ['$B', ['B']],
    ['E', ['E']],
    ['Age', []],
  ])('named %j is %j', async (name, letters) => {
    expect(findColumns(await readTable(book), name).map(({ letter }) => letter)).toEqual(letters);
  });

  it('has a value that names it alone', async () => {
    expect((await readTable(book)).columns.map(({ value }) => value)).toEqual(['Id', '$B', 'Cost', '$D', 'Price', 'B']);
  });
});

describe('the sheet', () => {
  const sheet = (name, more = {}) => ({ name, rows: [HEADER, ...DATA], ...more });

  it('is the only visible one with a table', async () => {
    const book = workbook([
      { name: 'Cover', rows: [['Sales'], ['2024']] },
      sheet('Old', { hidden: true }),
      sheet('Q1'),
      { name: 'Empty', rows: [] },
    ]);
    expect((await readTable(book)).sheet.name).toBe('Q1');
  });

  it('is asked for when several could be meant, or the named one is not there', async () => {
    const book = workbook([sheet('Q1'), sheet('Q2')]);
    const question = {
      option: 'sheet',
      choices: [{ value: 'Q1' }, { value: 'Q2' }],
      preview: { sheets: ['Q1', 'Q2'] },
    };
    expect(await questionOf(readTable(book))).toMatchObject(question);
    expect(await questionOf(readTable(book, { sheet: 'Q3' }))).toMatchObject(question);
    expect((await readTable(book, { sheet: 'q2' })).sheet.name).toBe('Q2');
  });

  it('is never a hidden one unasked', async () => {
    const book = workbook([{ name: 'Empty', rows: [] }, sheet('Old', { hidden: true })]);
    expect(await questionOf(readTable(book))).toMatchObject({ choices: [{ value: 'Old' }] });
  });

  it('is the one with the expected titles', async () => {
    const book = workbook([
      {
        name: 'Help',
        rows: [
          ['Field', 'Meaning'],
          ['a', 'b'],
        ],
      },
      sheet('Q1'),
    ]);
    expect((await readTable(book, {}, (title) => title === 'Region')).sheet.name).toBe('Q1');
  });

  it('must have something on it', async () => {
    await expect(readTable(xlsx([]))).rejects.toMatchObject({ code: 'no_data_rows' });
  });
});

it('a cell merged down counts for each of its rows', async () => {
  const book = xlsx([HEADER, ['Ann', 'North', 1], ['Bob', null, 2], ['Cy', null, 3]], { merges: ['B2:B3'] });
  const regions = await withInput(book, async (input) => {
    const found: string[] = [];
    for await (const { rows } of dataRows(await mapTable(await findTable(input, {}))))
      found.push(...rows.map(({ cells }) => shownText(cells[1])));
    return found;
  });
  expect(regions).toEqual(['North', 'North', '']);
});

it.each([
  [['Total:', null, 150], true],
  [['合 计', '—', '150.00'], true],
  [[null, null, { formula: 'SUM(C2:C6)', value: 1 }], true],
  [['Total', 'France', 15], false],
  [['Acme Total', null, 15], false],
  [['Ann', 3, { formula: 'SUM(B$2:B7)', value: 1 }], false],
  [['Ann', 3, { formula: 'B7/SUM(B2:B6)', value: 1 }], false],
])('%j as a total row is %s', async (values, expected) => {
  const book = xlsx([HEADER, ...DATA, values]);
  const { roleOf } = await withInput(book, async (input) => mapTable(await findTable(input, {})));
  expect(roleOf(7) === 'total').toBe(expected);
});

it('a question shows the sheet as it looks, and counts only its data', async () => {
  const plain = xlsx([['Sales'], HEADER, ...DATA, ['Total', null, 150], ['Signed: Ann']], { merges: ['A1:C1'] });
  const book = patched(plain, {
    'xl/styles.xml': (xml) => xml.replace('<font>', '<font><b/><color rgb="FFCC0000"/>'),
    'xl/worksheets/sheet1.xml': (xml) => xml.replace('<sheetData>', '<cols><col min="2" max="2" width="30"/></cols>$&'),
  });
  await withInput(book, async (input) => {
    const table = await mapTable(await findTable(input, {}));
    const preview = previewSchema.parse(await previewOf(input, table));
    expect(preview.rows.map(({ role }) => role)).toEqual([
      'title',
      'header',
      ...DATA.map(() => 'data'),
      'footer',
      'footer',
    ]);
    expect(preview.rows[2].cells[2]).toEqual({ text: '10', bold: true, align: 'right', color: '#cc0000' });
    expect(preview).toMatchObject({ columns: [{ letter: 'A' }, { width: 30 }, {}], merges: [{ left: 1, right: 3 }] });
    expect((await summarizeColumns(table))[1]).toMatchObject({
      value: 'Region',
      distinct: 3,
      keys: [{ key: 'North', rows: 3 }, { rows: 1 }, { rows: 1 }],
      sampled: false,
    });
  });
});

it('reads a long workbook by how its rows are stored, and as it reads their cells', async () => {
  const header = ['Order', 'Region', 'City', 'Customer', 'Amount'];
  const page = (from) =>
    Array.from({ length: 1200 }, (_, at) => [`SO-${from + at}`, 'North', '上海', `Ann ${at}`, at + 0.25]);
  const between = [['Total', '-', '—', ' ', 719_700], header, ['Region: South']];
  const book = xlsx([header, ...page(0), ...between, ...page(2000), ['Total', '-', '—', ' ', 1_439_400]]);
  await withInput(book, async (input) => {
    const table = await findTable(input, {});
    const [quick, byCells] = [await mapTable(table), await mapTable(table, { onRow: () => undefined })];
    expect([[...quick.runs()], quick.facts]).toEqual([[...byCells.runs()], byCells.facts]);
    expect([quick.rows, quick.facts.get(5).sum.point]).toEqual([2400, 1_439_400]);
  });
});
