import { expect, it } from 'vitest';
import { REPORT_XLSB } from '../../../../../test/support/books/foreign.js';
import { entriesOf, patched } from '../../../../../test/support/books/index.js';
import {
  bytesOf,
  f64,
  u16,
  u32,
  xlsbCell,
  xlsbFormula,
  xlsbOf,
  xlsbRecord,
  xlsbRow,
  xlsbText,
  xlsbTokens,
} from '../../../../../test/support/books/records.js';
import { formulasOf, pivotsOf, refusalOf, valuesOf } from '../../testing/converted.js';

const BOOK = [
  xlsbRecord(353),
  xlsbRecord(357),
  xlsbRecord(362, u32(1, 0, 0, 0)),
  xlsbRecord(354),
  xlsbRecord(
    39,
    u32(0),
    0,
    u32(0xffffffff),
    xlsbText('Rate'),
    xlsbTokens([0x3a, u16(0), u32(0), u16(9)]),
    u32(0xffffffff),
  ),
];
/** Over B1:D9, with a header and a totals row. */
const TABLE = [
  xlsbRecord(
    343,
    u32(0, 8, 1, 3, 0, 7, 1, 1),
    Buffer.alloc(32),
    [0, 1].map(() => xlsbText('Sales')),
  ),
];
const inTable = (flags, first, last = first, id = 7) => [0x18, 0x19, u16(0, flags), u32(id), u16(first, last)];

it.each([
  ['a text and a name', [0x17, u16(1), Buffer.from('东', 'utf16le'), 0x23, u32(1), 0x08], [], '"东"&Rate'],
  ['a row past those of an xls', [0x3b, u16(0), u32(0, 65_535), u16(0, 0)], [], `'Data'!$A$1:$A$65536`],
  [
    'an array',
    [0x60, Buffer.alloc(14)],
    [u32(2, 2), 0, f64(1.5), 1, u16(1, 97), 2, 1, 4, u32(0x2a)],
    '{1.5,"a";TRUE,#N/A}',
  ],
  ['a function of Excel 2007', [0x1e, u16(1), 0x1e, u16(2), 0x41, u16(480)], [], 'IFERROR(1,2)'],
  ['a table’s column', inTable(1, 1), [], `'Data'!$C$2:$C$8`],
  ['its own row of a table', inTable(1 | (0x10 << 2), 2), [], `'Data'!$D3`],
  ['a table’s totals', inTable(2 | (0x08 << 2), 0, 1), [], `'Data'!$B$9:$C$9`],
  ['a whole table', inTable(0x01 << 2, 0), [], `'Data'!$B$1:$D$9`],
  ['a table that is not there', inTable(1, 1, 1, 8), [], 'lost'],
])('spells a formula with %s', async (_, tokens, extra, formula) => {
  const file = xlsbOf({ book: BOOK, table: TABLE, rows: [xlsbRow(2), xlsbFormula(0, 1, tokens, extra)] });
  expect(await formulasOf(file)).toEqual({ A3: formula });
});

it('reads records that lie across two chunks', async () => {
  const texts = Array.from({ length: 60 }, (_, row) => `${row} `.repeat(10_000).trim());
  const rows = texts.map((text, row) => [xlsbRow(row), xlsbCell(0, text)]);
  expect((await valuesOf(xlsbOf({ rows }))).flat()).toEqual(texts);
});

it('knows where a pivot table stands', async () => {
  const file = xlsbOf({ pivotTable: [xlsbRecord(314, u32(2, 5, 3, 4, 3, 4, 4, 0, 0))] });
  expect(await pivotsOf(file)).toEqual([{ top: 3, bottom: 6, left: 4, right: 5 }]);
});

const halfOfSheet = () =>
  patched(REPORT_XLSB, { 'xl/sheet.bin': entriesOf(REPORT_XLSB)['xl/sheet.bin'].subarray(0, 400) });
const withRows = (...rows) => xlsbOf({ rows });

it.each([
  ['half a sheet', halfOfSheet, 'file_damaged'],
  ['a missing sheet', () => patched(REPORT_XLSB, { 'xl/sheet.bin': null }), 'file_damaged'],
  ['missing styles', () => patched(REPORT_XLSB, { 'xl/styles.bin': null }), 'file_damaged'],
  ['rows out of order', () => withRows(xlsbRow(1), xlsbCell(0, 1), xlsbRow(0), xlsbCell(0, 2)), 'file_damaged'],
  ['a text that claims gigabytes', () => withRows(xlsbRow(0), xlsbRecord(6, u32(0, 0, 2e9))), 'file_damaged'],
  ['a record that claims 256 MB', () => withRows(bytesOf(6, 0xff, 0xff, 0xff, 0x7f)), 'limit_part'],
  ['a row past the last', () => withRows(xlsbRow(1_048_576), xlsbCell(0, 1)), 'limit_rows'],
  ['a column past the last', () => withRows(xlsbRow(0), xlsbCell(16_384, 1)), 'limit_columns'],
  ['a long text', () => withRows(xlsbRow(0), xlsbCell(0, 'a'.repeat(32_768))), 'limit_cell'],
])('refuses %s', async (_, build, code) => {
  expect(await refusalOf(build())).toMatchObject({ code });
});
