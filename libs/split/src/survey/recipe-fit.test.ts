import { describe, expect, it } from 'vitest';
import { render } from '#contract';
import { ANN, asked, BO, book, csv, HEADER, MAILED, run, STAFF } from '../testing/payroll.js';
import { entriesOf, f, grid, xlsx } from '../testing/split.js';

describe('a recipe', () => {
  const recipeOf = async (table, { doubtful, namesakes, surroundings, ...options }, list?) => {
    const { outcome } = await run(table, { ...options, doubtful, namesakes, surroundings }, list);
    return { ...options, ...outcome.lists.basis[0] };
  };
  const withColumn = (title) => STAFF.map((row, at) => [...row, at === 0 ? title : 'poor']);

  it.each([
    ['new', withColumn('Rating'), 'New columns: “Rating”.'],
    ['missing', STAFF.map((row) => row.slice(0, 4)), 'Missing columns: “Pay”.'],
    ['renamed', [HEADER.with(3, 'PIN'), ANN, BO], 'New columns: “PIN”. Missing columns: “Code”.'],
  ])('stops at a %s column', async (_, table, words) => {
    const question = await asked(table, await recipeOf(STAFF, { column: 'No', drop_columns: 'Code' }));
    expect(render(question.prompt, 'en')).toContain(words);
  });

  it('can leave the new column out', async () => {
    const { files } = await run(withColumn('Rating'), { ...(await recipeOf(STAFF, MAILED)), new_columns: 'drop' });
    expect(grid(files['E1.xlsx'])).toEqual([HEADER, ANN]);
  });

  it.each([
    ['a workbook', xlsx],
    ['a CSV', csv],
  ])(
    'stops at an untitled column of %s whose first value is far down, but not at one that it knows',
    async (_, saved) => {
      const long = (remarked = 0) =>
        saved([HEADER, ...Array.from({ length: 400 }, (_, at) => (at + 2 === remarked ? [...ANN, 'poor'] : ANN))]);
      const recipe = await recipeOf(long(), MAILED);
      expect((await asked(long(390), recipe)).prompt.params.added).toEqual(['F']);
      const [part] = Object.values((await run(long(390), { ...recipe, new_columns: 'drop', doubtful: 'keep' })).files);
      expect(grid(Buffer.from(part)).flat()).not.toContain('poor');
      const knowing = await recipeOf(long(390), MAILED);
      for (const row of [3, 380]) expect((await run(long(row), knowing)).people).toHaveLength(1);
    },
  );

  it('goes on leaving it out once it is saved again', async () => {
    const second = { ...(await recipeOf(STAFF, MAILED)), new_columns: 'drop' };
    const { made_for } = await recipeOf(withColumn('Rating'), second);
    for (const table of [withColumn('Rating'), STAFF])
      expect(grid((await run(table, { ...MAILED, made_for })).files['E1.xlsx'])).toEqual([HEADER, ANN]);
  });

  it('leaves out both of two columns with one title, since either may be the new one', async () => {
    const table = STAFF.map((row, at) => row.toSpliced(4, 0, at === 0 ? 'Pay' : 'poor'));
    const { files } = await run(table, { ...(await recipeOf(STAFF, MAILED)), new_columns: 'drop' });
    expect(grid(files['E1.xlsx'])[1]).toEqual(ANN.slice(0, 4));
  });

  describe('with other sheets', () => {
    const BONUS = [
      ['No', 'Bonus'],
      ['E1', 1],
      ['E2', 2],
    ];
    const RATES = [
      ['Grade', 'Rate'],
      ['A', 5],
      ['B', 7],
    ];
    const SUMS = [
      ['Figure', 'Value'],
      ['Paid', f('SUM(Pay!E2:E3)', 9303)],
      ['People', f('COUNTA(Pay!A2:A3)', 2)],
    ];
    const LOWER = [
      ['Shift', 'Extra'],
      ['Night', 3],
    ];
    const far = (rows) => [...rows, ...Array(300).fill(rows[1]), [...rows[1], 'poor']];
    const sheet_roles = { Rates: 'keep', Sums: 'recompute', Memo: 'keep' };
    const OPTIONS = { ...MAILED, sheet: 'Pay', other_sheets: 'split', sheet_roles };
    const SHEETS = { Pay: STAFF, Bonus: BONUS, Rates: RATES, Sums: SUMS, Memo: [['Dear all'], ['Thank you']] };
    const month = (changes = {}) => book({ ...SHEETS, ...changes });
    const rated = (rows, title) => rows.map((row, at) => [...row, at === 0 ? title : 'poor']);
    const tells = ({ files }) =>
      Object.values(entriesOf(Buffer.from(files['E1.xlsx']))).some((part) => Buffer.from(part).includes('poor'));

    it.each([
      ['a split sheet', { Bonus: rated(BONUS, 'Rating') }, '“Bonus!Rating”'],
      ['a split sheet, without a title', { Bonus: rated(BONUS, null) }, '“Bonus!C”'],
      ['a split sheet, under the table’s title', { Bonus: rated(BONUS, 'Code') }, '“Bonus!Code”'],
      ['a kept sheet', { Rates: rated(RATES, 'Rating') }, '“Rates!Rating”'],
      ['a split sheet, far down', { Bonus: far(BONUS) }, '“Bonus!C”'],
      ['a kept sheet, far down', { Rates: far(RATES) }, '“Rates!C”'],
      ['a kept sheet, in a second table', { Rates: [...RATES, [], ...LOWER, ['poor', 4]] }, '“Rates!Extra”'],
      ['a kept sheet of notes', { Memo: [['Dear all'], ['Thank you', null, 'poor']] }, '“Memo!C”'],
      ['a recomputed sheet', { Sums: rated(SUMS, 'Rating') }, '“Sums!Rating”'],
      ['a recomputed sheet, without a title', { Sums: rated(SUMS, null) }, '“Sums!C”'],
      ['a new sheet', { More: rated([['No'], ['E1'], ['E2']], 'Name') }, 'New sheets: “More”'],
      [
        'a sheet, when the table changed too',
        { Pay: STAFF.map((row) => row.slice(0, 4)), Bonus: rated(BONUS, 'Rating') },
        '“Bonus!Rating”',
      ],
    ])('names a new column of %s, and can leave it out', async (_, changes, words) => {
      const recipe = await recipeOf(month(), OPTIONS);
      expect(render((await asked(month(changes), recipe)).prompt, 'en')).toContain(words);
      expect(tells(await run(month(changes), { ...recipe, new_columns: 'drop' }))).toBe(false);
      expect(tells(await run(month(changes), { ...recipe, new_columns: 'keep' }))).toBe(true);
    });

    it.each([
      ['a split sheet', { Bonus: BONUS.map(([no]) => [no]) }, 'Bonus!Bonus'],
      ['a kept sheet', { Rates: RATES.with(0, ['Grade', 'Pay']) }, 'Rates!Rate'],
      ['a recomputed sheet', { Sums: SUMS.with(0, ['Figure', 'Secret']) }, 'Sums!Value'],
    ])('names a missing column of %s', async (_, changes, column) => {
      expect((await asked(month(changes), await recipeOf(month(), OPTIONS))).prompt.params.missing).toEqual([column]);
    });

    it('misses a sheet that is gone, and takes other figures beside the same labels', async () => {
      const { Bonus, ...rest } = SHEETS;
      expect((await asked(book(rest), await recipeOf(month(), OPTIONS))).prompt.params.missing).toContain('Bonus!No');
      const labelled = (paid) => month({ Sums: [SUMS[1].with(1, f('SUM(Pay!E2:E3)', paid)), SUMS[2]] });
      expect((await run(labelled(9000), await recipeOf(labelled(9303), OPTIONS))).people).toHaveLength(2);
    });

    it('takes a sheet that has only a new name', async () => {
      const { Bonus, ...rest } = SHEETS;
      const renamed = book({ ...rest, April: Bonus, Notes: [['Hello']] });
      expect((await run(renamed, await recipeOf(month(), OPTIONS))).people).toHaveLength(2);
    });
  });

  it('misses the list’s passwords under a new title, and takes no new column for groups', async () => {
    const list = (header) => `${header}\nE1,a@example.test,tulip-77\nE2,b@example.test,tulip-77`;
    const locking = await recipeOf(STAFF, { column: 'No' }, list('No,Email,Password'));
    expect((await asked(STAFF, locking, list('No,Email,Secret word'))).option).toBe('password_column');
    const plain = await recipeOf(STAFF, { column: 'No' }, list('No,Email,Desk'));
    expect((await run(STAFF, plain, list('No,Email,Group'))).people).toHaveLength(2);
  });

  it('takes columns in another order, unless it names one by its letter', async () => {
    const turned = STAFF.map((row) => row.toReversed());
    expect((await run(turned, await recipeOf(STAFF, MAILED))).people).toHaveLength(2);
    expect((await asked(turned, await recipeOf(STAFF, { ...MAILED, drop_columns: 'D' }))).option).toBe('new_columns');
  });

  it('does not take last month’s sheet beside a new one', async () => {
    const recipe = await recipeOf(book({ March: STAFF, Old: STAFF }), { ...MAILED, sheet: 'March' });
    delete recipe.sheet;
    expect((await run(book({ March: STAFF, Old: STAFF }), recipe)).people).toHaveLength(2);
    expect((await run(book({ April: STAFF }), recipe)).people).toHaveLength(2);
    expect((await asked(book({ March: STAFF, April: STAFF }), recipe)).option).toBe('sheet');
  });

  it('keeps only the very notes and tables that were kept', async () => {
    const under = (note, rate) => [...STAFF, [], ['Grade', 'Rate'], ['A', rate], ['B', 7], ['C', 9], [], [note]];
    const recipe = await recipeOf(under('Bonus pool: 9,870', 5), {
      column: 'No',
      doubtful: 'keep',
      surroundings: 'keep',
    });
    const textsOf = async (table) => grid((await run(table, recipe)).files['E1.xlsx']).flat();
    expect(await textsOf(under('Bonus pool: 9,870', 5))).toEqual(
      expect.arrayContaining(['Bonus pool: 9,870', 'Grade']),
    );
    expect(await textsOf(under('Bonus pool: 6,540', 5))).not.toContain('Bonus pool: 6,540');
    expect((await asked(under('Bonus pool: 9,870', 6), recipe)).option).toBe('surroundings');
  });

  it('keeps together only the namesakes that were kept together', async () => {
    const people = (...names) => [['Name', 'Staff no', 'Pay'], ...names.map((name, at) => [name, `S10${at}`, 1])];
    const first = ['Ann Lee', 'Ann Lee', 'Bo Wu', 'Cy Ng', 'Di Ho'];
    const recipe = await recipeOf(people(...first), { column: 'Name', namesakes: 'keep' });
    expect((await run(people(...first), recipe)).people).toHaveLength(4);
    expect((await asked(people(...first, 'Bo Wu'), recipe)).prompt.params.names).toEqual(['Bo Wu']);
  });

  it('asks for the list of recipients that it was made with', async () => {
    const recipe = await recipeOf(STAFF, { column: 'No' }, 'No,Email\nE1,a@example.test\nE2,b@example.test');
    expect((await asked(STAFF, recipe)).option).toBe('recipients');
  });
});
