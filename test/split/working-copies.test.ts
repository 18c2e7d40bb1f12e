import { describe, expect, it } from 'vitest';
import { f, grid } from '../../libs/split/src/testing/split.js';
import { patched, rowsOf, sheetNamesOf, workbook } from '../support/books/index.js';
import { asked, budget, LINES, proposals, RATES, south, SUMMARY, withNames } from './budget.js';
import { split, xmlOf } from './parts.js';
import { report, WORKING_SHEETS } from './report/index.js';

describe('the question sheet_roles', () => {
  const book = budget([RATES, SUMMARY, { name: 'Notes', rows: [['Unrelated']] }]);

  it('proposes a role for each sheet that is tied to the table, with the reason and its first rows', async () => {
    const action = await asked(book);
    expect([action.option, action.prompt]).toEqual(['sheet_roles', expect.stringMatching(/Data!G2.*“Rates”/)]);
    expect(action.roles).toEqual([
      {
        sheet: 'Rates',
        hidden: false,
        role: 'keep',
        reason: expect.stringContaining('Data!G2'),
        rows: [
          ['Currency', 'Rate'],
          ['EUR', '1'],
          ['USD', '0.92'],
        ],
      },
      expect.objectContaining({ sheet: 'Summary', role: 'recompute', reason: expect.stringMatching(/B2.*“Data”/) }),
    ]);
  });

  it('is offered with the question column, also for charts and pivot tables', async () => {
    expect(proposals(await asked(book, { column: undefined }))).toEqual({ Rates: 'keep', Summary: 'recompute' });
    const [pivots] = WORKING_SHEETS['pivot tables and their charts'];
    const { roles } = await asked(report([pivots]), { sheet: 'Sales', column: undefined });
    expect(roles.map(({ reason }) => reason)).toEqual(
      Array(2).fill(expect.stringContaining('Its pivot table reads “Sales”')),
    );
  });

  it('proposes there, for a sheet that lists a column’s values, another role in case the split goes by that column', async () => {
    const { roles } = await asked(book, { column: undefined });
    expect(roles[0].if_split_by).toMatchObject({ columns: ['Currency'], role: 'recompute' });
    const staff = { name: 'Rates', rows: [['Id', 'Salary'], ...LINES.map(([line], at) => [line, 5_001 + at])] };
    expect(proposals(await asked(budget([staff]), { column: undefined }))).toEqual({ Rates: 'drop' });
  });

  it.each([{ sheet_roles: {} }, { other_sheets: 'drop' }])('is skipped by %j', async (options) => {
    expect((await split(book, { sheet: 'Data', ...options })).warnings).toEqual(['sheets_dropped', 'formulas_frozen']);
  });

  it('is not asked where no formula that waits for input reads another sheet', async () => {
    for (const formula of ['E#*VLOOKUP(D#,Rates!A:B,2,0)', 'F#*2'])
      expect((await split(budget([RATES, SUMMARY], formula), { sheet: 'Data' })).warnings).toContain('sheets_dropped');
  });

  it('is asked for a column that fill_in names, and for a sheet that is read through a name', async () => {
    expect((await asked(budget([RATES], undefined, 5), { fill_in: 'request' })).option).toBe('sheet_roles');
    const named = withNames(budget([{ ...RATES, hidden: true }], 'F#*Dollar'), { Dollar: 'Rates!$B$3' });
    expect((await asked(named)).roles).toMatchObject([{ sheet: 'Rates', hidden: true, role: 'keep' }]);
  });

  it.each([
    [
      'split',
      'B',
      [
        ['Region', 'Uplift'],
        ['North', 1.5],
        ['South', 1.25],
        ['East', 1.75],
      ],
    ],
    [
      'recompute',
      'B',
      [
        ['Who', 'Uplift'],
        ['North', 1.5],
        ['South', 1.25],
        ['East', 1.75],
      ],
    ],
    ['drop', 'A', [['Line', 'Salary'], ...LINES.map(([line], at) => [line, 5_001 + at])]],
  ])('proposes %s, and not keep, for a sheet that holds the parts’ own rows', async (role, column, rows) => {
    const action = await asked(budget([{ name: 'Rates', rows }], `F#*VLOOKUP(${column}#,Rates!A:B,2,FALSE)`));
    expect(proposals(action)).toEqual({ Rates: role });
  });

  describe('for a list that names no key', () => {
    const people = ['Ingrid', 'Tobias', 'Marisol', 'Keiko'];
    const claims = (regionOf, personOf = (at) => people[at % 4]) =>
      workbook([
        {
          name: 'Data',
          rows: [
            ['Claim', 'Region', 'Person', 'Currency', 'Request', 'In euros'],
            ...Array.from({ length: 12 }, (_, at) => [
              `C${at}`,
              regionOf(at),
              personOf(at),
              ['EUR', 'USD', 'USD'][at % 3],
              null,
              f(`E${at + 2}*VLOOKUP(D${at + 2},Rates!A:B,2,0)`, 0),
            ]),
          ],
        },
        RATES,
        { name: 'Staff', rows: [['Name', 'Salary'], ...people.map((name, at) => [name, 5_001 + at])] },
        { name: 'Summary', rows: [['Cost', f('SUM(Data!F:F)+SUM(Staff!B:B)', 20_010)]] },
      ]);
    const staffOf = ({ roles }) => roles.find(({ sheet }) => sheet === 'Staff');

    it('does not propose keep if each of its entries is one part’s', async () => {
      const book = claims((at) => (at % 2 ? 'North' : 'South'));
      expect(proposals(await asked(book))).toEqual({ Rates: 'keep', Staff: 'recompute', Summary: 'recompute' });
      const { if_split_by } = staffOf(await asked(book, { column: undefined }));
      expect(if_split_by).toMatchObject({ columns: ['Region', 'Person'], role: 'recompute' });
    });

    it('does not propose keep if its few entries are other names for the keys', async () => {
      const personOf = (at) => people[Math.floor(at / 4)];
      expect(staffOf(await asked(claims((at) => `R${Math.floor(at / 4)}`, personOf))).role).toBe('recompute');
      expect(staffOf(await asked(claims((at) => (at < 8 ? 'North' : 'South'), personOf))).role).toBe('keep');
    });

    it('proposes keep if the parts share its entries', async () => {
      const book = claims((at) => (at < 6 ? 'North' : 'South'));
      expect(staffOf(await asked(book)).role).toBe('keep');
      expect(staffOf(await asked(book, { column: undefined })).if_split_by.columns).toEqual(['Person']);
    });
  });
});

describe('sheet_roles', () => {
  const book = budget([RATES, SUMMARY]);

  it('leaves the sheets that it does not name to other_sheets', async () => {
    expect(sheetNamesOf(await south(book, { rates: 'keep' }))).toEqual(['Data', 'Rates']);
    expect(sheetNamesOf(await south(book, { Rates: 'drop', Data: 'split' }, { other_sheets: 'keep' }))).toEqual([
      'Data',
      'Summary',
    ]);
  });

  it.each([
    [{ Rate: 'keep' }, 'role_sheet_missing'],
    [{ Data: 'keep' }, 'role_of_table'],
    [{ Rates: 'split' }, 'role_without_column'],
  ])('refuses %j', async (roles, code) => {
    await expect(south(book, roles)).rejects.toMatchObject({ code: 'invalid_option', text: { code } });
  });

  it('gives each key’s sheet a summary of its own with output=sheets', async () => {
    const { parts } = await split(book, {
      sheet: 'Data',
      sheet_roles: { Rates: 'keep', Summary: 'recompute' },
      output: 'sheets',
    });
    expect(grid(parts['sales.xlsx'], 'South - Summary')[1]).toEqual([
      'Travel',
      "=SUMIFS('South - Data'!$E$2:$E$3,'South - Data'!$C$2:$C$3,A2) → 2300",
    ]);
  });

  it('recomputes over parts that are cut by size', async () => {
    const { parts } = await split(book, { sheet: 'Data', sheet_roles: { Summary: 'recompute' }, rows_per_file: 4 });
    expect(rowsOf(parts['1-4.xlsx'], 'Summary').slice(1)).toEqual([
      ['Travel', 3_400],
      ['Software', 14_200],
    ]);
  });
});

describe('a kept sheet', () => {
  it.each([
    'F#*VLOOKUP(D#,Rates!$A$2:$B$3,2,FALSE)',
    'F#*VLOOKUP(D#,Growing,2,0)',
    'F#*Dollar',
    'F#*OFFSET(Rates!$B$1,MATCH(D#,Rates!$A$2:$A$3,0),0)',
  ])('keeps %s live', async (formula) => {
    const names = { Dollar: 'Rates!$B$3', Growing: 'OFFSET(Rates!$A$2,0,0,COUNTA(Rates!$A:$A)-1,2)' };
    const part = await south(withNames(budget([RATES], formula), names), { Rates: 'keep' });
    expect(grid(part)[2][6]).toBe(`=${formula.replaceAll('#', '3')} → 0`);
    expect(xmlOf(part, 'xl/workbook.xml')).toContain(names.Growing);
  });

  it('stays hidden, and the part opens at a sheet that is shown', async () => {
    const source = patched(budget([{ ...RATES, hidden: true }]), {
      'xl/workbook.xml': (xml) => xml.replace(/(<sheet name="Data"[^>]*>)(<sheet [^>]*>)/, '$2$1'),
    });
    expect(xmlOf(await south(source, { Rates: 'keep' }), 'xl/workbook.xml')).toMatch(
      /activeTab="1".*name="Rates"[^>]*state="hidden"/,
    );
  });
});

describe('a look-up into a sheet that loses rows', () => {
  const targets = {
    name: 'Targets',
    rows: [
      ['Region', 'Uplift'],
      ['North', 1.5],
      ['South', 1.25],
      ['East', 1.75],
    ],
  };

  it.each([
    ['split', 'VLOOKUP(B#,Targets!$A$2:$B$4,2,FALSE)', 'VLOOKUP(B2,Targets!$A$2:$B$2,2,FALSE)'],
    ['recompute', '_xlfn.XLOOKUP(B#,Targets!A:A,Targets!B:B)', 'XLOOKUP(B2,Targets!A:A,Targets!B:B)'],
    [
      'recompute',
      'INDEX(Targets!$B$2:$B$4,MATCH(B#,Targets!$A$2:$A$4,0))',
      'INDEX(Targets!$B$2:$B$2,MATCH(B2,Targets!$A$2:$A$2,0))',
    ],
  ])('stays live where the part has the row that it finds (%s, %s)', async (role, formula, live) => {
    const part = await south(budget([targets], `F#*${formula}`), { Targets: role });
    expect([grid(part)[1][6].replace('_xlfn.', ''), grid(part, 'Targets')]).toEqual([
      `=F2*${live} → 0`,
      [targets.rows[0], targets.rows[2]],
    ]);
  });

  it.each(['VLOOKUP(B#,Targets!A:B,2)', 'VLOOKUP("North",Targets!A:B,2,0)', 'SUM(Targets!B:B)'])(
    'becomes its value in %s',
    async (formula) => {
      expect(grid(await south(budget([targets], `F#*${formula}`), { Targets: 'split' }))[1][6]).toBe(0);
    },
  );
});
