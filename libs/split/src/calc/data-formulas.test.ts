import { expect, it } from 'vitest';
import { entriesOf, f, grid, HEADER, patched, SALES, SHEET_PATH, split, xlsx } from '../testing/split.js';

/** A rate in E1, the header in row 2, data in rows 3 to 8, and a total in C9. Each row's formula gives 7. */
const book = (formulaOf, sales = SALES) =>
  xlsx([
    ['Sales', null, null, null, 2],
    [...HEADER, 'Result'],
    ...sales.map((row, at) => [...row, f(formulaOf(at + 3), 7)]),
    ['Total', null, f('SUM(C3:C8)', 630)],
  ]);

async function southOf(content, options?) {
  const { files, warnings } = await split(content, options);
  return [
    grid(files['South.xlsx'])
      .slice(2, 5)
      .map((row) => row[3]),
    warnings,
  ];
}

const named = (content, formula) =>
  patched(content, {
    'xl/workbook.xml': (xml) =>
      xml.replace('</sheets>', `$&<definedNames><definedName name="Some">${formula}</definedName></definedNames>`),
  });

it.each([
  [(row) => `IF(B${row}="C3",LOG10(1),$C${row}*$E$1+E1)`],
  [(row) => `SUM(A${row}:C$${row},Data!C${row},${row}:${row})&"<"`],
  [(row) => `VLOOKUP(A${row},$A$1:$C$2,2)`],
])('keeps a formula live that reads its own row and the title (%#)', async (formulaOf) => {
  expect(await southOf(book(formulaOf))).toEqual([[3, 4, 5].map((row) => `=${formulaOf(row)} → 7`), []]);
});

it.each([
  ['a running sum', (row) => `SUM(C$3:C${row})`],
  ['a share of the total', (row) => `C${row}/$C$9`],
  ['a rank in the column', (row) => `RANK(C${row},C:C)`],
  ['a serial number', () => 'ROW()-2'],
  ['an address in text', () => 'INDIRECT("C3")'],
  ['one longer than Excel allows', () => '1+'.repeat(20_000) + '1'],
  ['another workbook', () => '[1]Prices!A1'],
])('turns %s into its value', async (_, formulaOf) => {
  expect(await southOf(book(formulaOf))).toEqual([[7, 7, 7], ['formulas_frozen']]);
});

it('keeps a reference to a neighbour only where the part has that row', async () => {
  const sorted = SALES.toSorted(([one], [other]) => one.localeCompare(other));
  expect((await southOf(book((row) => `C${row - 1}`, sorted)))[0]).toEqual([7, '=C3 → 7', '=C4 → 7']);
});

it.each([
  (row) => `SUM($C$3:INDEX(C${row},1))`,
  (row) => `SUM(INDEX($C$3,1):C${row})`,
  (row) => `SUM(Data!$C$3:Data!C${row})`,
  (row) => `SUM($C$3:IF($E$1=2,C${row},$C$3))`,
])('counts the rows between the ends of a range as read (%#)', async (formulaOf) => {
  const { files } = await split(book(formulaOf));
  expect(
    grid(files['North.xlsx'])
      .slice(2, 5)
      .map((row) => row[3]),
  ).toEqual([`=${formulaOf(3)} → 7`, 7, 7]);
});

it('follows defined names', async () => {
  const content = book((row) => `C${row}*Some`);
  expect((await southOf(named(content, 'Data!$E$1')))[0][0]).toBe('=C3*Some → 7');
  expect((await southOf(named(content, 'Data!$C$3:$C$8')))[0][0]).toBe(7);
  expect((await southOf(named(content, 'Some+1')))[0][0]).toBe(7);
});

it('spells out shared formulas, and moves an array formula’s range', async () => {
  const content = book((row) => `C${row}*$E$1`);
  const shared = (xml) =>
    xml
      .replace('<f>C3*', '<f t="shared" ref="D3:D8" si="4">C3*')
      .replace(/<f>C\d\*\$E\$1<\/f>/g, '<f t="shared" si="4"/>');
  const expected = [3, 4, 5].map((row) => `=C${row}*$E$1 → 7`);
  expect(await southOf(patched(content, { [SHEET_PATH]: shared }))).toEqual([expected, []]);

  const arrays = patched(content, { [SHEET_PATH]: (xml) => xml.replace(/<f>C(\d)\*/g, '<f t="array" ref="D$1">C$1*') });
  const { files } = await split(arrays);
  expect(entriesOf(files['South.xlsx'])[SHEET_PATH].toString()).toContain('<f t="array" ref="D5">C5*$E$1</f>');
});

it('says so when a formula that must become its value has none', async () => {
  const rows = SALES.map((row, at) => [...row, f(`SUM(C$2:C${at + 2})`)]);
  expect((await split(xlsx([[...HEADER, 'So far'], ...rows]))).warnings).toContain('formulas_without_values');
});
