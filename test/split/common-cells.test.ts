import { describe, expect, it } from 'vitest';
import {
  csv,
  csvRowsOf,
  entriesOf,
  patched,
  SHEET_PATH,
  f,
  grid,
  HEADER,
  NORTH,
  question,
  SALES,
  savedAs,
  split,
  workbook,
  xlsx,
} from '../../libs/split/src/testing/split.js';
import { everyByteOf, xmlOf } from './parts.js';
import { listRule, nameOf, png, report, table } from './report/index.js';

describe('a title’s formula that reads a dropped sheet', () => {
  const board = [[f('MAX(Data!C4:C9)', 320), 'March 2026', f('A1*2', 640), 4500, f('INDIRECT("Data!C9")', 320)]];
  const titleIn = async (title, options = {}) => {
    const book = workbook([
      { name: 'Data', rows: [['Sales', title], [], HEADER, ...SALES] },
      { name: 'Board', rows: board },
    ]);
    return grid((await split(book, { sheet: 'Data', ...options })).files['North.xlsx'])[0].at(1);
  };

  it.each([
    ['is worked out anew where that reads the table', f('Board!A1', 320), '=(MAX(Data!C4:C6)) → 160'],
    ['also in two steps', f('Board!C1+1', 641), '=((MAX(Data!C4:C6))*2)+1 → 321'],
    ['keeps plain words', f('"For "&Board!B1', 'For March 2026'), 'For March 2026'],
    ['loses a figure', f('Board!D1', 4500), undefined],
    ['is left out where it mixes one with the table’s', f('SUM(C4:C9)/Board!D1', 0.14), undefined],
    ['or where its inputs cannot be told', f('IF(Board!E1>300,"Met","Missed")', 'Met'), undefined],
  ])('%s', async (_, title, expected) => expect(await titleIn(title)).toBe(expected));

  it('keeps its value on request', async () =>
    expect(await titleIn(f('Board!E1', 320), { doubtful: 'keep' })).toBe(320));
});

it('leaves out what Google Sheets froze around the table, and keeps a row’s own value', async () => {
  const frozen = (value) =>
    f(`IFERROR(__xludf.DUMMYFUNCTION("FILTER(Staff!A:A,""Bob"")"),${JSON.stringify(value)})`, value);
  const rows = SALES.map(([region, customer, amount]) => [region, frozen(customer), amount]);
  const { files } = await split(xlsx([['Largest:', frozen(8)], [], HEADER, ...rows]));
  expect(grid(files['North.xlsx'])).toEqual([['Largest:'], [], HEADER, ...NORTH]);
});

it('takes no result of a formula that a conversion lost for a typed number', async () => {
  const book = xlsx([
    ['Smallest:', f('SMALLEST(C5:C10)', 10)],
    ['Month:', 11],
    [],
    HEADER,
    ...SALES,
    ['Total', null, f('ADD(C5:C10)', 630)],
  ]);
  const rows = grid((await split(savedAs(book, 'ods'))).files['South.xlsx']);
  expect([rows[0], rows[1], rows.at(-1)]).toEqual([['Smallest:'], ['Month:', 11], ['Total', null, 420]]);
});

describe('a typed number that formulas read', () => {
  it('stays where it is a constant of the rows, or a rate of the totals', async () => {
    const rows = SALES.map((row, at) => [...row, f(`C${at + 4}*$B$1`, 37.5 * row[2])]);
    const footer = [['Total', null, f('SUM(C4:C9)', 630)], [], ['VAT:', 0.19, f('C10*B12', 119.7)]];
    const part = grid(
      (await split(xlsx([['Rate:', 37.5], [], [...HEADER, 'Pay'], ...rows, ...footer]))).files['North.xlsx'],
    );
    expect([part[0], part[3][3], part.at(-1)]).toEqual([
      ['Rate:', 37.5],
      '=C4*$B$1 → 375',
      ['VAT:', 0.19, '=C7*B9 → 39.9'],
    ]);
  });

  it('takes the formulas with it where it is left out', async () => {
    const footer = [
      ['Total', null, f('SUM(C2:C7)', 630)],
      ['Discount:', null, 55],
      ['Due:', null, f('C8-C9', 575)],
    ];
    expect(grid((await split(xlsx([HEADER, ...SALES, ...footer]))).files['North.xlsx']).slice(5)).toEqual([
      ['Discount:'],
      ['Due:'],
    ]);
  });
});

describe.each([
  ['xlsx', xlsx, grid],
  ['csv', csv, csvRowsOf],
])('in a file of type %s', (extension, saved, read) => {
  const northOf = async (rows, options = {}) =>
    read((await split(saved(rows), options)).files[`North.${extension}`]).map((row) =>
      row.join('|').replace(/\|+$/, ''),
    );

  it('a remark that touches a row is that row’s, unless it names another’s value', async () => {
    const remarks = { 0: ['paid 45 in advance'], 2: ['less than Flo'], 4: [null, null, 'budget 4,500'] };
    const rows = await northOf([HEADER, ...SALES.map((row, at) => [...row, ...(remarks[at] ?? [])])]);
    expect(rows.slice(1)).toEqual(['North|Ann|10|paid 45 in advance', 'North|Cy|40', 'North|Ed|160']);
  });

  it('a band and a subtotal pass the gate', async () => {
    const groups = [
      ['Team: Red'],
      ...SALES.slice(0, 3),
      ['Subtotal', null, 70],
      ['Team: Blue, led by Flo'],
      ...SALES.slice(3),
      ['Subtotal', null, 560],
    ];
    expect((await northOf([HEADER, ...groups])).filter((line) => /^[TS]/.test(line))).toEqual([
      'Team: Red',
      'Subtotal||50',
      'Subtotal||160',
    ]);
  });

  it('a subtotal is worked out anew though another part has its amount', async () => {
    const rows = [
      ['North', 'Ann', 10_001.5],
      ['South', 'Bob', 20_002],
      ['Subtotal', null, 30_003.5],
      ['South', 'Di', 30_003.5],
      ['North', 'Ed', 7],
      ['Subtotal', null, 30_010.5],
    ];
    expect((await northOf([HEADER, ...rows]))[2]).toBe('Subtotal||10001.5');
  });

  it('the review lists the items, and one can be kept by its id', async () => {
    const rows = [
      ['Sales'],
      [],
      HEADER,
      ...SALES,
      ['Total', null, 630],
      [],
      ['Pay within 30 days.'],
      ['Note: Flo is away.'],
    ];
    const { items } = await question(saved(rows), { review: true });
    expect(items.map(({ text, verdict, reason }) => [text, verdict, reason])).toEqual([
      ['Pay within 30 days.', 'left_out', 'figure'],
      ['Note: Flo is away.', 'left_out', 'names_another'],
      ['Sales', 'plain', undefined],
      ['Total', 'plain', undefined],
      ['630', 'recomputed', undefined],
    ]);
    expect((await northOf(rows, { keep_items: items[0].id })).at(-1)).toBe('Pay within 30 days.');
    expect((await northOf(rows, { doubtful: 'keep' })).at(-1)).toBe('Note: Flo is away.');
  });
});

it('leaves out a remark whose formula reads other rows', async () => {
  const rows = SALES.map((row, at) => [
    ...row,
    at === 0 ? f('COUNTIF(C2:C7,">50")', 3) : at === 2 ? f('C4/8', 5) : null,
  ]);
  const { files } = await split(xlsx([HEADER, ...rows]));
  expect(grid(files['North.xlsx']).map((row) => row.at(3))).toEqual([undefined, undefined, '=C3/8 → 5', undefined]);
});

it.each([
  ['Checked by audit', 'Checked by audit'],
  ['Ann did best', undefined],
  ['Budget 4,500', undefined],
])('judges the remark “%s” for every part whose rows it is merged over', async (remark, shown) => {
  const book = xlsx([HEADER, [...SALES[0], remark], ...SALES.slice(1)], { merges: ['D2:D7'] });
  expect(grid((await split(book)).files['South.xlsx'])[1].at(3)).toBe(shown);
});

it('leaves out a name that stands for another part’s amount', async () => {
  const { files } = await split(
    report([({ book }) => book.add('definedNames', nameOf('Best', '70014'), nameOf('Cap', '90000'))]),
  );
  expect(xmlOf(files['North.xlsx'], 'xl/workbook.xml').match(/(?<=<definedName name=")\w+/g)).toEqual(['Cap']);
});

it('renames a sheet where its name is another part’s value', async () => {
  const { files } = await split(
    xlsx([HEADER, ...SALES, ['Total', null, f("SUM('Flo''s list'!C2:C7)", 630)]], { name: "Flo's list" }),
  );
  expect(everyByteOf(files['North.xlsx'])).not.toContain('Flo');
  expect(grid(files['North.xlsx'], 'Sheet1').at(-1)).toEqual(['Total', null, "=SUM('Sheet1'!C2:C4) → 210"]);
  expect(grid(files['South.xlsx'], "Flo's list")).toHaveLength(5);
});

it('renames a table whose name is another part’s value', async () => {
  const renamed = (xml) => xml.replaceAll('Deals', 'Deals_of_South');
  const book = report([table, (draft) => draft.set('B1', f('SUM(Deals[Quantity])', 43))]);
  const { files } = await split(
    patched(book, {
      [SHEET_PATH]: renamed,
      [Object.keys(entriesOf(book)).find((path) => path.includes('tables/'))]: renamed,
    }),
  );
  expect(everyByteOf(files['North.xlsx'])).not.toContain('South');
  expect(grid(files['North.xlsx'])[0][1]).toBe('=SUM(Table1[Quantity]) → 15');
});

it.each([630, f('MAX(C2:C7)', 320)])('takes %j, alone under a title, for no value of its row', async (figure) => {
  const rows = [[...HEADER, 'Overall', 'Bonus'], [...SALES[0], figure, 320], ...SALES.slice(1)];
  expect(grid((await split(xlsx(rows))).files['North.xlsx'])[1]).toEqual([...SALES[0], null, 320]);
});

it('leaves out a picture behind the cells', async () => {
  const background = ({ sheet }) =>
    sheet.add('picture', `<picture r:id="${sheet.link('image', png('back', 'everyone'))}"/>`);
  const northWith = async (options) => everyByteOf((await split(report([background]), options)).files['North.xlsx']);
  expect(await northWith({})).not.toContain('everyone');
  expect(await northWith({ doubtful: 'keep' })).toContain('everyone');
});

it.each([
  ['Status', ['Open', 'Late', 'Paid', 'Void']],
  ['Tila', ['Avoin', 'Avoin', 'Myöhässä', 'Maksettu', 'Peruttu', 'Maksettu']],
  ['Hali', ['Wazi', 'Imelipwa', 'Wazi', 'Imechelewa']],
])('keeps a list of statuses under the title %s in every part', async (title, statuses) => {
  const entries = `"${[...new Set(statuses), 'Other'].join()}"`;
  const withList = (draft) => {
    draft.set('F2', title);
    for (const [at, status] of statuses.entries()) draft.set(`F${at + 3}`, status);
    draft.sheet.add('dataValidations', listRule('F3:F14', entries));
  };
  const { files } = await split(report([withList]));
  expect(Object.values(files).filter((part) => !xmlOf(part).includes(statuses.at(-1)))).toEqual([]);
  expect(Object.values(files).map((part) => xmlOf(part).includes('<dataValidation '))).toEqual([true, true, true]);
});

it('leaves out a total that is spelled out, and a key in another case, but no phone number', async () => {
  const rows = SALES.map(([region, customer, amount]) => [
    region === 'North' ? region : 'Kaunas',
    customer,
    amount + 754000,
  ]);
  const notes = [['Słownie:', 'sześćset złotych'], ['Geriausi yra Kauno rezultatai'], ['Tel. +255 754 020 318']];
  const { files } = await split(csv([HEADER, ...rows, [''], ...notes]));
  const below = (name) => csvRowsOf(files[name]).slice(4).flat().filter(Boolean);
  expect(below('North.csv')).toEqual(['Słownie:', notes[2][0]]);
  expect(below('Kaunas.csv')).toEqual(['Słownie:', notes[1][0], notes[2][0]]);
});

it('judges a merged title with a figure beside it, and takes neither for the header', async () => {
  const book = xlsx([['Bob’s best month', null, null, null, 'Budget', 38750], HEADER, ...SALES], { merges: ['A1:C1'] });
  expect(grid((await split(book)).files['North.xlsx'])).toEqual([[], HEADER, ...NORTH]);
});
