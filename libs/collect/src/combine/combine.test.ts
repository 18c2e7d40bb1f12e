import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { render } from '#contract';
import {
  combine,
  csv,
  edited,
  encrypted,
  f,
  loaded,
  questionOf,
  rowsOf,
  savedAs,
  workbook,
  xlsx,
  zipOf,
} from '../testing/round.js';

const HEADER = ['Order', 'Customer', 'Amount'];
const LEEDS = xlsx([['March'], HEADER, ['007', 'Alba', 10], ['008', 'Brio', f('2*10', 20)], ['Total', null, 30]]);
const YORK = [HEADER, ['009', 'Corvo', 5.5]];

it('matches columns by their titles, and takes no title or total for a row', async () => {
  const { book, outcome, warnings } = await combine({
    'leeds.xlsx': LEEDS,
    'york.csv': csv([
      ['amount', 'Order ', 'Customer', 'Note'],
      ['5.5', '123', 'Corvo', '=1+1'],
    ]),
    'hull.xls': savedAs(
      xlsx([
        ['Customer', 'Order', 'Amount'],
        ['Dino', '010', 1],
      ]),
      'xls',
    ),
  });

  expect(rowsOf(book)).toEqual([
    [...HEADER, 'Note', 'Source file'],
    ['007', 'Alba', 10, null, 'leeds.xlsx'],
    ['008', 'Brio', 20, null, 'leeds.xlsx'],
    ['123', 'Corvo', 5.5, '=1+1', 'york.csv'],
    ['010', 'Dino', 1, null, 'hull.xls'],
  ]);
  expect([outcome.result.rows, outcome.lists.files.map(({ rows }) => rows)]).toEqual([4, [2, 1, 1]]);
  expect(warnings).toEqual(['combine_formulas', 'combine_new_columns', 'combine_rows_left_out']);
});

it('keeps the first file’s looks, dates as dates, and a currency that differs', async () => {
  const day = new Date('2027-03-31');
  const first = await edited(
    xlsx([
      ['Day', 'Amount'],
      [day, 1],
    ]),
    (sheet) => {
      sheet.getRow(1).font = { bold: true, color: { argb: 'FFAA0000' } };
      sheet.getColumn(1).width = 31;
      sheet.getCell('A2').numFmt = 'dd.mm.yyyy';
      Object.assign(sheet.getCell('B2'), { numFmt: '#,##0.00', border: { bottom: { style: 'thin' } } });
    },
  );
  const from1904 = await edited(undefined, (sheet, book) => {
    book.properties.date1904 = true;
    sheet.addRows([
      ['Day', 'Amount'],
      [day, 2],
    ]);
    sheet.getCell('B2').numFmt = '0.00"€"';
  });
  const text = csv(
    [
      ['Day', 'Amount'],
      ['31/03/2027', '1.234,5'],
      ['01/04/2027', '3'],
    ],
    { delimiter: ';' },
  );
  const [sheet] = (await loaded((await combine({ 'a.xlsx': first, 'b.xlsx': from1904, 'c.csv': text })).book))
    .worksheets;
  const down = (column, aspect) => [2, 3, 4, 5].map((row) => sheet.getCell(row, column)[aspect]);

  expect(down(1, 'value')).toEqual([day, day, day, new Date('2027-04-01')]);
  expect(down(2, 'value')).toEqual([1, 2, 1234.5, 3]);
  expect([...new Set(down(1, 'numFmt')), ...down(2, 'numFmt')]).toEqual([
    'dd.mm.yyyy',
    '#,##0.00',
    '0.00"€"',
    '#,##0.00',
    '#,##0.00',
  ]);
  expect([
    sheet.getColumn(1).width,
    sheet.getCell('C1').font.color.argb,
    sheet.getCell('B5').border.bottom.style,
  ]).toEqual([31, 'FFAA0000', 'thin']);
});

it('leaves as text what has two readings, and says so', async () => {
  const { book, warnings } = await combine({
    'a.csv': csv([
      ['Item', 'Day'],
      ['pens', '01/02/2027'],
      ['ink', '03/04/2027'],
    ]),
  });
  expect([rowsOf(book)[1], warnings]).toEqual([['pens', '01/02/2027', 'a.csv'], ['combine_left_as_text']]);
});

it('says so where years have two digits, and takes the negative amounts of accounts for numbers', async () => {
  const { book, warnings } = await combine({
    'a.csv': csv([
      ['Item', 'Day', 'Amount'],
      ['pens', '09/16/26', '1,200.00'],
      ['ink', '09/17/26', '(35.50)'],
    ]),
  });
  expect([rowsOf(book)[2], warnings]).toEqual([['ink', '09/17/26', -35.5, 'a.csv'], ['combine_left_as_text']]);
});

it('reads the dates and amounts of a web page as those of a CSV, except what it marks as text', async () => {
  const page = `<html><body><table>
    <tr><th>Item</th><th>Day</th><th>Amount</th><th>Share</th><th>Shelf</th><th>Freight</th></tr>
    <tr><td>pens</td><td>2027-03-31</td><td>12.50</td><td>5%</td><td x:str>12</td><td rowspan="2">$9.00</td></tr>
    <tr><td>ink</td><td>2027-04-01</td><td>(3.25)</td><td>7.5%</td><td x:str>14</td></tr>
  </table></body></html>`;
  const { book } = await combine({ 'a.xls': Buffer.from(page) });
  const [sheet] = (await loaded(book)).worksheets;
  expect([2, 3].map((row) => sheet.getRow(row).values.slice(2, 7))).toEqual([
    [new Date('2027-03-31'), 12.5, 0.05, '12', 9],
    [new Date('2027-04-01'), -3.25, 0.075, '14', 9],
  ]);
  expect(sheet.model.merges).toEqual(['F2:F3']);
});

it('gives a cell that is merged down to each of its rows', async () => {
  const merged = xlsx([HEADER, ['001', 'Alba', 1], ['002', null, 2], ['003', 'Brio', 4]], { merges: ['B2:B3'] });
  expect(rowsOf((await combine({ 'a.xlsx': merged })).book).map((row) => row[1])).toEqual([
    'Customer',
    'Alba',
    'Alba',
    'Brio',
  ]);
});

it('keeps an amount that is merged down as one amount', async () => {
  const merged = xlsx([HEADER, ['001', 'Alba', 90], ['002', 'Brio', null], ['003', 'Dino', 90]], { merges: ['C2:C3'] });
  const { book } = await combine({ 'a.xlsx': xlsx(YORK), 'b.xlsx': merged });
  expect(rowsOf(book).map((row) => row[2] ?? null)).toEqual(['Amount', 5.5, 90, null, 90]);
  expect((await loaded(book)).worksheets[0].model.merges).toEqual(['C3:C4']);
});

it('shows a duration as one under a column of times', async () => {
  const hours = (name, value, format) =>
    xlsx([
      ['Name', 'Hours'],
      [name, { value, format }],
    ]);
  const { book } = await combine({ 'a.xlsx': hours('Alba', 0.25, 'h:mm'), 'b.xlsx': hours('Brio', 1.25, '[h]:mm') });
  expect((await loaded(book)).worksheets[0].getCell('B3').numFmt).toBe('[h]:mm');
});

it('takes no file for a copy that differs only far down', async () => {
  const roster = (last) => [
    ['Name', 'State'],
    ...Array.from({ length: 2000 }, (_, at) => [`person ${at}`, at === 1990 ? last : 'here']),
  ];
  const files = { 'a.xlsx': xlsx(roster('here')), 'b.xlsx': xlsx(roster('left')), 'c.csv': csv(roster('left')) };
  const { outcome } = await combine(files, { duplicates: 'skip' });
  expect(outcome.lists.files.map(({ same_as }) => same_as)).toEqual([null, null, 'b.xlsx']);
});

it('reads a zip whose names are in GBK, in their natural order and without its litter', async () => {
  const stand = { 'QQQQ10.xlsx': '北京10.xlsx', 'QQQQ2.csv': '北京2.csv' };
  let zip = zipOf({
    'd/QQQQ10.xlsx': LEEDS,
    'd/QQQQ2.csv': csv(YORK),
    '__MACOSX/d/._x': 'x',
    'd/~$open.xlsx': 'x',
  }).toString('latin1');
  for (const [ascii, name] of Object.entries(stand))
    zip = zip.replaceAll(ascii, iconv.encode(name, 'gbk').toString('latin1'));
  const { outcome } = await combine({ 'all.zip': Buffer.from(zip, 'latin1') });
  expect(outcome.lists.files.map(({ file }) => file)).toEqual(['北京2.csv', '北京10.xlsx']);
});

describe('columns that may be one', () => {
  const files = {
    'a.xlsx': xlsx(YORK),
    'b.xlsx': xlsx([
      ['Order', 'Client', 'Amount (net)'],
      ['1', 'Brio', 2],
    ]),
  };
  const headerWith = async (options) => rowsOf((await combine(files, options)).book)[0].slice(1, -1);

  it('are a question', async () => {
    const { option, similar_columns } = await questionOf(combine(files));
    expect([option, ...similar_columns.map(({ title, candidates }) => [title, candidates[0]])]).toEqual([
      'similar_columns',
      ['Client', 'Customer'],
      ['Amount (net)', 'Amount'],
    ]);
  });

  it('follow the answer, for all or for each', async () => {
    expect(await headerWith({ similar_columns: 'merge' })).toEqual(['Customer', 'Amount']);
    expect(await headerWith({ similar_columns: 'keep' })).toEqual(['Customer', 'Amount', 'Client', 'Amount (net)']);
    expect(await headerWith({ same_columns: { Client: 'Customer', 'Amount (net)': null } })).toEqual([
      'Customer',
      'Amount',
      'Amount (net)',
    ]);
    await expect(headerWith({ same_columns: { Client: 'Buyer' } })).rejects.toThrow('“Buyer”');
  });
});

it('asks about the same rows twice, even in another format', async () => {
  const files = [
    ['a.xlsx', xlsx(YORK)],
    ['a.xlsx', savedAs(xlsx(YORK), 'ods')],
  ];
  expect(render((await questionOf(combine(files))).prompt, 'en')).toContain('a (2).xlsx holds the same rows as a.xlsx');
  expect((await combine(files, { duplicates: 'keep' })).outcome.result.rows).toBe(2);
  expect((await combine(files, { duplicates: 'skip' })).outcome.lists.files[1]).toMatchObject({
    rows: 0,
    same_as: 'a.xlsx',
  });
});

it('asks about one file at a time, by its name, and keeps the earlier answers', async () => {
  const twoSheets = (one, other, order) =>
    workbook([one, other].map((name, at) => ({ name, rows: [HEADER, [`${order}${at}`, name, 1]] })));
  const files = {
    'a.xlsx': twoSheets('Jan', 'Feb', 'a'),
    'b.xlsx': twoSheets('Jan', 'Feb', 'b'),
    'c.xlsx': twoSheets('May', 'June', 'c'),
  };
  const first = await questionOf(combine(files));
  const second = await questionOf(combine(files, { [first.option]: first.choices[1].value }));
  const { book } = await combine(files, { [second.option]: second.choices[0].value });

  expect([first, second].map(({ prompt }) => render(prompt, 'en').slice(0, 7))).toEqual(['a.xlsx:', 'c.xlsx:']);
  expect(rowsOf(book).map(([order]) => order)).toEqual(['Order', 'a1', 'b1', 'c0']);
  await expect(combine(files, { per_file: 'z.xlsx: sheet=Jan' })).rejects.toThrow('no option of one of the files');
});

it('names a file that it cannot read or open', async () => {
  await expect(combine({ 'a.xlsx': LEEDS, 'b.xlsx': LEEDS.subarray(0, 400) })).rejects.toThrow(/^b\.xlsx: /);
  await expect(combine({ 'all.zip': zipOf({ 'a.xlsx': LEEDS, 'scan.pdf': '%PDF-1.7' }) })).rejects.toThrow(
    /^scan\.pdf: /,
  );
  const files = { 'a.xlsx': LEEDS, 'b.xlsx': encrypted(xlsx(YORK), 'secret') };
  expect(await questionOf(combine(files))).toMatchObject({
    option: 'password',
    prompt: { params: { file: 'b.xlsx' } },
  });
  expect((await combine(files, { password: 'secret' })).warnings).toContain('combine_unprotected');
});

it('refuses more rows than a sheet holds', async () => {
  const half = (word) => `Name,Kind\n${`${word},x\n`.repeat(524_288)}`;
  await expect(combine({ 'a.csv': half('a'), 'b.csv': half('b') })).rejects.toThrow(
    'With b.csv the files have more than 1,048,575 rows',
  );
});
