import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import {
  entriesOf,
  patched,
  rowsOf,
  SHEET_PATH,
  STRINGS_PATH,
  withUpload,
  writeLargeXlsx,
  xlsx,
  zipOf,
} from '../../../../test/support/books/index.js';
import { datePartsOf, mergesIn, parseXml } from '../index.js';
import { SheetStream } from './sheet-stream.js';
import { rowsOfUpload, readShown, withInput } from '../testing/read.js';

const ROWS = [
  ['Name', 'Amount', 'Paid'],
  ['Tom & <Ann>', 12.5, true],
  ['华东', { formula: 'B2*2', value: 25 }, { error: '#N/A' }],
];
const SHOWN = [
  ['Name', 'Amount', 'Paid'],
  ['Tom & <Ann>', '12.5', 'TRUE'],
  ['华东', '25', '#N/A'],
];
const BOOK = xlsx(ROWS, { merges: ['D1:E2'] });

const prefixed = (xml) => xml.replace(/<(\/?)(?=\w)/g, '<$1x:').replace('xmlns=', 'xmlns:x=');
const withCells = (cells, base = BOOK) =>
  patched(base, { [SHEET_PATH]: (xml) => xml.replace(/<row.*<\/row>/, () => `<row r="1">${cells}</row>`) });

const SPELLINGS = {
  'as Excel does': (xml) => xml,
  'with a prefix': prefixed,
  'with a prefix only below the root': (xml) =>
    xml.replace(/<(\/?)(?=(sheetData|row|c|v|f)\b)/g, '<$1y:').replace('<worksheet', '<worksheet xmlns:y="y"'),
  'without references': (xml) => xml.replace(/ r="\w+"/g, ''),
  'without row numbers': (xml) => xml.replace(/<row r="\d+"/g, '<row'),
  'with single quotes': (xml) => xml.replaceAll('"', "'"),
  'with the reference last': (xml) => xml.replace(/<c (r="\w+")([^>]*)>/g, '<c$2 $1>'),
  'indented, with spaces in tags': (xml) =>
    xml.replace(/>(?=<)/g, '>\r\n  ').replace(/(<\/?(?:c|row)\b[^>]*)>/g, '$1 >'),
  'with comments': (xml) => xml.replaceAll('</row>', '</row><!-- <row r="9"></sheetData> --><?note x?>'),
  'with CDATA': (xml) => xml.replace(/<v>(.*?)<\/v>/g, '<v><![CDATA[$1]]></v>'),
  'with padded values': (xml) => xml.replace(/<v>(\d.*?)<\/v>/g, '<v> $1 </v>'),
  'with extensions': (xml) => xml.replaceAll('</row>', '<extLst><ext uri="x"/></extLst></row>'),
  'in UTF-16': (xml) => Buffer.from(`\ufeff${xml.replace('UTF-8', 'UTF-16')}`, 'utf16le'),
  'with a byte order mark': (xml) => `\ufeff${xml}`,
};

describe('a sheet', () => {
  it.each(Object.entries(SPELLINGS))('reads the same when written %s', async (_, respell) => {
    expect(await readShown(patched(BOOK, { [SHEET_PATH]: respell }))).toEqual(SHOWN);
  });

  it.each(Object.entries(SPELLINGS))('streams the same byte by byte when written %s', async (_, respell) => {
    const bytes = Buffer.from(respell(entriesOf(BOOK)[SHEET_PATH].toString()));
    const streamed = async (size) => {
      async function* stream() {
        yield bytes.subarray(0, 4);
        for (let at = 4; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
      }
      const sheet = new SheetStream({ entry: () => ({ size: bytes.length }), stream } as never, 'sheet');
      const runs: Buffer[] = [];
      for await (const run of sheet) runs.push(run);
      return { head: sheet.head, runs: Buffer.concat(runs).toString(), tail: sheet.tail };
    };
    const whole = await streamed(bytes.length);
    expect(await streamed(1)).toEqual(whole);
    expect(parseXml(whole.head + whole.tail, 'sheet').name).toBe('worksheet');
    expect(mergesIn(whole.tail)).toEqual([{ top: 1, left: 4, bottom: 2, right: 5 }]);
  });

  it('reads every row of many runs, with progress that only rises', async () => {
    const book = await withUpload('', '', async ({ workFolder }) => {
      const path = join(workFolder, 'large.xlsx');
      await writeLargeXlsx(path, ['Id', 'Name'], 40_000, (index) => [index, `name number ${index}`]);
      return readFile(path);
    });
    await withInput(book, async ({ sheets }) => {
      const names: unknown[] = [];
      const progress: number[] = [];
      for await (const { rows, bytesRead, bytesTotal } of sheets[0].rows()) {
        names.push(...rows.map(({ cells }) => cells[1]?.value));
        progress.push(bytesRead / bytesTotal);
      }
      expect(names).toEqual(rowsOf(book).map(([, name]) => name));
      expect(progress).toEqual(progress.toSorted((one, other) => one - other));
      expect(progress.at(-1)).toBe(1);
    });
  });
});

describe('a package', () => {
  // A split's second pass finds its rows by the number of their run, so the reader's pace must not move a run's end.
  it('gives a large entry in the same chunks, whatever the reader’s pace', async () => {
    const digests = Array.from({ length: 100_000 }, (_, at) => createHash('md5').update(String(at)).digest('hex'));
    const content = Buffer.from(digests.join(''));
    await withInput(zipOf({ ...entriesOf(BOOK), 'large.txt': content }), async ({ workbook }) => {
      const read = async (pause) => {
        const chunks: Buffer[] = [];
        for await (const chunk of workbook.package.stream('large.txt')) {
          chunks.push(chunk);
          await pause();
        }
        expect(Buffer.concat(chunks).equals(content)).toBe(true);
        return chunks.map(({ length }) => length);
      };
      const quick = await read(() => undefined);
      // A whole second reading lets the first one's buffers fill.
      expect(await read(() => workbook.package.read('large.txt'))).toEqual(quick);
      expect(quick.length).toBeGreaterThan(3);
    });
  });

  const renamed = (rename) =>
    zipOf(Object.fromEntries(Object.entries(entriesOf(BOOK)).map(([name, bytes]) => [rename(name), bytes])));

  it.each([
    ['absolute names', renamed((name) => `/${name}`)],
    ['backslashes', renamed((name) => name.replaceAll('/', '\\'))],
    ['another letter case', renamed((name) => name.toUpperCase())],
    [
      'absolute targets',
      patched(BOOK, { 'xl/_rels/workbook.xml.rels': (xml) => xml.replaceAll('Target="', 'Target="/xl/') }),
    ],
    ['a web page after its end', Buffer.concat([BOOK, Buffer.from('<html></html>')])],
    ['no styles', patched(BOOK, { 'xl/styles.xml': null })],
    ['prefixed strings', patched(BOOK, { [STRINGS_PATH]: prefixed, 'xl/workbook.xml': prefixed })],
  ])('may have %s', async (_, book) => {
    expect(await readShown(book)).toEqual(SHOWN);
  });

  it('is damaged if it lacks the styles that tell its dates from numbers', async () => {
    const book = patched(xlsx([['Day'], [new Date(0)]]), { 'xl/styles.xml': null });
    await expect(readShown(book)).rejects.toMatchObject({ code: 'unreadable_file' });
  });
});

describe('text', () => {
  it.each([
    ['<r><rPr><b/></rPr><t xml:space="preserve">VIP </t></r><r><t>Ann</t></r>', 'VIP Ann'],
    ['<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh><phoneticPr fontId="1"/>', '東京'],
    ['<t>a_x000D_\nb_x005F_x000D_</t>', 'a\r\nb_x000D_'],
    ['<t>&amp;lt; &#x1F600;&#65;</t>', '&lt; 😀A'],
    ['<t><![CDATA[<b>&amp;</si>]]></t>', '<b>&amp;</si>'],
    ['<r><t/></r><r><t>b</t></r>', 'b'],
  ])('%s is read alike in a cell and in the string table', async (xml, expected) => {
    const base = patched(BOOK, { [STRINGS_PATH]: `<sst><si/><si>${xml}</si></sst>` });
    const cells = `<c r="A1" t="s"><v>1</v></c><c r="B1" t="inlineStr"><is>${xml}</is></c><c r="C1" t="s"><v>0</v></c>`;
    expect(await readShown(withCells(cells, base))).toEqual([[expected, expected]]);
  });
});

describe('values', () => {
  it('are shown as the spreadsheet shows them, and unformatted numbers in full', async () => {
    const row = [
      { value: 7, format: '000' },
      { value: 0.256, format: '0.0%' },
      { value: 44259, format: 'dd.mm.yyyy' },
      { value: 1234.5, format: '¥#,##0.00_)' },
      123456789012345,
      0.1 + 0.2,
      -1e-3,
    ];
    expect(await readShown(xlsx([row]))).toEqual([
      ['007', '25.6%', '04.03.2021', '¥1,234.50', '123456789012345', '0.3', '-0.001'],
    ]);
  });

  it('are dates in the built-in East Asian formats, and in the 1904 system', async () => {
    const book = patched(xlsx([[{ value: 42797, format: 'd' }]]), {
      'xl/styles.xml': (xml) => xml.replace('<xf numFmtId="165"', '<xf numFmtId="31"'),
      'xl/workbook.xml': (xml) => xml.replace('<workbookPr/>', '<workbookPr date1904="1"/>'),
    });
    const [{ cells }] = await rowsOfUpload(book);
    expect(datePartsOf(cells[0]?.value as number)).toMatchObject({ year: 2021, month: 3, day: 4 });
    expect(await readShown(book)).toEqual([['2021年3月4日']]);
  });

  it('may be ISO dates', async () => {
    const cells = '<c t="d"><v>2021-03-04</v></c><c t="d"><v>2021-03-04T15:30:00Z</v></c>';
    expect(await readShown(withCells(cells))).toEqual([['2021-03-04', '2021-03-04 15:30']]);
  });

  it('tell a formula without a result from one that gives nothing', async () => {
    const [{ cells }] = await rowsOfUpload(xlsx([[{ formula: '""', value: '' }, { formula: '1+1' }]]));
    expect(cells).toMatchObject([undefined, { type: 'uncalculated', formula: '1+1' }]);
  });
});
