import { describe, expect, it } from 'vitest';
import { odsCell, odsOf, odsRow, odsTable, REPORT_ODS } from '../../../../../test/support/books/foreign.js';
import { patched } from '../../../../../test/support/books/index.js';
import { formulasOf, pivotsOf, refusalOf, valuesOf } from '../../testing/converted.js';
import { readShown, withInput } from '../../testing/read.js';

const oneRow = (...cells) => odsOf(odsTable([odsRow(cells)]));
const typed = (type, value, attributes = '') =>
  `<table:table-cell office:value-type="${type}" office:${type}-value="${value}" ${attributes}/>`;

it('gives a cell the format of its column, unless it or its row has one', async () => {
  const styles = [5, 3].map(
    (
      digits,
    ) => `<number:number-style style:name="n${digits}"><number:number number:decimal-places="0" number:min-integer-digits="${digits}"/></number:number-style>
      <style:style style:name="c${digits}" style:family="table-cell" style:data-style-name="n${digits}"/>`,
  );
  const table = odsTable([
    '<table:table-column/><table:table-column table:number-columns-repeated="2" table:default-cell-style-name="c5"/>',
    odsRow([odsCell(42, 'table:number-columns-repeated="3"')]),
    odsRow([odsCell(42), odsCell(42, 'table:style-name="c3"'), odsCell(42, 'table:style-name="Default"')]),
    odsRow([odsCell(42), odsCell(42)], 'table:default-cell-style-name="c3"'),
  ]);
  expect(await readShown(odsOf(table, { styles: styles.join('') }))).toEqual([
    ['42', '00042', '00042'],
    ['42', '042', '42'],
    ['042', '042'],
  ]);
});

it('shows a date, a time and a share as such where no style does', async () => {
  const share = '<table:table-cell office:value-type="percentage" office:value="0.125"/>';
  const cells = [
    typed('date', '2024-03-10'),
    typed('date', '2024-03-10T02:30:00'),
    typed('time', 'PT42H00M00S'),
    share,
  ];
  expect(await readShown(oneRow(...cells))).toEqual([['2024-03-10', '2024-03-10 2:30', '42:00:00', '12.50%']]);
});

it('reads a cell’s own text, and no comment’s, drawing’s or covered cell’s', async () => {
  const text = `<table:table-cell office:value-type="string" table:number-columns-spanned="2">
    <office:annotation><text:p>secret</text:p></office:annotation>
    <text:p>a<text:s text:c="2"/><text:span text:style-name="x">b</text:span> &amp;<text:line-break/>c</text:p><text:p>d</text:p>
    <draw:frame><table:table><table:table-row>${odsCell('drawn')}</table:table-row></table:table></draw:frame></table:table-cell>`;
  const covered = odsCell('under').replaceAll('table:table-cell', 'table:covered-table-cell');
  expect(await valuesOf(oneRow(text, covered, typed('boolean', 'true')))).toEqual([['a  b &\nc\nd', undefined, true]]);
});

it('knows its elements by their namespaces', async () => {
  const file = patched(REPORT_ODS, {
    'content.xml': (xml) =>
      xml.replace(/(?<=[</ ])table:|(?<= xmlns:)table/g, (found) => found.replace('table', 'ns1')),
  });
  expect(await valuesOf(file)).toEqual(await valuesOf(REPORT_ODS));
});

describe('a formula', () => {
  it.each([
    ['of:=IF([.A2]&gt;=1;&quot;a;[.B1]&quot;;-2%)', 'IF(A2>=1,"a;[.B1]",-2%)'],
    [`of:=SUM([$'It''s'.$A$1:.B2];[.C:.C];{1;2|3;-4})`, `SUM('It''s'!$A$1:B2,C:C,{1,2;3,-4})`],
    ['of:=COM.MICROSOFT.CONCAT(Rate;LEGACY.NORMSDIST(1))', '_xlfn.CONCAT(Rate,NORMSDIST(1))'],
    [`of:=['file:///other.ods'#$Sheet1.A1]`, 'lost'],
    ['of:=[$#REF!.A1]', 'lost'],
    ['of:=ROUND([.A2])', 'lost'],
    ['of:=CEILING(-1;2)', 'lost'],
    ['of:=ORG.OPENOFFICE.WEEKS(1;2;0)', 'lost'],
    ['of:=SUM([.A2]~[.B2])', 'lost'],
    ['of:=(1+', 'lost'],
  ])('%s is %s', async (formula, spelled) => {
    expect(await formulasOf(oneRow(odsCell(1, `table:formula="${formula}"`)))).toEqual({ A1: spelled });
  });

  it('follows a sheet whose name an xlsx cannot have', async () => {
    const names = ['Costs: all the branches in the north', 'Costs: all the branches in the south'];
    const first = odsTable([odsRow([odsCell(1, `table:formula="of:=[$'${names[1]}'.A1]"`)])]);
    const file = odsOf(first + names.map((name) => odsTable([odsRow([odsCell(1)])], `table:name="${name}"`)).join(''));
    const [, north, south] = await withInput(file, async ({ sheets }) => sheets.map(({ name }) => name));
    expect(north).not.toBe(south);
    expect(await formulasOf(file)).toEqual({ A1: `'${south}'!A1` });
  });
});

it('knows where a pivot table stands', async () => {
  const pivot =
    '<table:data-pilot-tables><table:data-pilot-table table:target-range-address="Data.D3:Data.E6"/></table:data-pilot-tables>';
  expect(await pivotsOf(odsOf(odsTable([odsRow([odsCell(1)])]) + pivot))).toEqual([
    { top: 3, bottom: 6, left: 4, right: 5 },
  ]);
});

it('spends nothing on a style that fills the rest of the sheet', async () => {
  const styles =
    '<style:style style:name="white" style:family="table-cell"><style:table-cell-properties fo:background-color="#ffffff"/></style:style>';
  const rest = '<table:table-cell table:style-name="white" table:number-columns-repeated="16383"/>';
  const table = odsTable([odsRow([odsCell(1), rest]), odsRow([rest], 'table:number-rows-repeated="1048575"')]);
  const bytes = await withInput(
    odsOf(table, { styles }),
    async ({ workbook }) => workbook!.package.entry(workbook!.sheets[0].path).size,
  );
  expect(bytes).toBeLessThan(1_000);
});

const repeated = (rows, columns) =>
  odsOf(
    odsTable([
      odsRow([odsCell(1, `table:number-columns-repeated="${columns}"`)], `table:number-rows-repeated="${rows}"`),
    ]),
  );
const manySheets = () => odsOf(Array.from({ length: 10_001 }, (_, at) => odsTable([], `table:name="${at}"`)).join(''));

it.each([
  [
    'content that is cut off',
    () => patched(REPORT_ODS, { 'content.xml': (xml) => xml.slice(0, -200) }),
    { code: 'file_damaged' },
  ],
  [
    'a number that is none',
    () => oneRow(odsCell(1).replace('"1"', '"1,5"')),
    { code: 'file_damaged', place: 'Data!A1' },
  ],
  ['a day that is none', () => oneRow(typed('date', '2023-02-30')), { code: 'file_damaged' }],
  ['a count that is none', () => repeated(-1, 1), { code: 'file_damaged' }],
  [
    'too many cells',
    () => repeated(1_000_001, 20),
    { code: 'limit_converted_cells', format: 'ods', cells: 20_000_000 },
  ],
  ['too many sheets', manySheets, { code: 'limit_converted_sheets', sheets: 10_000 }],
  ['too many rows', () => repeated(1_048_577, 1), { code: 'limit_rows' }],
  ['too many columns', () => repeated(1, 16_385), { code: 'limit_columns' }],
  ['billions of spaces', () => oneRow(odsCell('<text:s text:c="4000000000"/>')), { code: 'limit_cell' }],
])('refuses %s', async (_, build, refusal) => {
  expect(await refusalOf(build())).toMatchObject(refusal);
});
