import * as sheetjs from '@e965/xlsx';
import { describe, expect, it } from 'vitest';
import { entriesOf, patched, savedAs, SHEET_PATH, workbook, xlsx } from '../../../../test/support/books/index.js';
import { resaved } from '../../../../test/support/office.js';
import { lacks } from '../../../../test/support/programs.js';
import { rowsOfUpload, readShown, withInput } from '../testing/read.js';

const numbersIn = (xml, pattern) => Array.from(xml.matchAll(pattern), ([, found]) => Number(found));

const hiddenIn = (file) =>
  withInput(file, async ({ workbook: book, sheets }) => {
    const { hides } = await sheets[0].layout();
    const xml = String(await book!.package.read(book!.sheets[0].path));
    return {
      sheets: book!.sheets.filter(({ visible }) => !visible).map(({ name }) => name),
      columns: [1, 2, 3, 4, 5, 6].filter(hides),
      rows: numbersIn(xml, /<row r="(\d+)"[^>]* hidden=/g),
    };
  });

const ROWS = [['Costs'], ['Team', 'Name', 'Cost', 'Rate', 'Pay'], ['red', 'Ann', 9, 2, 18], ['blue', 'Bo', 4, 2, 8]];
const BOOK = patched(
  workbook([
    { name: 'R&D', rows: ROWS },
    { name: 'Rates', rows: [['Bo']], hidden: true },
    { name: 'Notes', rows: [['x']] },
  ]),
  {
    [SHEET_PATH]: (xml) =>
      xml
        .replace('<sheetData', '<cols><col min="3" max="4" width="9" hidden="1"/></cols>$&')
        .replace('<row r="4"', '$& hidden="1"'),
  },
);
const HIDDEN = { sheets: ['Rates'], columns: [3, 4], rows: [4] };

describe.skipIf(lacks('libreoffice'))('saved by LibreOffice', () => {
  it.each(['xls', 'ods', 'fods'])('an %s hides what it hid', async (format) => {
    const [file] = await resaved([BOOK], format);
    expect(await hiddenIn(file)).toEqual(HIDDEN);
  });
});

it('an xlsb hides what it hid', async () => {
  const file = sheetjs.write(sheetjs.read(BOOK, { cellStyles: true }), { type: 'buffer', bookType: 'xlsb' });
  expect(await hiddenIn(file)).toEqual(HIDDEN);
});

it('Excel 2003’s XML hides what it hid', async () => {
  const file = String(savedAs(BOOK, 'xlml'))
    .replace(
      '<Table>',
      '$&<Column ss:Hidden="0"/><Column ss:Index="3" ss:Hidden="1" ss:Span="1"/><Column ss:Width="0"/>',
    )
    .replace('<Row ss:Index="4"', '$& ss:Hidden="1"');
  expect(await hiddenIn(file)).toEqual({ ...HIDDEN, columns: [3, 4, 5] });
});

it('an ods may hide a million empty rows at no cost', async () => {
  const rest = '<table:table-row table:visibility="filter" table:number-rows-repeated="999999999"/>';
  const file = patched(savedAs(xlsx([['a']]), 'ods'), {
    'content.xml': (xml) => xml.replace('</table:table>', `${rest}$&`),
  });
  expect(String(entriesOf(file)['content.xml'])).toContain(rest);
  expect(await hiddenIn(file)).toEqual({ sheets: [], columns: [], rows: [] });
});

describe('a web page', () => {
  const tableOf = (attributes = '', before = '') =>
    `<table>${before}<tr><td colspan=3>Title<tr><th>a<th ${attributes}>b<th>c<tr><td>1<td ${attributes}>2<td>3</table>`;

  it.each([
    ['a style on its cells', tableOf('style="color:red; DISPLAY: none"'), [2], []],
    ['an attribute', tableOf('hidden'), [2], []],
    ['a class', `<style><!-- .a{color:red} td.x, .y {display:none} --></style>${tableOf('class="a x"')}`, [2], []],
    ['its columns', tableOf('', `<col><col span=2 width=0 style='display:none'>`), [2, 3], []],
    ['a group of columns', tableOf('', '<colgroup hidden><col></colgroup><colgroup><col></colgroup>'), [1], []],
    ['a row', tableOf('', '<tr style="display:none"><td>x<td>y'), [], [1]],
    ['a table', `<div hidden><table><tr><td>x</table></div>${tableOf()}`, [], [1]],
    ['nothing by a rule for printing', `<style>@media print{.x{display:none}}</style>${tableOf('class=x')}`, [], []],
    ['nothing by hiding everything', `<div style="display:none">${tableOf()}</div>`, [], []],
  ])('hides %s', async (_, page, columns, rows) => {
    expect(await hiddenIn(page)).toEqual({ sheets: [], columns, rows });
  });

  it.each([
    [
      ['1.250', '7.690,50', '12,5', '980'],
      ['1.250', '7.690,50', '12,5', 980],
    ],
    [
      ['1.250', '2,500'],
      ['1.250', '2,500'],
    ],
    [
      ['1.250', '2,500', '0.75'],
      [1.25, 2500, 0.75],
    ],
    [
      ['1.250', '2.500', '30.000', '12.00'],
      ['1.250', '2.500', '30.000', 12],
    ],
  ])('has numbers only where %j can be read in one way', async (texts, values) => {
    const page = `<table>${texts.map((text) => `<tr><td>${text}`).join('')}</table>`;
    expect((await rowsOfUpload(page)).map(({ cells }) => cells[0]?.value)).toEqual(values);
    expect((await readShown(page)).flat()).toEqual(texts);
  });
});
