import { expect, it } from 'vitest';
import {
  patched,
  savedAs,
  SHEET_PATH,
  STRINGS_PATH,
  withUpload,
  xlsx,
  zipOf,
} from '../../../../test/support/books/index.js';
import { findTable } from '#table';
import { openInput } from '../index.js';
import { rowsOfUpload, withInput } from '../testing/read.js';

const BOOK = xlsx([
  ['Name', 'Amount'],
  ['Ann', 1],
]);
const inSheet = (from, to) => patched(BOOK, { [SHEET_PATH]: (xml) => xml.replace(from, to) });

/** Overwrites a 32-bit field of the sheet's record in the zip's directory. */
function withDirectoryField(book, offset, value) {
  const copy = Buffer.from(book);
  copy.writeUInt32LE(value, copy.lastIndexOf(SHEET_PATH) - 46 + offset);
  return copy;
}
const [CRC, PACKED_SIZE, SIZE, OFFSET] = [16, 20, 24, 42];

function withEntryCount(book, count) {
  const copy = Buffer.from(book);
  copy.writeUInt16LE(count, copy.length - 12);
  return copy;
}

const LAUGHS = `<!DOCTYPE x [<!ENTITY a "aaaaaaaaaa"><!ENTITY b "${'&a;'.repeat(10)}"><!ENTITY c SYSTEM "other.xml">]>`;
const withEntities = (part) => patched(BOOK, { [part]: (xml) => xml.replace('?>', `?>${LAUGHS}`) });
const NESTED = '<a>'.repeat(5_000) + '</a>'.repeat(5_000);

const readAll = async (file) => {
  await withInput(file, (input) => findTable(input, {}));
  return rowsOfUpload(file);
};

it.each<[string, () => Buffer | string, string]>([
  ['an empty file', () => '', 'file_empty'],
  ['a PDF', () => '%PDF-1.7\n1 0 obj', 'file_not_spreadsheet'],
  ['noise', () => Buffer.from(Array.from({ length: 4_000 }, (_, at) => (at * 7919) % 251)), 'file_not_spreadsheet'],
  ['a Word document', () => patched(BOOK, { 'xl/workbook.xml': '<document/>' }), 'file_not_spreadsheet'],
  ['a zip of workbooks', () => zipOf({ 'a.xlsx': BOOK }), 'file_is_archive'],
  ['a web page without a table', () => '<html><body>Please sign in</body></html>', 'file_not_spreadsheet'],
  ['half a workbook', () => BOOK.subarray(0, BOOK.length / 2), 'file_cut_off'],
  ['half an xls', () => savedAs(BOOK, 'xls').subarray(0, 700), 'file_cut_off'],
  ['a sheet that is cut off', () => inSheet(/<\/sheetData>.*/, ''), 'file_damaged'],
  ['a missing sheet', () => patched(BOOK, { [SHEET_PATH]: null }), 'file_damaged'],
  ['a wrong checksum', () => withDirectoryField(BOOK, CRC, 1), 'file_damaged'],
  ['a size that is too small', () => withDirectoryField(BOOK, SIZE, 10), 'file_damaged'],
  ['a size that is too large', () => withDirectoryField(BOOK, SIZE, 1e6), 'file_damaged'],
  ['an entry that runs past the end', () => withDirectoryField(BOOK, PACKED_SIZE, 1e9), 'file_damaged'],
  ['an entry that is not where it should be', () => withDirectoryField(BOOK, OFFSET, 7), 'file_damaged'],
  ['a path that climbs out', () => patched(BOOK, { '../../outside.txt': 'x' }), 'file_damaged'],
  [
    'a target that climbs out',
    () => patched(BOOK, { 'xl/_rels/workbook.xml.rels': (xml) => xml.replace('worksheets/', '../../../') }),
    'file_damaged',
  ],
  ['entities in the sheet', () => withEntities(SHEET_PATH), 'file_damaged'],
  ['entities in the strings', () => withEntities(STRINGS_PATH), 'file_damaged'],
  ['entities in the workbook', () => withEntities('xl/workbook.xml'), 'file_damaged'],
  ['a string that is not there', () => inSheet('<v>2</v>', '<v>2000000000</v>'), 'file_damaged'],
  ['a negative string index', () => inSheet('<v>2</v>', '<v>-1</v>'), 'file_damaged'],
  ['rows out of order', () => inSheet(/r="([AB]?)1"/g, 'r="$17"'), 'file_damaged'],
  ['a cell twice', () => inSheet('r="B2"', 'r="A2"'), 'file_damaged'],
  ['a cell of another row', () => inSheet('r="B2"', 'r="B9"'), 'file_damaged'],
])('%s is unreadable', async (_, build, code) => {
  await expect(readAll(build())).rejects.toMatchObject({ code: 'unreadable_file', text: { code } });
});

it.each<[string, () => Buffer | string, string]>([
  ['a zip bomb', () => withDirectoryField(BOOK, SIZE, 3e9), 'limit_part'],
  ['a row that never ends', () => inSheet('<c r="B2"', `${' '.repeat(20e6)}$&`), 'limit_part'],
  ['a comment that never ends', () => inSheet('<c r="B2"', `<!--${' '.repeat(20e6)}`), 'limit_part'],
  ['too many entries', () => withEntryCount(BOOK, 60_000), 'limit_entries'],
  ['deep styles', () => patched(BOOK, { 'xl/styles.xml': NESTED }), 'limit_depth'],
  ['a deep cell', () => inSheet('<v>2</v>', NESTED), 'limit_depth'],
  ['a row past the last', () => inSheet(/r="([AB]?)2"/g, 'r="$11048577"'), 'limit_rows'],
  ['a column past the last', () => inSheet('r="B2"', 'r="XFE2"'), 'limit_columns'],
  ['too many cells in a row', () => inSheet('</row>', `${'<c/>'.repeat(16_384)}</row>`), 'limit_columns'],
  ['a long shared string', () => xlsx([['a'.repeat(32_768)]]), 'limit_cell'],
  ['a long result', () => xlsx([[{ formula: 'A2', value: 'a'.repeat(32_768) }]]), 'limit_cell'],
  ['a wide CSV', () => 'a,'.repeat(16_385), 'limit_columns'],
  ['a long CSV field', () => `a,b\n1,${'b'.repeat(32_768)}\n`, 'limit_cell'],
  ['a CSV without line ends', () => 'a'.repeat(5e6), 'limit_cell'],
  [
    'a web page with a vast merge',
    () => '<table><tr><td colspan="900000000" rowspan="900000000">a</td><td>b</td></tr></table>',
    'limit_columns',
  ],
  [
    'a value repeated over a whole OpenDocument sheet',
    () =>
      patched(savedAs(BOOK, 'ods'), {
        'content.xml': (xml) =>
          xml
            .replace('<table:table-row', '$& table:number-rows-repeated="1000000"')
            .replace('<table:table-cell', '$& table:number-columns-repeated="16000"'),
      }),
    'limit_converted_cells',
  ],
])('%s is over a limit', async (_, build, code) => {
  await expect(readAll(build())).rejects.toMatchObject({ code: 'limit_exceeded', text: { code } });
});

it('a workbook may not unpack to more than the setting allows', async () => {
  const opening = withUpload(BOOK, 'a.xlsx', (context) =>
    openInput({}, { ...context, limits: { parts: 1, expandedBytes: 1_000 } }),
  );
  await expect(opening).rejects.toMatchObject({ code: 'limit_exceeded', text: { code: 'limit_expanded' } });
});

it('an entry that is only copied has its checksum checked too', async () => {
  const copying = withInput(withDirectoryField(BOOK, CRC, 1), ({ workbook }) => workbook!.package.raw(SHEET_PATH));
  await expect(copying).rejects.toMatchObject({ text: { code: 'file_damaged' } });
});

it('counts and extents that lie are never believed', async () => {
  const book = patched(inSheet('<sheetData>', '<dimension ref="A1:XFD1048576"/>$&'), {
    [STRINGS_PATH]: (xml) => xml.replace('<sst', '<sst count="4000000000" uniqueCount="4000000000"'),
  });
  expect(await readAll(book)).toHaveLength(2);
});

it('the longest cell that Excel allows is read', async () => {
  const [{ cells }] = await readAll(xlsx([['长'.repeat(32_767)]]));
  expect(cells[0]?.value).toHaveLength(32_767);
});
