import ExcelJS from 'exceljs';
import { beforeAll, describe, expect, it } from 'vitest';
import { WorkbookEdit } from '#workbook';
import { f, grid, split } from '../../libs/split/src/testing/split.js';
import { convertedBytes, openedInExcelJs } from '../../libs/workbook/src/testing/converted.js';
import { readShown, withInput } from '../../libs/workbook/src/testing/read.js';
import {
  odsCell,
  odsOf,
  odsRow,
  odsTable,
  REPORT_HTML,
  REPORT_ODS,
  REPORT_XLS_STREAM,
  REPORT_XLSB,
  REPORT_XML,
} from '../support/books/foreign.js';
import { entriesOf, workbook } from '../support/books/index.js';
import { compoundFile } from '../support/books/records.js';
import { faultsOf } from '../support/excel-rules/index.js';
import { resaved, schemaErrorsOf } from '../support/office.js';
import { lacks } from '../support/programs.js';

const REPORTS = {
  xls: compoundFile({ Workbook: REPORT_XLS_STREAM }),
  xlsb: REPORT_XLSB,
  ods: REPORT_ODS,
  XML: REPORT_XML,
  HTML: REPORT_HTML,
};

const everyByteOf = (book) => Object.values(entriesOf(book)).join('\n');

function expectLooksOfReport(sheet) {
  const { font, fill, border, alignment } = sheet.getCell('B1');
  expect(font).toMatchObject({ name: 'Georgia', size: 14, bold: true, color: { argb: 'FFFF0000' } });
  expect(fill).toMatchObject({ pattern: 'solid', fgColor: { argb: 'FFFFFF00' } });
  expect(['left', 'right', 'top', 'bottom'].map((edge) => border[edge]?.style)).toEqual(Array(4).fill('thin'));
  expect([alignment.horizontal, sheet.getRow(1).height]).toEqual(['center', 33]);
  expect(sheet.pageSetup).toMatchObject({
    orientation: 'landscape',
    fitToWidth: 1,
    fitToHeight: 0,
  });
}

describe.each(Object.entries(REPORTS))('a part of an %s file', (_, file) => {
  let files;
  beforeAll(async () => void ({ files } = await split(file, { column: 'Team' })));

  it('keeps its looks, its frozen panes and its page setup', async () => {
    const [sheet] = (await openedInExcelJs(files['red.xlsx'])).worksheets;
    expectLooksOfReport(sheet);
    expect(sheet.getColumn(1).width).toBeCloseTo(30, 0);
    expect(sheet.pageSetup).toMatchObject({ paperSize: 9, fitToPage: true });
    expect(sheet.views[0]).toMatchObject({ state: 'frozen', ySplit: 1, xSplit: 0 });
    expect(await schemaErrorsOf(files['red.xlsx'])).toEqual([]);
  });

  it('keeps its formulas, over its own rows', () => {
    expect(grid(files['red.xlsx']).slice(1)).toEqual([
      ['red', 21, '=B2*2 → 42', 'Ann'],
      ['red', 47, '=B3*2 → 94', 'Cy'],
      ['Total', null, '=SUM(C2:C3) → 136'],
    ]);
  });

  it('has only as much of the page header as the gate lets pass', () => {
    expect(everyByteOf(files['red.xlsx'])).toContain('>&amp;LHours<');
    expect(everyByteOf(files['red.xlsx'])).not.toContain('Bob');
    expect(everyByteOf(files['blue.xlsx'])).toContain('&amp;RBob is leaving');
  });
});

describe('what sums up the whole table on another sheet of a converted file', () => {
  const sheetOf = (name, rows) =>
    odsTable(
      rows.map((cells) => odsRow(cells)),
      `table:name="${name}"`,
    );
  const cellsOf = (rows) => rows.map((values) => values.map((value) => odsCell(value)));
  const FILE = odsOf(
    sheetOf(
      'Data',
      cellsOf([
        ['Team', 'Pay'],
        ['red', 100],
        ['blue', 98_765],
        ['red', 200],
      ]),
    ) +
      sheetOf(
        'Pivot',
        cellsOf([
          ['Team', 'Sum'],
          ['blue', 98_765],
          ['red', 300],
        ]),
      ) +
      sheetOf('Summary', [
        [odsCell('Live'), odsCell(99_065, 'table:formula="of:=SUM([$Data.B2:.B4])"')],
        [odsCell('Lost'), odsCell(7, 'table:formula="of:=OWN([$Data.B2:.B4])"')],
      ]) +
      '<table:data-pilot-tables><table:data-pilot-table table:target-range-address="Pivot.A1:Pivot.B3"/></table:data-pilot-tables>',
  );

  it.each(['keep', 'recompute'])('reaches no part (a pivot table’s role: %s)', async (role) => {
    const { files } = await split(FILE, {
      column: 'Team',
      sheet: 'Data',
      sheet_roles: { Pivot: role, Summary: 'recompute' },
    });
    expect(everyByteOf(files['red.xlsx'])).not.toMatch(/blue|98765|99065/);
    expect(grid(files['red.xlsx'], 'Summary')).toEqual([['Live', `=SUM('Data'!B2:B3) → 300`], ['Lost']]);
  });

  it('stays as plain cells where the whole workbook is written again', async () => {
    const book = await withInput(FILE, async (input) =>
      Buffer.concat([...(await new WorkbookEdit(input.workbook!).chunks())]),
    );
    expect([faultsOf(book), await schemaErrorsOf(book)]).toEqual([[], []]);
    expect(Object.keys(entriesOf(book)).join()).not.toMatch(/pivot/i);
    expect(grid(book, 'Pivot')[1]).toEqual(['blue', 98_765]);
  });
});

describe.skipIf(lacks('libreoffice'))('with LibreOffice', () => {
  it('the xls and xlsb that these tests write are what they are meant to be', async () => {
    for (const book of await resaved([REPORTS.xls, REPORTS.xlsb])) {
      const [sheet] = (await openedInExcelJs(book)).worksheets;
      expectLooksOfReport(sheet);
      expect([sheet.getCell('C3').formula, sheet.getCell('C5').formula]).toEqual(['B3*2', 'SUM(C2:C4)']);
    }
  });

  const FORMULAS = [
    '-A1^2+(A1+A2)*A2%',
    'IF(A1>=1,"a""b"&A2,)',
    `VLOOKUP(2,'Rates & fees'!$A$1:B$3,2,0)`,
    'SUM(A:A,{1,2;3,-4})',
    'IFERROR(CHOOSE(A1,"x","y"),EDATE(45000,1))',
    'SUMIFS(A1:A2,A1:A2,">1")',
    '_xlfn.IFNA(A1,NA())',
  ];
  const FORMATS = [
    '000000',
    '0.0#%',
    '#,##0.0,"k"',
    '# ??/16',
    '##0.0E+0',
    '000-0000',
    '_(* #,##0.00_);_(* (#,##0.00);_(* "-"??_);_(@_)',
    '[>1000]"many";0',
    '#,##0.00 "€";[Red]-#,##0.00 "€"',
    'yyyy"年"m"月"d"日"',
    '[$-407]d mmmm yyyy',
    'h:mm AM/PM',
    '[h]:mm:ss',
  ];
  const CALCULATIONS = workbook([
    { name: 'Data', rows: FORMULAS.map((formula, at) => [at + 1, f(formula, 1)]) },
    { name: 'Rates & fees', rows: [[2, 3]] },
  ]);
  const NUMBERS = workbook([
    {
      name: 'Data',
      rows: FORMATS.map((format) => [45_123.5, /[yh]/.test(format) ? 61 : -12.25].map((value) => ({ value, format }))),
    },
  ]);

  /** What tells of Bob or of the whole table stands wherever a conversion now carries it. */
  async function indiscreet() {
    const book = new ExcelJS.Workbook();
    const sheet = book.addWorksheet('Pay', {
      pageSetup: { printTitlesRow: '5:5' },
      headerFooter: { oddFooter: '&CTop: 98765' },
    });
    sheet.addRows([
      ['Highest:', { formula: 'MAX(C6:C9)', result: 98_765 }],
      [{ formula: 'IF(1=1,"Checked","Ask Bob")', result: 'Checked' }],
      [{ richText: [{ text: 'Farewell, ' }, { text: 'Bob', font: { bold: true } }] }],
      [],
      ['Team', 'Name', 'Pay', 'Share'],
      ...[
        ['red', 'Ann', 100],
        ['blue', 'Bob', 98_765],
        ['red', 'Cy', 1_200],
        ['blue', 'Di', 5],
      ].map((row, at) => [...row, { formula: `C${at + 6}/$C$7`, result: Number(row[2]) / 98_765 }]),
    ]);
    sheet.getCell('C7').numFmt = '"Bob’s pay "0';
    book.definedNames.add('Pay!$C$7', 'Bonus_Bob');
    return Buffer.from(await book.xlsx.writeBuffer());
  }

  describe.each(['xls', 'ods'])('an %s', (format) => {
    let calculations, numbers, secrets;
    beforeAll(async () => {
      [calculations, numbers, secrets] = await resaved([CALCULATIONS, NUMBERS, await indiscreet()], format);
    });

    it('gives back the formulas that it was made from', async () => {
      const [sheet] = (await openedInExcelJs(await convertedBytes(calculations))).worksheets;
      expect(FORMULAS.map((_, at) => sheet.getCell(at + 1, 2).formula)).toEqual(FORMULAS);
    });

    it('shows its numbers as their source does', async () => {
      expect(await readShown(numbers)).toEqual(await readShown(NUMBERS));
    });

    it('gives a part nothing that its source would not', async () => {
      const { files } = await split(secrets, { column: 'Team', surroundings: 'drop' });
      expect(everyByteOf(files['red.xlsx'])).not.toMatch(/Bob|98765/);
      expect(everyByteOf(files['red.xlsx'])).toContain('_xlnm.Print_Titles');
      expect(grid(files['red.xlsx'])[0]).toEqual(['Highest:', '=MAX(C6:C7) → 1200']);
    });
  });
});
