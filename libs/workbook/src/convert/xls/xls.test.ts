import * as sheetjs from '@e965/xlsx';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { REPORT_XLS_STREAM } from '../../../../../test/support/books/foreign.js';
import { xlsx } from '../../../../../test/support/books/index.js';
import {
  bytesOf,
  compoundFile,
  f64,
  u16,
  u32,
  xlsCell,
  xlsFormula,
  xlsRecord,
  xlsStream,
  xlsText,
} from '../../../../../test/support/books/records.js';
import { formulasOf, pivotsOf, refusalOf, valuesOf } from '../../testing/converted.js';
import { readShown } from '../../testing/read.js';

const xls = (records, globals = []) => compoundFile({ Workbook: xlsStream({ Data: records }, globals) });
const sharedLabel = (column, index) => xlsRecord(0xfd, u16(0, column, 0), u32(index));

it.each(['biff2', 'biff3', 'biff4', 'biff5', 'biff8'] as const)('reads the values of %s', async (bookType) => {
  const book = sheetjs.read(xlsx([['Ann', 7, -1.25, true, { error: '#N/A' }]]));
  expect(await valuesOf(sheetjs.write(book, { type: 'buffer', bookType }))).toEqual([['Ann', 7, -1.25, true, '#N/A']]);
});

describe('an export that names no code page', () => {
  const exported = (texts, encoding) =>
    bytesOf(
      xlsRecord(0x809, u16(0, 0x10, 0, 0)),
      texts.map((text, row) => {
        const bytes = iconv.encode(text, encoding);
        return xlsRecord(0x204, u16(row, 0, 0, bytes.length), bytes);
      }),
      xlsRecord(0x0a),
    );
  const TEXTS = ['姓名', '华东地区销售部', '长期合作的中介机构', '备注'];

  it.each(['gbk', 'utf8'])('has its %s detected', async (encoding) => {
    expect((await valuesOf(exported(TEXTS, encoding))).flat()).toEqual(TEXTS);
  });

  it('is read in the encoding that is given', async () => {
    expect(await valuesOf(exported(['Łódź'], 'cp1250'), { encoding: 'windows-1250' })).toEqual([['Łódź']]);
  });
});

it('reads texts that go on in the next record, where their characters may be wider', async () => {
  const texts = [
    xlsRecord(0xfc, u32(3, 3), u16(5), 0, Buffer.from('abc')),
    xlsRecord(0x3c, 1, Buffer.from('华东', 'utf16le'), u16(2), 0x0c, u16(1), u32(3), Buffer.from('xy'), u16(1)),
    xlsRecord(0x3c, u16(0), 7, 7, 7, xlsText('z')),
  ];
  expect(
    await valuesOf(
      xls(
        [0, 1, 2].map((at) => sharedLabel(at, at)),
        texts,
      ),
    ),
  ).toEqual([['abc华东', 'xy', 'z']]);
});

it('puts cells in order, takes the later of two in one place, and passes over a chart’s', async () => {
  const chart = [xlsRecord(0x809, u16(0x600, 0x20)), xlsCell(0, 0, 99), xlsRecord(0x0a)];
  const cells = [xlsCell(65_535, 0, 'last'), xlsCell(0, 1, 'old'), xlsCell(0, 0, 1), xlsCell(0, 1, 'new'), chart];
  expect(await valuesOf(xls(cells))).toEqual([[1, 'new'], ['last']]);
});

it('reads packed numbers, and dates that count from 1904', async () => {
  const packed = xlsRecord(
    0xbd,
    u16(0, 0),
    [(-5 << 2) | 2, (1234 << 2) | 3, 0x3ff80000].map((number) => [u16(0), u32(number)]),
    u16(2),
  );
  const styles = [0, 14].map((format) => xlsRecord(0xe0, u16(0, format), Buffer.alloc(16)));
  const file = xls([packed, xlsCell(0, 3, 1, 1)], [xlsRecord(0x22, u16(1)), styles]);
  expect(await readShown(file)).toEqual([['-5', '12.34', '1.5', '1904-01-02']]);
});

describe('a formula', () => {
  const number = (value) => [0x1e, u16(value)];
  const name = (text, flags, ...tokens) =>
    xlsRecord(
      0x18,
      u16(flags),
      0,
      text.length,
      u16(bytesOf(tokens).length, 0, 0),
      u32(0),
      xlsText(text, 1).subarray(1),
      tokens,
    );
  const GLOBALS = [
    xlsRecord(0x1ae, u16(1, 0x401)),
    xlsRecord(0x1ae, u16(1), xlsText('other.xls'), xlsText('Sheet1')),
    xlsRecord(0x17, u16(2, 0, 0, 0, 1, 0, 0)),
    name('TAX2019', 0, number(7)),
    name('_xlfn.IFNA', 0x0b),
    name('OwnMacro', 0x0e),
  ];

  it.each([
    ['brackets that its writer left to the order', [number(1), number(2), number(3), 0x04, 0x04], '1-(2-3)'],
    ['a whole column of the smaller sheet', [0x25, u16(0, 65_535, 0x4001, 0x4001), 0x22, 1, u16(4)], 'SUM(B:B)'],
    ['a sheet', [0x3a, u16(0, 4, 1)], `'Data'!$B$5`],
    ['a name that is a cell in an xlsx', [0x23, u32(1)], '_TAX2019'],
    ['a later function', [0x23, u32(2), number(1), number(2), 0x22, 3, u16(255)], '_xlfn.IFNA(1,2)'],
    ['another workbook', [0x3a, u16(1, 4, 1)], 'lost'],
    ['a macro', [0x23, u32(3), 0x22, 1, u16(255)], 'lost'],
    ['too few arguments', [number(1), 0x22, 1, u16(102)], 'lost'],
    ['an end that comes too soon', [0x1f, 0], 'lost'],
    ['no first cell to point to', [0x01, u16(7, 7)], 'lost'],
  ])('with %s', async (_, tokens, formula) => {
    const file = xls([xlsFormula(0, 0, 42, tokens)], GLOBALS);
    expect([await formulasOf(file), await valuesOf(file)]).toEqual([{ A1: formula }, [[42]]]);
  });

  it('that fills several cells is lost in them all', async () => {
    const array = xlsRecord(0x221, u16(0, 1), 0, 0, u16(0), u32(0), u16(7), 0x3a, u16(1, 4, 1));
    const cells = [xlsFormula(0, 0, 1, 0x01, u16(0, 0)), array, xlsFormula(1, 0, 2, 0x01, u16(0, 0))];
    expect(await formulasOf(xls(cells, GLOBALS))).toEqual({ A1: 'lost', A2: 'lost' });
  });
});

it('knows where a pivot table stands', async () => {
  const pivot = xlsRecord(0xb0, u16(2, 5, 3, 4), Buffer.alloc(36));
  expect(await pivotsOf(xls([xlsCell(0, 0, 1), pivot]))).toEqual([{ top: 3, bottom: 6, left: 4, right: 5 }]);
});

it('takes no embedded workbook for the file’s own', async () => {
  const inner = xlsStream({ Data: [xlsCell(0, 0, 'inner')] });
  const file = compoundFile({ Workbook: xlsStream({ Data: [xlsCell(0, 0, 'outer')] }), 'MBD0001/Workbook': inner });
  expect(await valuesOf(file)).toEqual([['outer']]);
  expect(await refusalOf(compoundFile({ 'Pool/Workbook': inner }))).toEqual({ code: 'file_not_spreadsheet' });
});

it('believes no count', async () => {
  const texts = xlsRecord(0xfc, u32(4e9, 4e9), xlsText('only'));
  const merges = xlsRecord(0xe5, u16(65_535));
  expect(await valuesOf(xls([sharedLabel(0, 0), merges], [texts, xlsRecord(0x17, u16(65_535))]))).toEqual([['only']]);
});

it('names the limit of its size, which is lower with a password', async () => {
  const encrypted = bytesOf(xlsRecord(0x809, u16(0x600, 5)), xlsRecord(0x2f), Buffer.alloc(20 * 2 ** 20));
  expect(await refusalOf(compoundFile({ Workbook: encrypted }))).toEqual({
    code: 'limit_encrypted_xls',
    bytes: 20 * 2 ** 20,
  });
  const vast = Buffer.alloc(256 * 2 ** 20 + 1);
  REPORT_XLS_STREAM.copy(vast);
  expect(await refusalOf(vast)).toEqual({ code: 'limit_xls', bytes: 256 * 2 ** 20 });
});

function withLoopedChain() {
  const file = compoundFile({ Workbook: bytesOf(REPORT_XLS_STREAM, Buffer.alloc(5_000)) });
  const start = file.readUInt32LE(file.indexOf(Buffer.from('Workbook', 'utf16le')) + 0x74);
  file.writeUInt32LE(start, 512 * (1 + file.readUInt32LE(0x4c)) + 4 * (start + 1));
  return file;
}

it.each([
  ['a sheet without its end', () => compoundFile({ Workbook: REPORT_XLS_STREAM.subarray(0, -4) }), 'file_cut_off'],
  ['sectors that lead in a circle', withLoopedChain, 'file_cut_off'],
  [
    'a text that is not there',
    () => xls([sharedLabel(0, 1)], [xlsRecord(0xfc, u32(1, 1), xlsText('a'))]),
    'file_damaged',
  ],
  [
    'a text of a wrong length',
    () => xls([], [xlsRecord(0xfc, u32(1, 1), u16(1), 0, Buffer.from('abc'))]),
    'file_damaged',
  ],
  ['a number that is cut short', () => xls([xlsRecord(0x203, u16(0, 0, 0), f64(1).subarray(4))]), 'file_damaged'],
  [
    'a style that is not there',
    () => xls([xlsCell(0, 0, 45_000, 40)], [xlsRecord(0xe0, Buffer.alloc(20))]),
    'file_damaged',
  ],
  ['no sheet', () => compoundFile({ Workbook: xlsStream({}) }), 'file_not_converted'],
])('refuses %s', async (_, build, code) => {
  expect(await refusalOf(build())).toMatchObject({ code });
});
