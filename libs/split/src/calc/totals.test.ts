import { describe, expect, it } from 'vitest';
import { entriesOf, f, grid, HEADER, NORTH, patched, SALES, SHEET_PATH, split, xlsx } from '../testing/split.js';

async function northFooter(...footer) {
  const { files, warnings } = await split(xlsx([HEADER, ...SALES, ...footer]));
  expect(Object.keys(files)).toEqual(['North.xlsx', 'South.xlsx']);
  const recalculates = entriesOf(files['North.xlsx'])['xl/workbook.xml'].includes('fullCalcOnLoad');
  return { rows: grid(files['North.xlsx']).slice(4), warnings, recalculates };
}

describe('a total under the table', () => {
  it('covers the part’s rows, and so does what builds on it', async () => {
    const footer = [
      ['Total', f('COUNTA(B2:B7)', 6), f('SUM(C2:C7)', 630)],
      ['Tax', null, f('C8*10%', 63)],
      [],
      ['Prices exclude tax.'],
    ];
    expect(await northFooter(...footer)).toEqual({
      rows: [
        ['Total', '=COUNTA(B2:B4) → 3', '=SUM(C2:C4) → 210'],
        ['Tax', null, '=C5*10% → 21'],
        [],
        ['Prices exclude tax.'],
      ],
      warnings: [],
      recalculates: false,
    });
  });

  it('is found by its formula alone, or by its sum alone', async () => {
    expect((await northFooter([null, null, f('SUM(C2:C7)', 630)])).rows).toEqual([[null, null, '=SUM(C2:C4) → 210']]);
    expect((await northFooter(['Both', null, 630])).rows).toEqual([['Both', null, 210]]);
  });

  it('stores no value that it cannot work out', async () => {
    expect(await northFooter(['合 计', null, f('SKEW(C2:C7)', 118)])).toEqual({
      rows: [['合 计', null, '=SKEW(C2:C4) → null']],
      warnings: ['figures_pending'],
      recalculates: true,
    });
  });

  it('is summed anew if it was typed, and emptied if it is no sum', async () => {
    expect(
      await northFooter(
        ['Total', 6, 630],
        ['Average', null, 105],
        [],
        ['合计：630元'],
        ['Printed', new Date('2024-01-01')],
      ),
    ).toMatchObject({
      rows: [['Total', 3, 210], ['Average'], [], ['合计：210元'], ['Printed', 45292]],
      warnings: ['doubtful_left_out', 'figures_summed'],
    });
  });

  it('is emptied if it reads a row that the part lacks', async () => {
    expect(await northFooter(['Total', f('B3', 'Bob')])).toMatchObject({
      rows: [['Total']],
      warnings: ['figures_emptied'],
    });
  });

  it('passes over hidden rows where SUBTOTAL does', async () => {
    const book = xlsx([HEADER, ...SALES, ['Total', f('SUBTOTAL(9,C2:C7)', 630), f('SUBTOTAL(109,C2:C7)', 620)]]);
    const { files } = await split(patched(book, { [SHEET_PATH]: (xml) => xml.replace('<row r="2"', '$& hidden="1"') }));
    expect(grid(files['North.xlsx'])[4]).toEqual(['Total', '=SUBTOTAL(9,C2:C4) → 210', '=SUBTOTAL(109,C2:C4) → 200']);
  });

  it('goes with the rest of the footer on request', async () => {
    const { files } = await split(xlsx([HEADER, ...SALES, ['Total', null, 630], ['Note: net.']]), { footer: 'drop' });
    expect(grid(files['North.xlsx'])).toEqual([HEADER, ...NORTH]);
  });
});

describe('a figure above the data', () => {
  it('is worked out anew, while a year stays', async () => {
    const titles = [
      ['Sales', 2024],
      [],
      ['Revenue:', 630],
      ['Total due:', 700],
      ['Best:', f('MAX(C8:C1000)', 320)],
      [],
    ];
    const { files } = await split(xlsx([...titles, HEADER, ...SALES, [], ['Fee:', null, 5]]));
    expect(grid(files['North.xlsx']).slice(0, 5)).toEqual([
      ['Sales', 2024],
      [],
      ['Revenue:', 210],
      ['Total due:'],
      ['Best:', '=MAX(C8:C997) → 160'],
    ]);
  });

  it('may stand right under the header', async () => {
    const { files } = await split(xlsx([HEADER, ['合计', null, f('SUM(C3:C8)', 630)], ...SALES]));
    expect(grid(files['North.xlsx'])).toEqual([HEADER, ['合计', null, '=SUM(C3:C5) → 210'], ...NORTH]);
  });
});

describe('subtotals', () => {
  const grouped = (first, second, grand) =>
    xlsx([HEADER, ['North', 'Ann', 10], ['North', 'Bob', 20], first, ['华东', 'Ann', 40], second, grand]);
  const excel = grouped(
    ['North Total', null, f('SUBTOTAL(9,C2:C3)', 30)],
    ['华东 汇总', null, f('SUBTOTAL(9,C5:C5)', 40)],
    ['Grand Total', null, f('SUBTOTAL(9,C2:C5)', 70)],
  );

  it('follow their group', async () => {
    const { files, outcome } = await split(excel);
    expect(outcome.result).toEqual({ rows: 3, files: 2 });
    expect(grid(files['North.xlsx']).slice(3)).toEqual([
      ['North Total', null, '=SUBTOTAL(9,C2:C3) → 30'],
      ['Grand Total', null, '=SUBTOTAL(9,C2:C4) → 30'],
    ]);
    expect(grid(files['华东.xlsx']).slice(2)).toEqual([
      ['华东 汇总', null, '=SUBTOTAL(9,C2:C2) → 40'],
      ['Grand Total', null, '=SUBTOTAL(9,C2:C2) → 40'],
    ]);
  });

  it('cover the part’s share of their group when the split is by another column', async () => {
    const { files } = await split(excel, { column: 'Customer' });
    expect(grid(files['Bob.xlsx']).slice(1)).toEqual([
      ['North', 'Bob', 20],
      ['North Total', null, '=SUBTOTAL(9,C2:C2) → 20'],
      ['Grand Total', null, '=SUBTOTAL(9,C2:C3) → 20'],
    ]);
  });

  it('may be typed, or added up by name', async () => {
    const typed = await split(grouped(['小计', null, 30], ['小计', null, 40], ['合计', null, 70]));
    expect(grid(typed.files['华东.xlsx']).slice(1)).toEqual([
      ['华东', 'Ann', 40],
      ['小计', null, 40],
      ['合计', null, 40],
    ]);
    const added = await split(
      grouped(['小计', null, f('SUM(C2:C3)', 30)], ['小计', null, f('SUM(C5:C5)', 40)], ['合计', null, f('C4+C6', 70)]),
    );
    expect(grid(added.files['华东.xlsx']).at(-1)).toEqual(['合计', null, '=C3 → 40']);
  });

  it('may stand above their group', async () => {
    const rows = [
      ['North Total', null, f('SUBTOTAL(9,C3:C4)', 50)],
      ...NORTH.slice(0, 2),
      ['South Total', null, f('SUBTOTAL(9,C6:C6)', 20)],
      SALES[1],
    ];
    const { files } = await split(xlsx([HEADER, ...rows]));
    expect(grid(files['South.xlsx']).slice(1)).toEqual([['South Total', null, '=SUBTOTAL(9,C3:C3) → 20'], SALES[1]]);
  });
});
