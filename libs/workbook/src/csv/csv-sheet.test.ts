import { describe, expect, it } from 'vitest';
import { csv, questionOf } from '../../../../test/support/books/index.js';
import { openAsWorkbook } from '../index.js';
import { rowsOfUpload, readShown, withInput } from '../testing/read.js';

const HEADER = 'id,name,city,amount,note';
const LAST = '9,Di,Rome,40,ok';

describe('rows inside a cell', () => {
  it.each([
    ['a quote that a later 5" closes', '1,Ann,Paris,10,"big pipe\n2,Bob,Rome,20,x\n3,Cy,Oslo,30,pipe 5"'],
    ['the same over a short row', '1,Ann,Paris,10,"big pipe\n2,Bob,Rome\n3,Cy,Oslo,30,pipe 5"'],
    ['the same over an empty row', '1,Ann,Paris,10,"big pipe\r\n\r\n3,Cy,Oslo,30,pipe 5"'],
    ['a quote that closes in a later column', '1,"Ann,Paris,10,x\n2,Bob,Rome,20,5"'],
    ['a quote that closes in an earlier column', '1,Ann,Paris,10,"x\n2",Bob,Rome,20,y'],
    ['a quote that closes in a short row', '1,Ann,Paris,10,"x\n2,Bob,Rome 5"'],
    ['ditto marks in the last column', '2,Bob,Rome,20,"\n3,Cy,Oslo,30,"'],
    ['ditto marks in the middle', '2,Bob,",20,a\n3,Cy,",30,b'],
    ['ditto marks side by side', '2,",",20,a'],
    ['ditto marks in one row', '2,",Rome,20,"'],
    ['a lone CR among LFs', '1,Ann,Paris,10,a\r2,Bob,Rome,20,b'],
  ])('are asked about, and can be separated: %s', async (_, rows) => {
    const file = `${HEADER}\n${rows}\n${LAST}\n`;
    expect(await questionOf(rowsOfUpload(file))).toMatchObject({
      option: 'rows_in_cells',
      prompt: { params: { row: 2 } },
    });
    const lines = file.split(/\r\n?|\n/).map((line, at) => [at + 1, line.split(',')]);
    const separate = await rowsOfUpload(file, { rows_in_cells: 'separate' });
    expect(separate.map(({ number, cells }) => [number, cells.map((cell) => cell?.value)])).toEqual(
      lines.filter(([, fields]) => fields[0] !== ''),
    );
  });

  it.each([
    ['semicolons', 'a;b\r\n1;x\r\n2;"pipe\r\n3;hose 5"\r\n', 3],
    ['spaces after the commas', 'a, b, c\n1, x, y\n"2, x, y\n3", x, y\n', 3],
    ['a lone LF among CRs', 'a,b\r1,"2"\r3,4\n5,6\r7,8\r', 3],
    ['a title, and thousands of rows before', `Report\n${'a,b,c\n'.repeat(30_000)}1,2,"\n3,4,"\n`, 30_002],
  ])('are found with %s', async (_, file, row) => {
    expect(await questionOf(rowsOfUpload(file))).toMatchObject({ prompt: { params: { row } } });
  });

  it('can be kept as one cell, with one warning', async () => {
    const file = 'a,b\n1,"x\ny,z"\n2,"x\ny,z"\n';
    const read = async ({ sheets: [sheet] }, { warnings }) => {
      for (const pass of [sheet.rows(), sheet.rows()]) for await (const batch of pass) void batch;
      return warnings;
    };
    const options = { rows_in_cells: 'keep' };
    expect(await withInput(file, read, options)).toEqual([{ code: 'csv_rows_in_cell', params: { row: 2 } }]);
    expect((await readShown(file, options))[2]).toEqual(['2', 'x\ny,z']);
  });

  it.each(['1 Main St\nLeeds, UK', 'x\n', 'a\nb\nc', 'Hello,\nwe need a, b, c, d, e\nThanks', ',', '5" pipe\n6" pipe'])(
    'are not seen in the cell %j, wherever it stands',
    async (cell) => {
      for (const width of [1, 2, 3, 5]) {
        for (const column of new Set([0, width >> 1, width - 1])) {
          const plain = Array(width).fill('v');
          const rows = [plain, plain.with(column, cell), plain];
          expect(await readShown(csv(rows))).toEqual(rows);
        }
      }
    },
  );
});

it.each([
  ['sep=|\r\na|b\r\n', true],
  ['a|b\r\n1|2\r\n', false],
])('says whether %j declares its delimiter', async (file, declaresDelimiter) => {
  await withInput(file, async (input) =>
    expect(input).toMatchObject({ delimiter: '|', sheets: [{ declaresDelimiter }] }),
  );
});

describe('what keeps Excel from changing a value', () => {
  it.each([
    ['="007","=""a""""b""",=""', ['007', 'a"b', '']],
    ['`东店,`100.00,`', ['东店', '100.00', '']],
    ['East,`4200001,5', ['East', '4200001', '5']],
    ['=A1,="a"&"b",`s-Gravenhage', ['=A1', '="a"&"b"', '`s-Gravenhage']],
    ['`ls`,`cd`,`rm`', ['`ls`', '`cd`', '`rm`']],
  ])('in %s is no part of it', async (line, values) => {
    expect((await readShown(`a,b,c\n${line}\n`))[1]).toEqual(values);
  });

  it('stays in the records', async () => {
    await withInput('a,b\n="007",`1\n', async (input) => {
      const { value } = await input.sheets[0].records().next();
      expect(value.records[1]).toEqual(['="007"', '`1']);
    });
  });
});

it.each([
  [
    ['1.250', '7.690,50', '="12"', '980'],
    ['1.250', '7.690,50', '12', 980],
  ],
  [
    ['1,250', '7,690.50'],
    [1250, 7690.5],
  ],
])('as a workbook, has numbers only where %j can be read in one way', async (fields, values) => {
  const found = await withInput(`a;b\n${fields.map((field) => `x;${field}\n`).join('')}`, async (input, context) => {
    const book = await openAsWorkbook(input, context);
    const all = [];
    for await (const { rows } of book.sheets[0].rows()) all.push(...rows.map(({ cells }) => cells[1].value));
    await book.close();
    return all.slice(1);
  });
  expect(found).toEqual(values);
});
