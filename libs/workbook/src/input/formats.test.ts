import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { csv, encrypted, questionOf, savedAs, xlsx } from '../../../../test/support/books/index.js';
import { rowsOfUpload, readShown, withInput } from '../testing/read.js';

const CHINESE = [
  ['姓名', '地区', '备注'],
  ['张三', '华东', '长期合作的中介机构, "重点"'],
  ['李四', '华北', '第一行\n第二行'],
];
const FRENCH = [
  ['Nom', 'Ville', 'Prix'],
  ['Hélène', 'Besançon', '1,50 €'],
  ['François', 'Orléans', '2,75 €'],
];

describe('a CSV', () => {
  it.each([
    [CHINESE, {}],
    [CHINESE, { bom: true }],
    [CHINESE, { encoding: 'gb18030' }],
    [CHINESE, { encoding: 'utf16le', bom: true, delimiter: '\t' }],
    [CHINESE, { newline: '\n', delimiter: '|' }],
    [CHINESE, { newline: '\r' }],
    [FRENCH, { encoding: 'windows-1252', delimiter: ';' }],
    [
      [
        ['José Núñez', 'Málaga'],
        ['João Conceição', 'São Paulo'],
      ],
      { encoding: 'windows-1252' },
    ],
    [
      [
        ['Name', 'Region'],
        ['Zoë', '\x1b[1m华南\x1b[0m'],
      ],
      {},
    ],
  ])('is read however it was saved (%#)', async (rows, how) => {
    expect(await readShown(csv(rows, how))).toEqual(rows);
  });

  it.each([
    ['sep=;\r\na,b;c\r\n', [['a,b', 'c']]],
    [
      'a,b\r\n1,"2"\n3,4\r\n',
      [
        ['a', 'b'],
        ['1', '2'],
        ['3', '4'],
      ],
    ],
    ['Report, May\n\na;b\n1,5;2,5\n3,5;4,5', [['Report, May'], ['a', 'b'], ['1,5', '2,5'], ['3,5', '4,5']]],
    ['Name\nAnn; Bob\nCy\n', [['Name'], ['Ann; Bob'], ['Cy']]],
    [
      'size,n\n5" pipe,2\n',
      [
        ['size', 'n'],
        ['5" pipe', '2'],
      ],
    ],
  ])('%j has the right fields', async (file, rows) => {
    expect(await readShown(file)).toEqual(rows);
  });

  it('numbers its rows as a spreadsheet would, across chunks', async () => {
    const rows = Array.from({ length: 9_000 }, (_, at) => (at % 7 === 3 ? [] : [`${at + 1}`, '两\r\n"行"']));
    const read = await rowsOfUpload(csv(rows));
    expect(read.map(({ number, cells }) => [`${number}`, cells[1]?.value])).toEqual(
      rows.filter((row) => row.length > 0),
    );
  });

  it.each([
    ['to the end', 'a,b\n"1,2\n3,4\n'],
    ['until another opens', 'a,b\n"1,2\n3,"4"\n5,6\n'],
    ['for megabytes', `a,b\n"1,2\n${'3,4\n'.repeat(600_000)}`],
  ])('names the row whose quote stays open %s', async (_, file) => {
    await expect(rowsOfUpload(file)).rejects.toMatchObject({ code: 'unreadable_file', text: { params: { row: 2 } } });
  });
});

describe('another format', () => {
  const book = xlsx([['名单'], [], ['007', { value: 44259, format: 'yyyy-mm-dd' }, 1.5, { error: '#N/A' }]], {
    merges: ['A1:C1'],
  });

  it.each([
    ['xls', 'xls'],
    ['xlsb', 'xlsb'],
    ['xlml', 'XML'],
  ] as const)('keeps its values and merges (%s)', async (type, convertedFrom) => {
    const file = savedAs(book, type);
    expect(await readShown(file)).toEqual([['名单'], ['007', '2021-03-04', '1.5', '#N/A']]);
    await withInput(file, async (input) => {
      expect(input).toMatchObject({ format: 'xlsx', convertedFrom });
      expect(await input.sheets[0].merges()).toEqual([{ top: 1, left: 1, bottom: 1, right: 3 }]);
    });
  });

  it('may be OpenDocument', async () => {
    expect(await readShown(savedAs(xlsx(CHINESE), 'ods'))).toEqual(CHINESE);
  });

  it('may be a web page with a heading, merges and several tables', async () => {
    const page = `<html><head><title>x</title><style>td{}</style></head><h1>Sales</h1><table><tr><td>May</table>
      <table><tr><td rowspan=2>North<td>a<br>b<tr><td>c<tr><td colspan="2">&nbsp;</td><td>d</table>`;
    expect(await readShown(page)).toEqual([['Sales'], ['May'], ['North', 'a\nb'], ['', 'c'], ['', '', 'd']]);
  });

  it('may be a web page, whose long numbers stay text', async () => {
    const page = `<html><body><table><tr><th>证件号码<th>编号<th>金额<th>备注</tr>
      <tr><td>110101199003074514</td><td>007</td><td>1,234.50</td><td><b>长期合作</b> &amp; 重点</td></tr></table></body></html>`;
    const [header, row] = await rowsOfUpload(iconv.encode(page, 'gbk'));
    expect(header.cells.map((cell) => cell?.value)).toEqual(['证件号码', '编号', '金额', '备注']);
    expect(row.cells.map((cell) => cell?.value)).toEqual(['110101199003074514', '007', 1234.5, '长期合作 & 重点']);
  });
});

it('a protected workbook asks for its password until it is right', async () => {
  const file = encrypted(xlsx(CHINESE), '秘密1');
  expect(await questionOf(rowsOfUpload(file))).toMatchObject({ option: 'password', prompt: { code: 'ask_password' } });
  expect(await questionOf(rowsOfUpload(file, { password: 'x' }))).toMatchObject({
    prompt: { code: 'ask_password_again' },
  });
  expect(await readShown(file, { password: '秘密1' })).toEqual(CHINESE);
});
