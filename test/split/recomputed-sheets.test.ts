import { describe, expect, it } from 'vitest';
import { f, grid } from '../../libs/split/src/testing/split.js';
import { patched, rowsOf, workbook } from '../support/books/index.js';
import { budget, LINES, south, sumBy, SUMMARY, summary, values } from './budget.js';
import { everyByteOf, split, xmlOf } from './parts.js';
import { report, SALES, totalsByRegion, WORKING_SHEETS } from './report/index.js';

describe('a recomputed sheet', () => {
  const regions = [
    ['North', 5_800],
    ['South', 11_800],
    ['East', 57_400],
  ];

  it('loses the rows of other keys, and its totals close up', async () => {
    const rows = await summary([
      ['Region', 'Actual', 'Target', 'Share'],
      ...regions.map(([key, total], at) => [
        key,
        sumBy('B', `A${at + 2}`, total),
        60_001 + at,
        f(`B${at + 2}/B$5`, 0.3),
      ]),
      ['Total', f('B2+B3+B4', 75_000), f('SUM(C2:C4)', 180_006)],
    ]);
    expect(rows.slice(1)).toEqual([
      ['South', '=SUMIFS(Data!$E$2:$E$3,Data!$B$2:$B$3,A2) → 11800', 60_002, '=B2/B$3 → 1'],
      ['Total', '=B2 → 11800', '=SUM(C2:C2) → 60002'],
    ]);
  });

  describe('that lists somebody who has no rows', () => {
    const shown = (rows) =>
      values(rows)
        .map((row) => row.filter((cell) => cell !== null))
        .filter(({ length }) => length > 0);

    it.each([0, 1, 3])('leaves that key’s row out, in place %i, and still totals the rest', async (place) => {
      const keys = ['North', 'South', 'East'].toSpliced(place, 0, 'West');
      const rows = keys.map((key, at) => [key, sumBy('B', `A${at + 2}`, 7), key === 'West' ? 'Under audit' : null]);
      const total = ['Yhteensä', f('B2+B3+B4+B5', 75_000)];
      expect(shown(await summary([['Office', 'Actual', 'Note'], ...rows, total, ['Amounts in euros']]))).toEqual([
        ['Office', 'Actual', 'Note'],
        ['South', '→11800'],
        ['Yhteensä', '→11800'],
        ['Amounts in euros'],
      ]);
    });

    it('does so in a list of words, and in one of customers', async () => {
      const managers = [
        ['Office', 'Manager'],
        ['North', 'Anna'],
        ['South', 'Bob'],
        ['West', 'Zoe'],
      ];
      const customers = ['L1', 'L2', 'L3', 'Kestrel'].map((line, at) => [line, sumBy('A', `A${at + 6}`, 7)]);
      expect(shown(await summary([...managers, [], ...customers]))).toEqual([
        managers[0],
        managers[2],
        ['L2', '→2300'],
      ]);
    });

    it('leaves its column out', async () => {
      const sums = ['B', 'C', 'D', 'E'].map((column) => sumBy('B', `${column}$1`, 7));
      const rows = [
        ['Figure', 'North', 'West', 'South', 'East', 'All'],
        ['Actual', ...sums, f('SUM(B2:E2)', 75_000)],
      ];
      expect(shown(await summary(rows))).toEqual([
        ['Figure', 'South', 'All'],
        ['Actual', '→11800', '→11800'],
      ]);
    });

    it('keeps an unused entry among categories that the parts share', async () => {
      expect(shown(await summary([...SUMMARY.rows, ['Rent', sumBy('C', 'A4', 0)]])).at(-1)).toEqual(['Rent', '→0']);
    });
  });

  it('leaves out an INDIRECT whose address would not follow the rows', async () => {
    const rows = [['Fifth', f('INDIRECT("Data!E5")', 9_500), f('SUM(INDIRECT("Data!E"&2&":E"&4))', 8_100)]];
    expect(await summary(rows)).toEqual([['Fifth']]);
  });

  it('keeps a block that stands beside those rows whole', async () => {
    const left = [...SUMMARY.rows, []];
    const right = [['Region', 'Actual'], ...regions.map(([key, total], at) => [key, sumBy('B', `D${at + 2}`, total)])];
    expect(values(await summary(left.map(([a, b], at) => [a, b, null, ...right[at]])))).toEqual([
      ['Account', 'Actual', null, 'Region', 'Actual'],
      ['Travel', '→2300'],
      ['Software', '→9500', null, 'South', '→11800'],
    ]);
  });

  it('empties the columns of other keys', async () => {
    const line = (account, row) => [
      account,
      ...['B', 'C', 'D'].map((column) => f(`SUMIFS(Data!$E:$E,Data!$B:$B,${column}$1,Data!$C:$C,$A${row})`, 7)),
      f(`SUM(B${row}:D${row})`, 7),
    ];
    const totals = ['Total', ...['B', 'C', 'D', 'E'].map((column) => f(`SUM(${column}2:${column}3)`, 7))];
    expect(
      values(
        await summary([[null, 'North', 'South', 'East', 'All'], line('Travel', 2), line('Software', 3), [], totals]),
      ),
    ).toEqual([
      [null, null, 'South', null, 'All'],
      ['Travel', null, '→2300', null, '→2300'],
      ['Software', null, '→9500', null, '→9500'],
      [],
      ['Total', null, '→11800', null, '→11800'],
    ]);
  });

  it('takes a label that is written once, or merged, for its whole group', async () => {
    const line = (label, account, at, row) => [
      label,
      account,
      f(`SUMIFS(Data!$E:$E,Data!$B:$B,$A$${at},Data!$C:$C,B${row})`, 7),
    ];
    const rows = [
      line('North', 'Travel', 1, 1),
      line(null, 'Software', 1, 2),
      line('South', 'Travel', 3, 3),
      line(null, 'Software', 3, 4),
      ['East', 'Travel', 11],
      [null, 'Software', 12],
    ];
    expect(values(await summary(rows, { merges: ['A5:A6'] }))).toEqual([
      ['South', 'Travel', '→2300'],
      [null, 'Software', '→9500'],
    ]);
  });

  it('gives what stands under a key’s heading only to that key', async () => {
    const section = (key, manager, heads, row) => [
      [key],
      ['Manager', manager],
      ['Heads', heads],
      ['Actual', sumBy('B', `A${row}`, 7)],
      [],
    ];
    const rows = [
      ...section('North', 'Anna Schmidt', 12, 1),
      ...section('South', 'Bob Lee', 9, 6),
      ...section('East', 'Chen Wei', 17, 11),
      ['Prepared by Finance'],
    ];
    expect(values(await summary(rows)).filter(({ length }) => length > 0)).toEqual([
      ['South'],
      ['Manager', 'Bob Lee'],
      ['Heads', 9],
      ['Actual', '→11800'],
      ['Prepared by Finance'],
    ]);
  });

  it('does so with the rows under a label that is written once, but takes no figure there for the key’s own', async () => {
    const rows = [
      ['North', 'Travel', 'Cut it'],
      [null, 'Software', 'Under audit'],
      ['South', 'Travel', 'Fine'],
      [null, 'Software', 'Renewed', 81_234],
      ['East', 'Travel', 'Late'],
      [null, 'Software', 'Frozen'],
      [null, 'Total', f('SUM(Data!E:E)', 75_000)],
    ];
    expect(values(await summary(rows))).toEqual([rows[2], [null, 'Software', 'Renewed'], [null, 'Total', '→11800']]);
    const book = budget([{ name: 'Summary', rows }], 'F#');
    const { parts } = await split(book, {
      sheet: 'Data',
      sheet_roles: { Summary: 'recompute' },
      column: ['Region', 'Account'],
    });
    expect(everyByteOf(parts['South - Software.xlsx']).match(/Under audit|Renewed|Frozen/g)).toEqual(['Renewed']);
  });

  it('does so with the rest of a row that has an empty column, and not with a block of its own', async () => {
    const rows = [
      ['Region', null, 'Manager', 'Verdict', null, 'Rise', 0.25],
      ['North', null, 'Anna Schmidt', 'Behind plan', null, 'Tax', 0.19],
      ['South', null, 'Bob Lee', 'On plan'],
      ['East', null, 'Chen Wei', 'Ahead'],
      [],
      ['Next year', f('SUM(Data!E:E)*(1+G1+G2)', 108_000)],
    ];
    expect(values(await summary(rows))).toEqual([
      rows[0],
      [null, null, null, null, null, 'Tax', 0.19],
      rows[2],
      [],
      [],
      ['Next year', '→16992'],
    ]);
  });

  describe('that the table looks up', () => {
    const pay = (at) => 5_101 + at;
    const figuresIn = async (ids, rows, formula) => {
      const data = LINES.map((line, at) => [ids[at], line[1], null, f(formula.replaceAll('#', at + 2), 0)]);
      const book = workbook([
        { name: 'Data', rows: [['Id', 'Region', 'Hours', 'Pay'], ...data] },
        { name: 'Staff', rows },
      ]);
      return rowsOf(await south(book, { Staff: 'recompute' }), 'Staff')
        .flat()
        .filter((value) => value > 5_000 && value < 6_000);
    };
    const [exact, summed] = ['C#*VLOOKUP(A#,Staff!$A$1:$B$7,2,0)', 'C#*SUMIF(Staff!$A$1:$A$7,A#,Staff!$B$1:$B$7)'];
    const lines = LINES.map(([line]) => line);
    const [small, long] = [1, 10_231].map((first) => lines.map((_, at) => first + at));

    it.each([
      ['small numbers, with one who has left', small, [...small, 7].map((id, at) => [id, pay(at)]), exact],
      ['staff numbers', long, long.map((id, at) => [id, pay(at)]), summed],
      [
        'names after a running number',
        lines,
        lines.map((id, at) => [at + 1, id, pay(at)]),
        'C#*SUMIF(Staff!$B$1:$B$6,A#,Staff!$C$1:$C$6)',
      ],
      [
        'names after another word',
        lines,
        lines.map((id, at) => ['Clerk', id, pay(at)]),
        'C#*SUMIF(Staff!$B$1:$B$6,A#,Staff!$C$1:$C$6)',
      ],
      ['small numbers in a SUMIF', small, small.map((id, at) => [id, pay(at)]), summed],
      [
        'staff numbers in a SUMIF, with one who has left',
        long,
        [...long, 10_300].map((id, at) => [id, pay(at)]),
        summed,
      ],
      ['small numbers in a LOOKUP', small, small.map((id, at) => [id, pay(at)]), 'C#*LOOKUP(A#,Staff!$A$1:$B$6)'],
      [
        'staff numbers in a long list',
        long,
        Array.from({ length: 200 }, (_, at) => [10_231 + at, pay(at)]),
        'C#*VLOOKUP(A#,Staff!$A$1:$B$200,2,0)',
      ],
    ])('has only the figures of the part’s own %s', async (_, ids, rows, formula) => {
      expect(await figuresIn(ids, rows, formula)).toEqual([pay(1), pay(3)]);
    });

    it('has no figure of a key that the table lacks', async () => {
      const rows = ['North', 'South', 'East', 'West'].map((key, at) => [key, pay(at)]);
      expect(await figuresIn(lines, rows, summed.replace('A#', 'B#'))).toEqual([pay(1)]);
    });

    it('does not name somebody whom no row looks up', async () => {
      const names = ['Ann', 'Bob', 'Cy', 'Di', 'Ed', 'Flo', 'Zoe'];
      const rows = [['Id', 'Who', 'Pay'], ...names.map((name, at) => [at + 1, name, pay(at)])];
      const data = LINES.map((line, at) => [
        at + 1,
        line[1],
        null,
        f(`C${at + 2}*VLOOKUP(A${at + 2},Staff!A:C,3,0)`, 0),
      ]);
      const book = workbook([
        { name: 'Data', rows: [['Id', 'Region', 'Hours', 'Pay'], ...data] },
        { name: 'Staff', rows },
      ]);
      const staff = rowsOf(await south(book, { Staff: 'recompute' }), 'Staff');
      expect(staff.flat().filter((value) => value !== null)).toEqual([rows[0], rows[2], rows[4]].flat());
    });

    it('leaves no formula live over figures that were left out', async () => {
      const rows = Array.from({ length: 200 }, (_, at) => [100 * at, pay(at)]);
      const part = await south(budget([{ name: 'Bands', rows }], 'VLOOKUP(E#,Bands!$A$1:$B$200,2)'), {
        Bands: 'recompute',
      });
      expect([grid(part)[1][6], rowsOf(part, 'Bands').flat().includes(pay(23))]).toEqual([0, false]);
    });

    it('has all of a table of bands', async () => {
      const rows = [0, 100, 300].map((from, at) => [from, pay(at)]);
      expect(await figuresIn(lines, rows, 'VLOOKUP(C#,Staff!$A$1:$B$3,2)')).toEqual([pay(0), pay(1), pay(2)]);
    });
  });

  it.each([
    'SUM(Data!E3:Data!E5)',
    'IF(ISERROR((-SUM(Data!E:E))^0.5),0,1)',
    'IFERROR(TEXT(POWER(-SUM(Data!E:E),0.5),"0%"),"none")',
    'SUM(INDEX(Data!E3,1):INDEX(Data!E5,1))',
    'COUNTIF(Data!C:C,"10~20")',
    'COUNT(Data!E:E,"5")',
    'TEXT(SUM(Data!E:E),"0!.0,万")',
  ])('stores neither the old value nor a guess for %s', async (formula) => {
    const part = await south(budget([{ name: 'Summary', rows: [[f(formula, 16_500)]] }], 'F#'), {
      Summary: 'recompute',
    });
    expect(xmlOf(part, 'xl/worksheets/sheet2.xml')).toContain('</f></c>');
  });

  it('passes a blank cell through IFERROR as a blank', async () => {
    expect(values(await summary([[f('"Asked: "&IFERROR(INDEX(Data!F2:F7,1),"none")&"."', 'x')]]))).toEqual([
      ['→Asked: .'],
    ]);
  });

  it('takes a cell that repeats a key for a label too', async () => {
    const rows = [
      [f('Data!B2', 'North'), 'Behind plan'],
      [f('Data!B3', 'South'), 'On plan'],
    ];
    expect(await summary(rows)).toEqual([['=Data!B2 → South', 'On plan']]);
  });

  it('takes a key that is typed into a row’s formulas for its label', async () => {
    const rows = regions.map(([key, total]) => [`${key.slice(0, 1)}. office`, sumBy('B', `"${key}"`, total)]);
    expect(values(await summary([...rows, ['Total', f('SUM(B1:B3)', 75_000)]]))).toEqual([
      ['S. office', '→11800'],
      ['Total', '→11800'],
    ]);
  });

  it('finds keys that are numbers, and those of two columns', async () => {
    const rows = [['Actual', 'Lines'], ...LINES.map((line, at) => [line[4], f(`COUNTIF(Data!E:E,A${at + 2})`, 1)])];
    const options = { sheet: 'Data', sheet_roles: { Summary: 'recompute' } };
    const byNumber = await split(budget([{ name: 'Summary', rows }], 'F#'), { ...options, column: 'Actual' });
    expect(rowsOf(byNumber.parts['9500.xlsx'], 'Summary')).toEqual([rows[0], [9_500, 1]]);
    const pairs = LINES.map(([, region, account], at) => [region, account, 61_001 + at]);
    const byTwo = await split(budget([{ name: 'Summary', rows: pairs }], 'F#'), {
      ...options,
      column: ['Region', 'Account'],
    });
    expect(rowsOf(byTwo.parts['South - Travel.xlsx'], 'Summary')).toEqual([pairs[1]]);

    const grouped = [
      ['North', 'Travel', 61_001],
      [null, 'Software', 61_002],
      ['South', 'Travel', 61_003],
      [null, 'Software', 61_004],
    ];
    const merged = budget([{ name: 'Summary', rows: grouped, merges: ['A1:A2', 'A3:A4'] }], 'F#');
    const { parts } = await split(merged, { ...options, column: ['Region', 'Account'] });
    expect(rowsOf(parts['South - Software.xlsx'], 'Summary')).toEqual([grouped[3]]);
  });

  it('picks the part’s own key where one is picked from a list', async () => {
    const list =
      '<dataValidations><dataValidation type="list" sqref="B1"><formula1>"North,South,East"</formula1></dataValidation></dataValidations>';
    const withList = (book) =>
      patched(book, { 'xl/worksheets/sheet2.xml': (xml) => xml.replace('</sheetData>', `$&${list}`) });
    expect(
      values(
        await summary(
          [
            ['Region', 'East'],
            ['Actual', sumBy('B', 'B1', 57_400)],
            [f('B1', 'East'), sumBy('B', 'A3', 57_400)],
          ],
          {},
          withList,
        ),
      ),
    ).toEqual([
      ['Region', 'South'],
      ['Actual', '→11800'],
      ['→South', '→11800'],
    ]);
  });

  it('passes the gate: a typed figure goes with what reads it, and a rate, a threshold and a typed total stay', async () => {
    const rows = await summary([
      ['Budget', 81_234, f('B1-SUM(Data!E:E)', 6_234)],
      ['Rise', 0.25, f('B2*SUM(Data!E:E)', 18_750)],
      ['Over', 5_000, f('COUNTIF(Data!E:E,">"&B3)', 3)],
      ['Spent', 75_000, 'Ask North about it'],
    ]);
    expect(values(rows)).toEqual([['Budget'], ['Rise', 0.25, '→2950'], ['Over', 5_000, '→1'], ['Spent', 11_800]]);
  });

  it('leaves out the rows of other parts’ customers, and still totals the rest', async () => {
    const rows = await summary([
      ...LINES.map(([line], at) => [line, sumBy('A', `A${at + 1}`, 7)]),
      ['Total', f('SUM(B1:B6)', 75_000)],
    ]);
    expect(values(rows).filter(({ length }) => length > 0)).toEqual([
      ['L2', '→2300'],
      ['L4', '→9500'],
      ['Total', '→11800'],
    ]);
  });

  it('stores no value for a formula that cannot be worked out, nor for what reads it', async () => {
    const rows = [
      ['Spread', f('KURT(Data!E2:E7)', 123_456), f('B1*2', 246_912), f('SUM(INDIRECT("Data!E:E"))', 75_000)],
    ];
    const { parts, warnings } = await split(budget([{ name: 'Summary', rows }], 'F#'), {
      sheet: 'Data',
      sheet_roles: { Summary: 'recompute' },
    });
    const sheet = xmlOf(parts['South.xlsx'], 'xl/worksheets/sheet2.xml');
    expect(sheet.match(/<f>.*?<\/c>/g)).toEqual([
      '<f>KURT(Data!E2:E3)</f></c>',
      '<f>B1*2</f></c>',
      '<f>SUM(INDIRECT("Data!E:E"))</f></c>',
    ]);
    expect([
      warnings.includes('figures_pending'),
      xmlOf(parts['South.xlsx'], 'xl/workbook.xml').includes('fullCalcOnLoad'),
    ]).toEqual([true, true]);
  });

  it('stores the part’s own figures in its chart', async () => {
    const [feature, sheet_roles] = WORKING_SHEETS['rows by key'];
    const { parts } = await split(report([feature]), { sheet: 'Sales', sheet_roles });
    const [, own] = totalsByRegion({ sales: SALES });
    const chart = xmlOf(parts['South.xlsx'], 'xl/charts/chart1.xml');
    expect(Array.from(chart.matchAll(/<c:[fv]>([^<]*)/g), ([, text]) => text)).toEqual([
      "'By region'!$A$2:$A$2",
      'South',
      "'By region'!$B$2:$B$2",
      String(own[1]),
    ]);
    expect(everyByteOf(parts['South.xlsx'])).not.toMatch(/North|East/);
  });
});
