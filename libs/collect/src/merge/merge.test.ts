import { describe, expect, it } from 'vitest';
import { OFFICE } from '../../../../test/split/report/draft.js';
import { cached, chartXml, series } from '../../../../test/split/report/drawings.js';
import {
  csv,
  edited,
  entriesOf,
  f,
  filled,
  loaded,
  patched,
  rowsOf,
  SHEET_PATH,
  startRound,
  workbook,
  xlsx,
} from '../testing/round.js';

const HEADER = ['Team', 'Item', 'Actual', 'Request', 'Gap'];
const line = (row, team, item, actual) => [team, item, actual, null, f(`D${row}-C${row}`, -actual)];
const LINES = [HEADER, line(2, 'red', 'pens', 10), line(3, 'blue', 'desks', 20), line(4, 'red', 'ink', 30)];
const TOTAL = ['Total', null, f('SUM(C2:C4)', 60), f('SUM(D2:D4)', 0), f('SUM(E2:E4)', -60)];

const withSummary = (rows) =>
  workbook([
    { name: 'Data', rows: [...LINES, TOTAL] },
    { name: 'Summary', rows },
  ]);
const formulasOf = (book, path = SHEET_PATH) => String(entriesOf(book)[path]).match(/(?<=<f(?: [^>]*)?>)[^<]+/g);

async function merged(source, cells, options = {}, merging = {}) {
  const round = await startRound(source, { sheet: 'Data', other_sheets: 'drop', ...options });
  const part = round.files['red.xlsx'];
  await round.handIn(await (typeof cells === 'function' ? edited(part, cells) : filled(part, cells)));
  return round.merge(merging);
}

it('changes only the sheets that hold or read an answer, and logs each cell', async () => {
  const source = workbook([
    { name: 'Data', rows: [...LINES, TOTAL] },
    { name: 'Notes', rows: [['Spent', f('Data!C5', 60)]] },
  ]);
  const { book, changes } = await merged(source, { D2: 11, D3: 33 });
  const [before, after] = [entriesOf(source), entriesOf(book)];

  expect(Object.keys(after).sort()).toEqual(Object.keys(before).sort());
  expect(Object.keys(after).filter((name) => !after[name].equals(before[name]))).toEqual([SHEET_PATH]);
  expect(rowsOf(book).slice(1)).toEqual([
    ['red', 'pens', 10, 11, 1],
    ['blue', 'desks', 20, null, -20],
    ['red', 'ink', 30, 33, 3],
    ['Total', null, 60, 44, -16],
  ]);
  expect(formulasOf(book)).toEqual(formulasOf(source));
  expect(changes).toEqual([
    [1, 'Data', 'D2', '', '11'],
    [1, 'Data', 'D4', '', '33'],
  ]);
});

describe('formulas', () => {
  it('are worked out through other sheets, in any order', async () => {
    const source = withSummary([
      [
        f('B1&" left"', '0 left'),
        f('C1*2', 0),
        f('SUMIF(Data!A:A,"red",Data!D:D)', 0),
        f('VLOOKUP("ink",Data!B2:E4,4,0)', -30),
      ],
    ]);
    const { book, warnings } = await merged(source, { D2: 1, D3: 2 });
    expect([rowsOf(book, 'Summary'), warnings]).toEqual([[['6 left', 6, 3, -28]], []]);
  });

  it('keep no stale value where they cannot be worked out, nor do those that read them', async () => {
    const source = withSummary([
      [
        f('BESSELJ(Data!D5,1)', 7),
        f('A1+1', 8),
        f('INDIRECT("Data!D5")', 9),
        f('BESSELJ(Data!C5,1)', 10),
        f('E1+Data!D5', 11),
      ],
    ]);
    const { book, warnings } = await merged(source, { D2: 1 });
    const entries = entriesOf(book);

    expect(String(entries['xl/worksheets/sheet2.xml']).match(/<v>\d+/g)).toEqual(['<v>10']);
    expect(String(entries['xl/workbook.xml'])).toContain('fullCalcOnLoad="1"');
    expect(warnings).toEqual(['merge_figures_pending']);
  });

  it.each(['SUM(Data:More!D5)', 'SUMIF(Data!A1:A4,"red",Data!D1)', 'SUMIF(Data!B1:C4,10,Data!C1:C4)'])(
    'keep no stale value where they read more than they name: %s',
    async (formula) => {
      const source = workbook([
        { name: 'Data', rows: [...LINES, TOTAL] },
        { name: 'More', rows: [['none']] },
        { name: 'Summary', rows: [['Asked', f(formula, 0)]] },
      ]);
      const [[, asked = null]] = rowsOf((await merged(source, { D2: 5 })).book, 'Summary');
      expect([5, null]).toContain(asked);
    },
  );

  it('may lean on each other thousands deep', async () => {
    const chain = Array.from({ length: 5000 }, (_, at) => [f(at === 4999 ? 'Data!D5' : `A${at + 2}+1`, 0)]);
    expect(rowsOf((await merged(withSummary(chain), { D2: 1 })).book, 'Summary')[0]).toEqual([5000]);
  });

  it('stay in an asked cell until someone types over them, even if others share that one', async () => {
    const proposed = [
      HEADER.slice(0, 4),
      ...[10, 20, 30].map((actual, at) => ['red', `item ${at}`, actual, f(`C${at + 2}*2`, 2 * actual)]),
    ];
    const shared = patched(xlsx(proposed), {
      [SHEET_PATH]: (xml) =>
        xml
          .replace('<f>C2*2', '<f t="shared" ref="D2:D4" si="0">C2*2')
          .replace(/<f>C[34]\*2<\/f>/g, '<f t="shared" si="0"/>'),
    });
    const { book, warnings } = await merged(shared, { D2: 5 });
    expect([rowsOf(book).map((row) => row[3]), formulasOf(book)]).toEqual([
      ['Request', 5, 40, 60],
      ['C3*2', 'C4*2'],
    ]);
    expect(warnings).toEqual(['merge_formulas_replaced']);
  });
});

describe('totals that were typed', () => {
  const rows = [
    HEADER.slice(0, 4),
    ...[
      ['red', 'pens', 10, 1],
      ['red', 'ink', 30, 2],
      ['red Total', null, 40, 3],
    ],
    ...[
      ['blue', 'desks', 20, 4],
      ['blue', 'lamps', 1, 5],
      ['blue Total', null, 21, 9],
    ],
    ['Grand Total', null, 61, 12],
  ];
  const column = (book, at) => rowsOf(book).map((row) => row[at] ?? null);

  it.each([
    ['budget.xlsx', xlsx(rows)],
    ['budget.csv', csv(rows)],
  ])('are added up anew in %s, also over added rows', async (name, source) => {
    const round = await startRound(source, {}, name);
    const back = await edited(round.files['red.xlsx'], (sheet) => {
      sheet.getCell('D2').value = 1.1;
      sheet.insertRow(4, [null, 'glue', 5, 7]);
    });
    await round.handIn(back);
    const [plain, longer] = [await round.merge(), await round.merge({ append: true })];

    expect(column(plain.book, 3).slice(1).map(Number)).toEqual([1.1, 2, 3.1, 4, 5, 9, 12.1]);
    expect([plain.changes.length, plain.warnings]).toEqual([1, []]);
    expect(column(longer.book, 2).slice(1).map(Number)).toEqual([10, 30, 5, 45, 20, 1, 21, 66]);
  });

  it('are added up anew under a column of formulas, and so is what reads them', async () => {
    const source = workbook([
      { name: 'Data', rows: [...LINES, ['Total', null, 60, 0, -60]] },
      { name: 'Summary', rows: [['Twice', f('Data!E5*2', -120)]] },
    ]);
    const { book, warnings, changes } = await merged(source, { D2: 11, D3: 33 });
    expect([rowsOf(book).at(-1), rowsOf(book, 'Summary')]).toEqual([['Total', null, 60, 44, -16], [['Twice', -32]]]);
    expect([warnings, changes.length]).toEqual([[], 2]);
  });

  it('stay, with a warning, under formulas that cannot be worked out', async () => {
    const lines = LINES.map((row, at) => (at > 0 ? row.with(4, f(`GAMMALN(D${at + 1}+1)`, 5)) : row));
    const { book, warnings } = await merged(xlsx([...lines, ['Total', null, 60, null, 15]]), { D2: 11 });
    expect([column(book, 4).at(-1), warnings]).toEqual([15, ['merge_figures_typed', 'merge_figures_pending']]);
  });

  it('stay, with a warning, where they are not the sum of their rows', async () => {
    const { book, warnings } = await merged(xlsx(rows.with(7, ['Grand Total', null, 61, 500])), { D2: 8 });
    expect([column(book, 3).slice(3), warnings]).toEqual([[10, 4, 5, 9, 500], ['merge_figures_typed']]);
  });
});

describe('a chart', () => {
  const CHART = 'xl/charts/chart1.xml';
  const related = (kind, target) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="one" Type="${OFFICE}/${kind}" Target="${target}"/></Relationships>`;
  const charted = (...ranges) =>
    patched(withSummary([]), {
      'xl/worksheets/_rels/sheet2.xml.rels': related('drawing', '../drawings/drawing1.xml'),
      'xl/drawings/drawing1.xml': '<wsDr/>',
      'xl/drawings/_rels/drawing1.xml.rels': related('chart', '../charts/chart1.xml'),
      [CHART]: chartXml(series(0, ranges.join(''))),
    });
  const items = cached('str', 'Data!$B$2:$B$4', ['pens', 'desks', 'ink']);
  const storedIn = (book) =>
    Array.from(String(entriesOf(book)[CHART]).matchAll(/<c:f>(.*?)<\/c:(?:num|str)Ref>/g), ([, range]) =>
      Array.from(range.matchAll(/idx="(\d+)"><c:v>([^<]*)/g), ([, at, value]) => `${at}:${value}`).join(' '),
    );

  it('stores the answers, and the new results of formulas', async () => {
    const source = charted(
      items,
      cached('num', 'Data!$D$2:$D$4', []),
      cached('num', 'Data!$E$2:$E$4', [-10, -20, -30]),
      cached('num', '(Data!$E$2,Data!$E$4)', [-10, -30]),
    );
    const { book } = await merged(source, { D2: 11, D3: 33 });
    expect(storedIn(book)).toEqual(['0:pens 1:desks 2:ink', '0:11 2:33', '0:1 1:-20 2:3', '']);
  });

  it('stores appended rows', async () => {
    const add = (sheet) => sheet.insertRow(4, ['red', 'glue', 5, 7]);
    const { book } = await merged(
      charted(items, cached('num', 'Data!$C$2:$C$4', [10, 20, 30])),
      add,
      {},
      { append: true },
    );
    expect(storedIn(book)).toEqual(['0:pens 1:desks 2:ink 3:glue', '0:10 1:20 2:30 3:5']);
  });

  it('is left as it is where none of its cells change', async () => {
    const source = charted(items, cached('num', '[1]Data!$D$2:$D$4', [1, 2, 3]));
    expect(entriesOf((await merged(source, { D2: 11 })).book)[CHART]).toEqual(entriesOf(source)[CHART]);
  });
});

it('takes neither answer where two parts differ about one merged cell', async () => {
  const source = xlsx([HEADER.slice(0, 4), ['blue', 'desks', 1], ['red', 'pens', 2], ['red', 'ink', 3]], {
    merges: ['D2:D3'],
  });
  const round = await startRound(source);
  await round.handIn(await filled(round.files['blue.xlsx'], { D2: 8 }));
  await round.handIn(await filled(round.files['red.xlsx'], { D2: 9, D3: 1 }));
  expect(await round.merge()).toMatchObject({ changes: [[2, 'Data', 'D4', '', '1']], warnings: ['merge_clash'] });
});

it('hides no answer under a merged cell that its recipient had unmerged', async () => {
  const source = xlsx([HEADER.slice(0, 4), ['red', 'pens', 2], ['red', 'ink', 3]], { merges: ['D2:D3'] });
  const { changes } = await merged(source, (sheet) => [sheet.unMergeCells('D2'), (sheet.getCell('D3').value = 4)]);
  expect(changes).toEqual([[1, 'Data', 'D2', '', '4']]);
});

it('clears a cell that was emptied, and shows a date as one in the workbook’s own system', async () => {
  const rows = [HEADER.slice(0, 4), ['red', 'pens', 1, 'old'], ['red', 'ink', 2]];
  const source = patched(xlsx(rows), {
    'xl/workbook.xml': (xml) => xml.replace('<workbookPr/>', '<workbookPr date1904="1"/>'),
  });
  const { book, changes } = await merged(source, { D2: null, D3: new Date('2027-03-31') });

  expect((await loaded(book)).worksheets[0].getColumn(4).values.slice(2)).toEqual([undefined, new Date('2027-03-31')]);
  expect(changes.map((change) => change.slice(3))).toEqual([
    ['old', ''],
    ['', '2027-03-31'],
  ]);
});

it('puts an answer into the top of a merge of which its part had only the lower rows', async () => {
  const source = xlsx([HEADER.slice(0, 4), ['blue', 'desks', 1], ['red', 'pens', 2], ['red', 'ink', 3]], {
    merges: ['D2:D3'],
  });
  expect((await merged(source, { D2: 9 })).changes).toEqual([[2, 'Data', 'D2', '', '9']]);
});

it('takes the answers of every sheet that was split', async () => {
  const source = workbook(['Data', 'More'].map((name) => ({ name, rows: LINES })));
  const fill = (_, book) => book.worksheets.forEach((sheet, nth) => (sheet.getCell('D3').value = nth + 1));
  const { changes } = await merged(source, fill, { other_sheets: 'split' });
  expect(changes.map(([, sheet, cell, , now]) => `${sheet}!${cell}=${now}`)).toEqual(['Data!D4=1', 'More!D4=2']);
});

describe('added rows', () => {
  const add = (sheet) => {
    sheet.getCell('D2').value = 1;
    sheet.insertRow(4, [null, 'glue', 5, 7]);
  };

  it('are left out unless the owner wants them', async () => {
    expect(rowsOf((await merged(xlsx([...LINES, TOTAL]), add)).book)).toHaveLength(5);
  });

  it('join the table, its totals and its rules, and move what lies below', async () => {
    const source = await edited(withSummary([[f('Data!D5', 0), f('SUM(Data!$D$2:$D$4)', 0)]]), (sheet, book) => {
      sheet.getCell('D4').numFmt = '0.0';
      sheet.getCell('A7').value = 'Signed by';
      sheet.getCell('A7').note = 'in ink';
      sheet.mergeCells('A7:B7');
      sheet.dataValidations.add('D2:D4', { type: 'whole', operator: 'lessThan', formulae: [50] });
      book.definedNames.add('Data!$D$2:$D$4', 'Requests');
    });
    const { book, changes } = await merged(source, add, {}, { append: true });
    const [sheet] = (await loaded(book)).worksheets;

    expect(rowsOf(book).slice(4, 6)).toEqual([
      ['red', 'glue', 5, 7, 2],
      ['Total', null, 65, 8, -57],
    ]);
    expect(formulasOf(book).slice(2)).toEqual(['D4-C4', 'D5-C5', 'SUM(C2:C5)', 'SUM(D2:D5)', 'SUM(E2:E5)']);
    expect([rowsOf(book, 'Summary'), formulasOf(book, 'xl/worksheets/sheet2.xml')]).toEqual([
      [[8, 8]],
      ['Data!D6', 'SUM(Data!$D$2:$D$5)'],
    ]);
    expect([sheet.getCell('D5').numFmt, sheet.getCell('D5').dataValidation.type, sheet.model.merges]).toEqual([
      '0.0',
      'whole',
      ['A8:B8'],
    ]);
    expect(sheet.getCell('A8').note).toBe('in ink');
    expect(String(entriesOf(book)['xl/workbook.xml'])).toContain('Data!$D$2:$D$5');
    expect(changes.map(([, , cell]) => cell)).toEqual(['D2', 'A5', 'B5', 'C5', 'D5']);
  });

  it('renumber the rows that they push down', async () => {
    const source = workbook([
      { name: 'Data', rows: [...LINES, TOTAL] },
      { name: 'Summary', rows: [[f('ROWS(Data!A2:A4)', 3), f('ROW(Data!A5)', 5), f('COUNTBLANK(Data!F2:F4)', 3)]] },
    ]);
    const [figures = []] = rowsOf((await merged(source, add, {}, { append: true })).book, 'Summary');
    for (const [at, right] of [4, 6, 4].entries()) expect([right, null]).toContain(figures[at] ?? null);
  });

  it('get no key where their part has several', async () => {
    const recipients = csv([
      ['Team', 'Boss'],
      ['red', 'Ada'],
      ['blue', 'Ada'],
    ]);
    const round = await startRound(xlsx(LINES), { recipients, group_column: 'Boss' });
    await round.handIn(await edited(round.files['Ada.xlsx'], add));
    expect(rowsOf((await round.merge({ append: true })).book)[4]).toEqual([null, 'glue', 5, 7, 2]);
  });

  it('stand in their own group where the table has subtotals', async () => {
    const subtotal = (label, range, actual) => [
      label,
      null,
      f(`SUBTOTAL(9,${range.replaceAll('#', 'C')})`, actual),
      f(`SUBTOTAL(9,${range.replaceAll('#', 'D')})`, 0),
    ];
    const source = xlsx([
      HEADER.slice(0, 4),
      ...[['red', 'pens', 10], ['red', 'ink', 30], subtotal('red Total', '#2:#3', 40)],
      ...[['blue', 'desks', 20], ['blue', 'lamps', 1], subtotal('blue Total', '#5:#6', 21)],
      subtotal('Grand Total', '#2:#6', 61),
    ]);
    const { book } = await merged(source, add, {}, { append: true });
    expect(rowsOf(book).map((row) => row[3] ?? null)).toEqual(['Request', 1, null, 7, 8, null, null, 0, 8]);
  });
});
