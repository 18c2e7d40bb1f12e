import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { csv, grid, HEADER, question, SALES, split, xlsx } from '../testing/split.js';

const rowsIn = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, bytes]) => [name.replace(/\.\w+$/, ''), grid(bytes).map(String)]),
  );

describe.each([
  ['a workbook', xlsx],
  ['a CSV', csv],
])('the parts of %s', (_, save) => {
  const parts = async (rows, options) => rowsIn((await split(save(rows), options)).files);

  it('never get a first record as their header', async () => {
    expect(await question(save(SALES), { column: 'A' })).toMatchObject({ option: 'has_header' });
    expect(await parts(SALES, { column: 'A', has_header: false })).toEqual({
      North: ['North,Ann,10', 'North,Cy,40', 'North,Ed,160'],
      South: ['South,Bob,20', 'South,Di,80', 'South,Flo,320'],
    });
  });

  it('keep two people of one name apart, or together, as the sender says', async () => {
    const people = ['Ann', 'Bob', 'Cy', 'Di', 'Ed', 'Flo', 'Ann'].map((name, at) => [`E10${at}`, name, 900 + at]);
    const rows = [['Staff number', 'Name', 'Pay'], ...people];
    expect(await question(save(rows), { column: 'Name' })).toMatchObject({ option: 'namesakes' });
    const apart = await parts(rows, { column: 'Name', namesakes: 'separate' });
    expect([apart['Ann - E100'].slice(1), apart['Ann - E106'].slice(1)]).toEqual([['E100,Ann,900'], ['E106,Ann,906']]);
    expect((await parts(rows, { column: 'Name', namesakes: 'keep' })).Ann).toHaveLength(3);
  });

  it('tell a person’s id from an order’s number in any language', async () => {
    const names = ['Ann Lee', 'Bo Kim', 'Cy Dunn', 'Di Ross', 'Ed Moss', 'Ann Lee'];
    const week = (first) => names.map((name, at) => [`K-${first + at}`, name, 900.5 + at]);
    const header = ['Tunnus', 'Nimi', 'Palkka'];
    const twoWeeks = save([header, ...week(510), ...week(510)]);
    expect(await question(twoWeeks, { column: 'Nimi' })).toMatchObject({ option: 'namesakes' });
    expect(Object.keys(await parts([header, ...week(510)], { column: 'Nimi' }))).toHaveLength(5);
  });

  it('are named and filed by any column that has one value in each', async () => {
    const options = { column: 'Customer', name_template: '{customer} {Amount}', folder_template: 'Pay/{Region}' };
    expect(Object.keys(await parts([HEADER, ...SALES.slice(0, 3)], options))).toEqual([
      'Pay/North/Ann 10',
      'Pay/South/Bob 20',
      'Pay/North/Cy 40',
    ]);
  });

  it('get no folder from a slash or dots in a cell', async () => {
    const rows = [HEADER, ['../up', 'Ann', 1], ['..', 'Bob', 2]];
    for (const path of Object.keys(await parts(rows, { column: 'Customer', folder_template: '{Region}' })))
      expect(path).toMatch(/^[^./][^/]*\/(Ann|Bob)$/);
  });

  it.each([
    ['{部门}工资', 'placeholder_unknown'],
    ['{Customer}', 'placeholder_varies'],
  ])('are not named %s', async (name_template, code) => {
    await expect(parts([HEADER, ...SALES], { name_template })).rejects.toMatchObject({ text: { code } });
  });

  it('get the rows of a second list in another order only when told, and never each other’s', async () => {
    const rows = [HEADER, ...SALES, ['Customer', 'Amount', 'Region'], ['Gus', 7, 'South'], ['Hal', 9, 'North']];
    expect(await question(save(rows), {})).toMatchObject({ option: 'surroundings' });
    const { North, South } = await parts(rows, { surroundings: 'data' });
    expect([/Hal/, /Gus/].map((name) => [name.test(North), name.test(South)])).toEqual([
      [true, false],
      [false, true],
    ]);
  });
});

describe('the parts of a CSV', () => {
  it('never take a row that an unquoted comma has shifted', async () => {
    const file = Buffer.from('Name,Region,Amount\nAnn,North,1\nSmith, Bob,South,2\nCy,South,3\nDi,North,4\n');
    await expect(split(file)).rejects.toMatchObject({ text: { params: { row: 3 } } });
  });

  it.each([
    ['utf-8', '\ufeff'],
    ['windows-1252', ''],
  ])('declare their separator as a source in %s does', async (encoding, mark) => {
    const { files } = await split(iconv.encode('sep=|\r\nRegion|Name\r\nNorth|Jürgen\r\nSouth|Ann\r\n', encoding), {
      encoding,
    });
    expect(files['North.csv']).toEqual(iconv.encode(`${mark}sep=|\r\nRegion|Name\r\nNorth|Jürgen\r\n`, encoding));
  });
});
