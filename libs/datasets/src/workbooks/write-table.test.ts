import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import * as sheetjs from '@e965/xlsx';
import ExcelJS from 'exceljs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { type NewRow, workbookChunks } from '#workbook';
import { rowsOf, sheetNamesOf } from '../../../../test/support/books/index.js';
import { mustOpen } from '../../../../test/support/excel-rules/index.js';
import { schemaErrorsOf } from '../../../../test/support/office.js';
import { removeFolder, temporaryFolder } from '../../../../test/support/project.js';
import { STYLES } from './styles.js';
import { sheetsOf, tableChunks, type TableToWrite } from './write-table.js';

function tableOf(...batches: NewRow[][]): TableToWrite {
  const columns = [
    { title: 'Text', width: 22, style: STYLES.text },
    { title: 'When', width: 20, style: STYLES.datetime, headerStyle: STYLES.markedHeader },
  ];
  return { name: 'R&D <staff>', columns, rows: ReadableStream.from(batches), keywords: 'a & b' };
}

const numbered = (first: number, count: number): NewRow[] =>
  Array.from({ length: count }, (_, at) => ({ values: [`row ${first + at}`] }));

describe('a table as a workbook', () => {
  it.each([false, true])('keeps every text as it is (shared strings: %s)', async (sharesStrings) => {
    const texts = [
      '007',
      '=1+1',
      ' a  b ',
      'a\nb\tc',
      '<&>"',
      '_x0041_',
      'bell\x07',
      '张𠮷😀',
      'é и ไทย 한',
      '长'.repeat(200),
      '\uffff',
      '007',
    ];
    const sheets = sheetsOf(tableOf(texts.map((text) => ({ values: [text] }))));
    const book = mustOpen(await buffer(workbookChunks({ sheets, sharesStrings })));
    expect(rowsOf(book).slice(1).flat()).toEqual(texts);
    expect(await schemaErrorsOf(book)).toEqual([]);
  });

  it('keeps types, styles, widths and keywords', async () => {
    const when = new Date('2024-02-29T13:14:15Z');
    const rows = [
      { values: ['x'.repeat(40_000), when] },
      { values: [null, 1.5], styles: [STYLES.badText, STYLES.plain] },
      { values: [true, Infinity] },
    ];
    const bytes = mustOpen(await buffer(tableChunks(tableOf(rows))));
    expect(rowsOf(bytes).slice(1)).toEqual([
      ['x'.repeat(32_767), expect.closeTo(45_351.551_562_5, 7)],
      [null, 1.5],
      [true, 'Infinity'],
    ]);
    expect(sheetjs.read(bytes).Props).toMatchObject({ Author: 'Sheetmill', Keywords: 'a & b' });

    const [sheet] = (await new ExcelJS.Workbook().xlsx.load(bytes)).worksheets;
    const red = { color: { argb: STYLES.badText.color } };
    expect(sheet.name).toBe('R&D <staff>');
    expect(sheet.views).toMatchObject([{ state: 'frozen', ySplit: 1 }]);
    expect(sheet.getColumn(1)).toMatchObject({ width: 22, numFmt: '@' });
    expect(sheet.getCell('B1').font).toMatchObject({ bold: true, ...red });
    expect(sheet.getCell('B2').numFmt).toBe('yyyy-mm-dd hh:mm:ss');
    expect(sheet.getCell('A3').style).toMatchObject({ font: red, fill: { fgColor: { argb: STYLES.badText.fill } } });
    expect(sheet.getCell('B3').numFmt).toBeUndefined();
  });

  it.each([
    [0, [0]],
    [3, [3]],
    [6, [3, 3]],
    [7, [3, 3, 1]],
  ])('goes on to further sheets with %i rows', async (count, lengths) => {
    const rows = numbered(0, count);
    const sheets = sheetsOf(tableOf(rows.slice(0, 2), [], rows.slice(2)), 4);
    const book = mustOpen(await buffer(workbookChunks({ sheets })));
    const written = sheetNamesOf(book).map((name) => rowsOf(book, name));
    expect(written.map(([header, ...rest]) => [header[0], rest.length])).toEqual(lengths.map((rows) => ['Text', rows]));
    expect(written.flatMap((sheet) => sheet.slice(1))).toEqual(rows.map(({ values }) => values));
  });

  it('keeps the order of many blocks that wait in a file', async () => {
    const folder = temporaryFolder('blocks');
    onTestFinished(() => removeFolder(folder));
    const rows = numbered(0, 30_000);
    const book = mustOpen(await buffer(tableChunks(tableOf(rows), join(folder, 'blocks'))));
    expect(rowsOf(book).slice(1)).toEqual(rows.map(({ values }) => values));
  });
});
