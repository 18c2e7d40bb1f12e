import { describe, expect, it } from 'vitest';
import { ID_TITLE } from '#contract';
import {
  csv,
  edited,
  encrypted,
  entriesOf,
  f,
  filled,
  loaded,
  patched,
  rowsOf,
  savedAs,
  SHEET_PATH,
  startRound,
  xlsx,
} from '../testing/round.js';

const HEADER = ['Team', 'Item', 'Actual', 'Request'];
const LINES = [
  HEADER,
  ['red', 'pens', 10],
  ['blue', 'desks', 20],
  ['red', 'ink', 30],
  ['green', 'lamps', 40],
  ['red', 'tape', 50],
  ['Total', null, f('SUM(C2:C6)', 150), f('SUM(D2:D6)', 0)],
];
const ANSWERS = { D2: 11, D3: 33, D4: 55 };
const ALL_THREE = [11, null, 33, null, 55, 99];

const requests = async (round) =>
  rowsOf((await round.merge()).book)
    .slice(1)
    .map((row) => row[3] ?? null);
const swap = (sheet, one, other, columns) =>
  columns.forEach((column) => {
    const [a, b] = [sheet.getCell(one, column), sheet.getCell(other, column)];
    [a.value, b.value] = [b.value, a.value];
  });

/** Red's part, filled in and then treated in some way. */
async function treated(change, source = xlsx(LINES)) {
  const round = await startRound(source);
  const checked = await round.handIn(await edited(await filled(round.files['red.xlsx'], ANSWERS), change));
  return { ...checked, round, requests: await requests(round) };
}

describe('a part to fill in', () => {
  it('has marked cells in their own format, and a hidden column of ids under its filter', async () => {
    const source = await edited(xlsx(LINES), (sheet) => {
      for (let row = 2; row <= 6; row++) {
        sheet.getCell(row, 4).numFmt = '0.00';
        sheet.getCell(row, 4).dataValidation = { type: 'list', formulae: ['"1,2"'] };
      }
    });
    const [sheet] = (await loaded((await startRound(source)).files['red.xlsx'])).worksheets;

    expect(sheet.getCell('D3')).toMatchObject({
      numFmt: '0.00',
      fill: { fgColor: { argb: 'FFFFF2CC' } },
      protection: { locked: false },
    });
    expect(sheet.getCell('D3').dataValidation.formulae).toEqual(['"1,2"']);
    expect([sheet.getCell('C3').fill?.fgColor, sheet.getCell('D5').fill?.fgColor]).toEqual([undefined, undefined]);
    expect([sheet.getColumn(5).hidden, sheet.getCell('E1').value, sheet.getCell('E5').value]).toEqual([
      true,
      ID_TITLE,
      null,
    ]);
    expect(new Set(['E2', 'E3', 'E4'].map((at) => sheet.getCell(at).value)).size).toBe(3);
    expect(sheet.autoFilter).toBe('A1:E4');
  });

  it('has its ids in the Excel table, and may be sorted although it is protected', async () => {
    const source = await edited(undefined, async (sheet) => {
      sheet.addTable({
        name: 'Lines',
        ref: 'A1',
        columns: HEADER.map((name) => ({ name, filterButton: true })),
        rows: LINES.slice(1, 6),
      });
      await sheet.protect('', {});
    });
    const entries = entriesOf((await startRound(source)).files['red.xlsx']);

    expect(String(entries['xl/tables/table1.xml'])).toMatch(
      /ref="A1:E4".*autoFilter ref="A1:E4".*name="Sheetmill ID"/s,
    );
    expect(String(entries['xl/worksheets/sheet1.xml'])).toMatch(/<sheetProtection [^>]*sort="0" autoFilter="0"/);
  });

  it('is a workbook where the source is a CSV', async () => {
    const round = await startRound(csv(LINES.slice(0, 6)), {}, 'budget.csv');
    await round.handIn(await filled(round.files['red.xlsx'], ANSWERS));
    expect(await requests(round)).toEqual(ALL_THREE.slice(0, 5));
  });

  it.each([
    [{ fill_in: 'Wish' }, /no column called “Wish”/],
    [{ drop_columns: 'Request' }, /nobody could fill it in/],
    [{ fill_in: undefined, due_date: '2030-01-01' }, /needs columns to fill in/],
    [{ due_date: '2999-01-01' }, /366 days/],
  ])('is refused with %o', (options, message) => expect(startRound(xlsx(LINES), options)).rejects.toThrow(message));
});

describe('a file as people treat it', () => {
  it.each(
    Object.entries({
      'left alone': () => undefined,
      sorted: (sheet) => swap(sheet, 2, 4, [1, 2, 3, 4, 5]),
      filtered: (sheet) => (sheet.getRow(3).hidden = true),
      'with empty rows and a title put in': (sheet) => [sheet.insertRow(3, []), sheet.insertRow(1, ['Our wishes'])],
      'with an empty column put in': (sheet) => sheet.spliceColumns(2, 0, []),
      'with its columns in another order': (sheet) =>
        [1, 2, 3, 4, 5].forEach((row) => {
          const [a, b] = [sheet.getCell(row, 2), sheet.getCell(row, 4)];
          [a.value, b.value] = [b.value, a.value];
        }),
      'on a renamed sheet behind a new one': (sheet, book) => {
        sheet.name = 'Mine';
        book.addWorksheet('Notes').orderNo = -1;
      },
      'without its header': (sheet) => sheet.spliceRows(1, 1),
      'with a total of its own': (sheet) => sheet.addRow(['Subtotal', null, 90, 99]),
    }),
  )('is taken %s', async (_, change) => {
    expect(await treated(change)).toMatchObject({ status: 'success', found: [], requests: ALL_THREE });
  });

  it.each(['xls', 'xlsb', 'ods', 'html'])('is taken as %s', async (format) => {
    const round = await startRound(xlsx(LINES));
    const checked = await round.handIn(savedAs(await filled(round.files['red.xlsx'], ANSWERS), format));
    expect([checked.found, await requests(round)]).toEqual([[], ALL_THREE]);
  });

  it('has the result of a recipient’s formula that a conversion loses, but keeps the owner’s formula', async () => {
    const proposals = [10, 30].map((actual, at) => [
      'red',
      `item ${at}`,
      actual,
      null,
      f(`CEILING(D${at + 2}*2,5)`, 0),
    ]);
    const round = await startRound(xlsx([['Team', 'Item', 'Actual', 'Hours', 'Request'], ...proposals]), {
      fill_in: ['Hours', 'Request'],
    });
    const back = await filled(round.files['red.xlsx'], {
      D2: 11,
      E2: { formula: 'CEILING(D2*2,5)', result: 25 },
      D3: 11,
      E3: { formula: 'CEILING(C3*3,100)', result: 100 },
    });
    expect((await round.handIn(savedAs(back, 'ods'))).found).toEqual([]);
    const { book, changes } = await round.merge();
    expect(changes.map(([, , cell]) => cell)).toEqual(['D2', 'D3', 'E3']);
    expect(rowsOf(book).map((row) => row[4])).toEqual(['Request', 25, 100]);
  });

  it('is taken as a CSV, in which dates and amounts are spelled as its computer does', async () => {
    const money = (value) => ({ value, format: '#,##0.00' });
    const round = await startRound(
      xlsx([
        ['Team', 'Code', 'Day', 'Actual', 'Request', 'By'],
        ['红', '007', new Date('2027-03-01'), money(1234.5), money(null), { format: 'yyyy-mm-dd' }],
        ['红', '008', new Date('2027-03-20'), money(20), money(null), { format: 'yyyy-mm-dd' }],
      ]),
      { fill_in: ['Request', 'By'] },
    );
    const [header, one, two] = rowsOf(round.files['红.xlsx']);
    const rows = [
      header,
      ['红', '8', '20.03.2027', '20,00', '1.500', '02.04.2027', two[6]],
      ['红', '007', '01.03.2027', '1.234,50', '2,5', '', one[6]],
    ];
    const checked = await round.handIn(csv(rows, { delimiter: ';' }), {}, 'back.csv');

    expect(checked.found).toEqual([]);
    expect((await round.merge()).changes.map(([, , cell, , now]) => [cell, now])).toEqual([
      ['E2', '2.50'],
      ['E3', '1,500.00'],
      ['F3', '2027-04-02'],
    ]);
  });

  it('is told where a CSV’s answer has two readings', async () => {
    const round = await startRound(xlsx(LINES));
    const rows = rowsOf(round.files['blue.xlsx']).slice(0, 2);
    rows[1][3] = '1,250';
    expect((await round.handIn(csv(rows), {}, 'back.csv')).found).toEqual(['D2 answer_unclear']);
  });

  it('is opened with the password that comes with it, and never asks for one', async () => {
    const round = await startRound(xlsx(LINES));
    const locked = encrypted(await filled(round.files['red.xlsx'], ANSWERS), 'secret');
    await expect(round.handIn(locked)).rejects.toThrow('back.xlsx could not be checked without its password');
    expect((await round.handIn(locked, { password: 'secret' })).status).toBe('success');
  });

  it('gives identical rows their own answers', async () => {
    const same = xlsx([HEADER, ['red', 'pens', 1], ['red', 'pens', 1], ['blue', 'ink', 2], ['red', 'pens', 1]]);
    const checked = await treated((sheet) => swap(sheet, 2, 4, [1, 2, 3, 4, 5]), same);
    expect(checked.requests).toEqual([11, 33, null, 55]);
  });

  it('keeps columns of one title apart when their groups change places', async () => {
    const quarters = xlsx([
      ['Team', 'Item', 'Q1', 'Reason', 'Q2', 'Reason'],
      ['red', 'pens', 1, null, 2],
      ['blue', 'ink', 3, null, 4],
    ]);
    const round = await startRound(quarters, { fill_in: ['$D', '$F'] });
    const rows = rowsOf(await filled(round.files['red.xlsx'], { D2: 'first', F2: 'second' }));
    await round.handIn(xlsx(rows.map((row) => [0, 1, 4, 5, 2, 3, 6].map((at) => row[at]))));
    expect(rowsOf((await round.merge()).book)[1]).toEqual(['red', 'pens', 1, 'first', 2, 'second']);
  });

  it('is read on the copy of its sheet that was filled in', async () => {
    const round = await startRound(xlsx(LINES));
    const withCopy = await edited(round.files['red.xlsx'], (sheet, book) => {
      const copy = book.addWorksheet('Data (2)');
      sheet.eachRow((row, number) => (copy.getRow(number).values = row.values));
      copy.getCell('D2').value = 7;
    });
    expect((await round.handIn(withCopy)).found).toEqual(['form_sheet_twice']);
    expect((await requests(round))[0]).toBe(7);
  });
});

describe('what is listed', () => {
  it('a change in a column that was not asked', async () => {
    const checked = await treated((sheet) => (sheet.getCell('C2').value = 999));
    expect(checked).toMatchObject({ status: 'partial_success', found: ['C2 cell_not_asked'], requests: ALL_THREE });
    expect(rowsOf((await checked.round.merge()).book)[1][2]).toBe(10);
  });

  it('a deleted row, which deletes nothing', async () => {
    const checked = await treated((sheet) => sheet.spliceRows(3, 1));
    expect(checked).toMatchObject({ result: { unanswered: 1 }, requests: [11, null, null, null, 55, 66] });
    expect(checked.said).toEqual([expect.stringContaining('“red”, “ink”, “30” is missing')]);
  });

  it('an added row, also one that began as a copy with its id', async () => {
    const checked = await treated((sheet) => {
      sheet.insertRow(3, [null, 'glue', null, 5]);
      sheet.insertRow(2, ['red', 'clips', 10, 6, sheet.getCell('E2').value]);
    });
    expect(checked).toMatchObject({ status: 'success', found: ['2 row_added', '4 row_added'], requests: ALL_THREE });
  });

  it('an added row whose name begins like a total', async () => {
    const checked = await treated((sheet) => sheet.insertRow(3, [null, 'Total Energies', null, 5]));
    expect(checked.found).toEqual(['3 row_added']);
    expect((await treated((sheet) => sheet.insertRow(5, ['red total', null, 90, 99]))).found).toEqual([]);
  });

  it('nothing for the sender’s formulas that were blank until the answers came', async () => {
    const amount = (row) => `IF(D${row}="","",D${row}*C${row})`;
    const lines = LINES.slice(1, 6).map((line, at) => [...line, null, f(amount(at + 2), '')]);
    for (const fill_in of ['Request', ['Request', 'Amount']]) {
      const round = await startRound(xlsx([[...HEADER, 'Amount'], ...lines]), { fill_in });
      const back = await filled(round.files['red.xlsx'], { D2: 2, E2: { formula: amount(2), result: 20 } });
      expect(await round.handIn(back)).toMatchObject({ found: [], result: { answers: 1 } });
      expect(rowsOf((await round.merge()).book)[1]).toEqual(['red', 'pens', 10, 2, 20]);
    }
  });

  it('columns that were renamed, added and deleted', async () => {
    const renamed = await treated((sheet) => (sheet.getCell('D1').value = 'Wish'));
    expect(renamed).toMatchObject({ found: ['D column_renamed'], requests: ALL_THREE });
    const added = await treated((sheet) => sheet.spliceColumns(4, 0, ['Why', 'old']));
    expect(added).toMatchObject({ found: ['D column_added'], requests: ALL_THREE });
    const deleted = await treated((sheet) => sheet.spliceColumns(3, 1));
    expect(deleted).toMatchObject({ found: ['column_deleted'], requests: ALL_THREE });
    const unasked = await treated((sheet) => sheet.spliceColumns(4, 1));
    expect(unasked).toMatchObject({ found: ['asked_column_missing'], result: { answers: 0 } });
  });
});

describe('what is refused', () => {
  it('rows that were sorted without their ids', async () => {
    const checked = await treated((sheet) => swap(sheet, 2, 3, [1, 2, 3, 4]));
    expect(checked).toMatchObject({
      found: ['2 row_parted', '3 row_parted'],
      requests: [null, null, null, null, 55, 55],
    });
  });

  it('identical rows among those sorted without their ids, although their cells fit their ids', async () => {
    const twins = xlsx([HEADER, ['red', 'pens', 1], ['red', 'pens', 1], ['red', 'ink', 2], ['blue', 'desks', 3]]);
    const inkFirst = (sheet) => [swap(sheet, 3, 4, [1, 2, 3, 4]), swap(sheet, 2, 3, [1, 2, 3, 4])];
    expect(await treated(inkFirst, twins)).toMatchObject({ status: 'error', requests: [null, null, null, null] });
  });

  it('rows sorted without their ids, where one of their names is a formula', async () => {
    const items = ['pens', 'ink', f('"ta"&"pe"', 'tape')].map((item) => ['red', item, 1]);
    const checked = await treated((sheet) => swap(sheet, 2, 3, [1, 2, 3, 4]), xlsx([HEADER, ...items]));
    expect(checked.requests).toEqual([null, null, 55]);
  });

  it('a row that was typed over with another item', async () => {
    const checked = await treated((sheet) =>
      Object.assign(sheet.getRow(2), { values: ['red', 'paper', 12, 11, sheet.getCell('E2').value] }),
    );
    expect(checked).toMatchObject({ found: ['2 row_parted'], requests: [null, null, 33, null, 55, 88] });
  });

  it('a row whose id was removed, although its place and its cells would tell', async () => {
    const checked = await treated((sheet) => (sheet.getCell('E3').value = null));
    expect(checked).toMatchObject({ found: ['3 row_without_id'], requests: [11, null, null, null, 55, 66] });
  });

  it('a row that is there twice with different answers', async () => {
    const checked = await treated((sheet) => sheet.insertRow(3, ['red', 'pens', 10, 12, sheet.getCell('E2').value]));
    expect(checked).toMatchObject({ found: ['2 row_twice', '3 row_twice'], requests: [null, null, 33, null, 55, 88] });
  });

  it('a row of someone else’s that was pasted in', async () => {
    const round = await startRound(xlsx(LINES));
    const [, [team, item, actual, , id]] = rowsOf(round.files['blue.xlsx']);
    const mixed = await edited(round.files['red.xlsx'], (sheet) => sheet.insertRow(3, [team, item, actual, 22, id]));
    expect((await round.handIn(mixed, { part: 1 })).found).toEqual(['3 row_foreign']);
    expect((await round.merge({ append: true })).changes).toEqual([]);
  });

  it('a file without ids, of another round, or of no table, by its name', async () => {
    const [round, other] = [await startRound(xlsx(LINES)), await startRound(xlsx(LINES))];
    const bare = await edited(round.files['red.xlsx'], (sheet) => sheet.spliceColumns(5, 1));
    await expect(round.handIn(bare)).rejects.toThrow('back.xlsx has no hidden column');
    await expect(round.handIn(other.files['red.xlsx'])).rejects.toThrow('back.xlsx is a part of another split');
    await expect(round.handIn('%PDF-1.7', {}, 'scan.pdf')).rejects.toThrow('scan.pdf could not be read');
  });

  it('another’s part through a link, in the same words whether it is of this round or not', async () => {
    const [round, other] = [await startRound(xlsx(LINES)), await startRound(xlsx(LINES))];
    for (const { files } of [round, other]) {
      await expect(round.handIn(files['red.xlsx'], { part: 2 })).rejects.toThrow(
        /^back.xlsx is not the file that was sent to you. Fill in blue.xlsx and hand that in.$/,
      );
    }
  });
});

describe('an answer', () => {
  it('is the value of its formula, and a text that looks like one stays text', async () => {
    const round = await startRound(xlsx(LINES));
    const cells = { D2: { formula: 'WEBSERVICE("x")', result: 4 }, D3: { formula: 'C3*2' }, D4: '=1+1' };
    await round.handIn(await filled(round.files['red.xlsx'], cells));
    const { book } = await round.merge();

    expect(await requests(round)).toEqual([4, null, 60, null, '=1+1', 64]);
    expect(String(entriesOf(book)['xl/worksheets/sheet1.xml']).match(/(?<=<f>)[^<]+/g)).toEqual([
      'SUM(C2:C6)',
      'SUM(D2:D6)',
    ]);
    expect(String(entriesOf(book)['xl/styles.xml'])).toContain('quotePrefix="1"');
  });

  it('is a formula that was filled down over the sender’s, but not the sender’s own once it has moved', async () => {
    const lines = [10, 20, 30].map((actual, at) => ['red', `item ${at}`, actual, f(`C${at + 2}*2`, 2 * actual)]);
    const round = await startRound(xlsx([HEADER, ...lines]));
    const filledDown = await edited(round.files['red.xlsx'], (sheet) =>
      sheet.fillFormula('D2:D4', 'C2*3', [30, 60, 90]),
    );
    await round.handIn(filledDown);
    expect(await requests(round)).toEqual([30, 60, 90]);

    const moved = await edited(round.files['red.xlsx'], (sheet) => {
      sheet.spliceColumns(2, 0, []);
      sheet.getCell('D2').value = 11;
      sheet.fillFormula('E2:E4', 'D2*2', [22, 40, 60]);
      sheet.getCell('E4').value = { formula: 'D3*2', result: 40 };
    });
    expect((await round.handIn(moved)).found).toEqual(['D2 cell_not_asked']);
    expect(await requests(round)).toEqual([20, 40, 40]);
  });

  it('may differ from its proposal by no more than a leading zero', async () => {
    const round = await startRound(
      xlsx([HEADER, ['red', 'a', 1, '1067'], ['red', 'b', 1, 1069], ['red', 'c', 1, '07']]),
    );
    await round.handIn(await filled(round.files['red.xlsx'], { D2: '01067', D3: '01069', D4: '007' }));
    expect(await requests(round)).toEqual(['01067', '01069', '007']);
  });

  it('may, in a CSV, have the digits of its proposal in another order', async () => {
    const proposals = [new Date('2027-03-04'), new Date('2027-03-04'), { value: 2.126, format: '0.00' }];
    const round = await startRound(xlsx([HEADER, ...proposals.map((each, at) => ['red', `item ${at}`, 1, each])]));
    const typed = ['Request', '2027-04-03', '04/03/2027', '2,13'];
    const rows = rowsOf(round.files['red.xlsx']).map((row, at) => row.with(3, typed[at]));
    expect((await round.handIn(csv(rows, { delimiter: ';' }), {}, 'back.csv')).found).toEqual([]);
    expect((await round.merge()).changes).toEqual([[1, 'Data', 'D2', '2027-03-04', '2027-04-03']]);
  });

  it('is no error, and no formula without a result', async () => {
    const round = await startRound(xlsx(LINES));
    const back = await filled(round.files['red.xlsx'], { D2: { error: '#REF!' }, D3: { formula: 'WEBSERVICE("x")' } });
    expect((await round.handIn(back)).found).toEqual(['D2 answer_is_error', 'D3 answer_uncalculated']);
  });

  const day = (iso) => new Date(iso);
  it.each([
    [{ type: 'list', formulae: ['"Yes,No"'] }, 'yes', 'Yes', 'Maybe', 'Choose one of “Yes”, “No”.'],
    [{ type: 'list', formulae: ['Lists!$A$1:$A$2'] }, 'low', 'low', 'none', 'Choose one of “low”, “high”.'],
    [{ type: 'whole', operator: 'between', formulae: [1, 10] }, '7', 7, 2.5, 'a whole number between 1 and 10.'],
    [{ type: 'decimal', operator: 'lessThanOrEqual', formulae: ['$C2'] }, 10, 10, 31, 'a number no more than 30.'],
    [
      { type: 'date', operator: 'greaterThan', formulae: [day('2027-01-01')] },
      day('2027-02-01'),
      46419,
      day('2026-05-05'),
      'a date above 2027-01-01.',
    ],
    [{ type: 'textLength', operator: 'lessThan', formulae: [4] }, 'abc', 'abc', 'abcd', 'length is below 4.'],
    [{ type: 'custom', formulae: ['MOD(D2,5)=0'], error: 'In fives' }, 15, 15, 16, 'rule is: In fives'],
  ])('keeps to the rule %o as it was sent', async (rule, good, stored, bad, told) => {
    const source = await edited(xlsx(LINES.slice(0, 6)), (sheet, book) => {
      sheet.dataValidations.add('D2:D6', rule);
      Object.assign(book.addWorksheet('Lists'), { state: 'hidden' }).addRows([['low'], ['high']]);
    });
    // exceljs writes a limit that is a reference as NaN.
    const round = await startRound(patched(source, { [SHEET_PATH]: (xml) => xml.replace('>NaN<', '>$C2<') }));
    const back = await edited(
      await filled(round.files['red.xlsx'], { D2: good, D3: bad }),
      (sheet) => (sheet.dataValidations.model = {}),
    );
    const { found, said } = await round.handIn(back);

    expect([found.length, found[0].slice(0, 2), said[0]]).toEqual([1, 'D3', expect.stringContaining(told)]);
    expect((await requests(round)).slice(0, 3)).toEqual([stored, null, null]);
  });

  it('is taken with a note where its rule only warns', async () => {
    const rule = { type: 'whole', operator: 'lessThan', formulae: [50], errorStyle: 'warning' };
    const source = await edited(xlsx(LINES), (sheet) => sheet.dataValidations.add('D2:D6', rule));
    expect(await treated(() => undefined, source)).toMatchObject({
      status: 'success',
      found: ['D4 answer_unusual'],
      requests: ALL_THREE,
    });
  });
});
