import { describe, expect, it } from 'vitest';
import { ANN, asked, BO, book, csv, HEADER, PROTECTED, run, SECRETS, STAFF, unlocked } from '../testing/payroll.js';
import { f, grid } from '../testing/split.js';

describe('passwords', () => {
  it.each([
    ['a workbook', () => STAFF],
    ['a CSV', () => csv(STAFF)],
  ])('lock each part of %s with its own, which it does not hold', async (_, table) => {
    const { files, outcome, steps } = await run(table(), PROTECTED);
    expect(grid(await unlocked(files['E2.xlsx'], 'otter-31'))[1]).toEqual([...BO.slice(0, 3), null, 5202]);
    await expect(unlocked(files['E1.xlsx'], 'otter-31')).rejects.toThrow(/incorrect/);
    expect(JSON.stringify([outcome, steps])).not.toMatch(SECRETS);
    expect(steps.at(-1)).toMatchObject({ phase: { code: 'protecting_part' }, done: 2, total: 2 });
  });

  it.each([
    ['the column to split by', STAFF, { password_column: 'Code' }],
    ['the same, by letter', STAFF, { password_column: '$D' }],
    ['a row that may be a record', [...STAFF, [], [null, 'Cy', null, 'tulip-77'], ['x', 'y', 3]], PROTECTED],
    ['a note, in the review', [...STAFF, [], ['Note: her password is tulip-77']], { ...PROTECTED, review: true }],
    ['a password typed as an address', [...STAFF, ['E3', 'Cy', 'otter-31', 'x-2211', 1]], PROTECTED],
  ])('are not in a question about %s', async (_, table, options) => {
    const question = JSON.stringify(await asked(table, options));
    expect(question).not.toMatch(SECRETS);
    expect(question).toContain('•••');
  });

  /** What stops a split. Its review, which shows a part, comes before the slow encryption. */
  const stopOf = (table, options, list?) =>
    run(table, { review: true, ...options }, list).then(
      () => expect.unreachable(),
      (error) => JSON.stringify(error.question ?? error.text ?? expect.unreachable(error.stack)),
    );
  const CY = ['E3', 'Cy', 'cy@example.test', 'heron-12', 6303];
  const THREE = [...STAFF, CY];
  const ANY_SECRET = /tulip|otter|heron/;
  const wordsOf = (rows) => rows.map((row) => [row[1], row[3].replace(/-\d+/, '')]);

  it.each([
    ['`header_row` names a record', THREE, { header_row: 2 }],
    ['it names a later record', THREE, { header_row: 3 }],
    ['the same, in a CSV', csv(THREE), { header_row: 3 }],
    ['the same, on two sheets', book({ One: THREE, Two: THREE }), { header_row: 2 }],
    ['the same, with an unknown placeholder', THREE, { header_row: 2, name_template: '{Team}' }],
    ['`first_row` skips a record', THREE, { first_row: 3 }],
    ['the same, without a header', THREE, { first_row: 3, has_header: false }],
    ['`last_row` leaves a record out', THREE, { last_row: 3, surroundings: 'drop' }],
    ['a record stands under a total', [...STAFF, ['Total', null, null, null, 9303], CY], { surroundings: 'keep' }],
    ['a note has one in their column', [...STAFF, [], ['Left in March', null, null, CY[3]]], { surroundings: 'keep' }],
    ['a comma has shifted a record', csv([...STAFF, CY.with(1, 'Lee, Cy')]), {}],
    ['a cell has swallowed rows', csv([HEADER, ANN.with(1, '"Ann'), BO, CY.with(1, 'Cy"'), BO]), {}],
    ['a long note is cut inside one', [...STAFF, [], [`${'Note, 9,870 '.repeat(4)}: for Bo otter-31`]], {}],
    ['a note runs into one', [...STAFF, [], ['Note: 9,870 under PWtulip-77x']], {}],
  ])('are nowhere when %s', async (_, table, options) => {
    for (const password_column of ['Code', '$D'])
      for (const more of [{}, { column: '$A' }])
        expect(await stopOf(table, { ...options, ...more, password_column })).not.toMatch(ANY_SECRET);
  });

  it.each([
    ['has no header', [ANN, BO, CY], { password_column: 'D' }],
    ['has none, but is said to', [ANN, BO, CY], { password_column: 'D', has_header: true }],
    ['has only words, and a wrong header', wordsOf(THREE), { password_column: 'B', header_row: 2 }],
  ])('are nowhere when the table %s', async (_, table, options) => {
    for (const more of [{}, { column: '$A' }, { column: '$A', email_column: 'Post' }])
      expect(await stopOf(table, { ...options, ...more })).not.toMatch(ANY_SECRET);
  });

  it('leave a wrong header’s question answerable, and then name the cause', async () => {
    const options = { password_column: 'Code', header_row: 2 };
    expect((await asked(THREE, options)).choices.map(({ value }) => value)).toEqual([...ANN.slice(0, 3), '$D', '4101']);
    await expect(run(THREE, { ...options, column: 'E1' })).rejects.toThrow(/Row 2 seems to be somebody’s record/);
  });

  it('are masked however short they are, but not inside other words and figures', async () => {
    const table = [HEADER, ANN.with(3, 'x7'), BO.with(3, 870), [], ['Note: x7 or 870 for 9,870 in box7']];
    expect((await run(table, PROTECTED)).warnings.doubtful_left_out).toContain('••• or ••• for 9,870 in box7');
    const question = await asked([...table.slice(0, 3), CY.with(2, 'x7')], PROTECTED);
    expect(question.unclear[0].values).toEqual(['•••']);
  });

  it('are not in the first rows of a sheet that the table looks them up on', async () => {
    const pay = [HEADER, ...[ANN, BO].map((row, at) => row.with(3, f(`Codes!B${at + 2}`, row[3])))];
    const codes = [['No', 'PIN'], ...[ANN, BO, CY].map((row) => [row[0], row[3]])];
    const { roles } = await asked(book({ Pay: pay, Codes: codes }), { password_column: 'Code' });
    expect(roles[0].rows).toEqual([codes[0], ...codes.slice(1).map(([no]) => [no, '•••'])]);
  });

  it('are not among the samples of an encoding, in the table or in the list', async () => {
    const bytes = Buffer.concat([Buffer.from('No,Password\nE1,tulip北京市\nE2,otter'), Buffer.from('d5c5c8fd', 'hex')]);
    const questions = [
      await asked(bytes, { password_column: 'Password' }),
      await asked(STAFF, { column: 'No' }, bytes),
    ];
    expect(questions.map(({ option }) => option)).toEqual(['encoding', 'recipients_encoding']);
    expect(JSON.stringify(questions)).not.toMatch(ANY_SECRET);
  });

  it('are not in a question about a list without a header', async () => {
    const list = [ANN, BO].map((row) => [row[0], row[3]]);
    for (const file of [list, book({ One: list, Two: list }), wordsOf([ANN, BO])])
      for (const more of [{}, { email_column: 'Post' }, { group_column: 'Team' }, { name_column: 'B' }])
        expect(
          await stopOf([['No'], ['E1'], ['E2']], { column: 'No', password_column: 'B', ...more }, file),
        ).not.toMatch(ANY_SECRET);
  });

  it('are not in a recipe’s question about a header that has moved', async () => {
    const titled = (...titles) => [...titles.map((title) => [title]), ...THREE];
    const options = { ...PROTECTED, header_row: 2 };
    const { made_for } = (await run(titled('March'), options)).outcome.lists.basis[0];
    const question = await asked(titled(), { ...options, made_for });
    expect([question.option, JSON.stringify(question)]).toEqual(['new_columns', expect.not.stringMatching(ANY_SECRET)]);
  });

  it('cannot be in the name of even one part, nor in one person’s name or fields', async () => {
    await expect(run([...STAFF, CY.with(3, 'E3')], PROTECTED)).rejects.toThrow(/part 3 contains its password/);
    const table = [[...HEADER, 'Remark'], [...ANN, 'as Bo’s otter-31'], BO, CY.with(1, 'Cy (heron-12)')];
    expect(JSON.stringify((await run(table, PROTECTED)).outcome)).not.toMatch(ANY_SECRET);
  });

  it('are not in a warning, nor in a column that a mail may quote', async () => {
    const table = [[...HEADER, 'Hint'], [...ANN, 'id-tulip-77'], [...BO, 'id-otter-31'], [], ['Note: use tulip-77']];
    const { warnings, outcome } = await run(table, PROTECTED);
    expect(warnings.doubtful_left_out).toContain('use •••');
    expect(Object.keys(outcome.parts[0].recipient.fields)).toEqual(['No', 'Name', 'Mail', 'Pay', 'sheet']);
  });

  it.each([{ column: 'Code' }, { name_template: '{Code}' }, { email_column: 'Code' }, { name_column: 'D' }])(
    'cannot be shown by %o',
    (options) => expect(run(STAFF, { ...PROTECTED, ...options })).rejects.toThrow(/holds the passwords/),
  );

  it('keep a sheet that lists them from going to everyone', async () => {
    const pay = [HEADER, ...[ANN, BO].map((row, at) => row.with(3, f(`Codes!A${at + 2}`, row[3])))];
    const both = book({ Pay: pay, Codes: [['Secret'], [ANN[3]], [BO[3]]] });
    await expect(run(both, { ...PROTECTED, other_sheets: 'keep' })).rejects.toThrow(/“Codes” holds the passwords/);
  });

  it('keep a table that lists them from going to everyone', async () => {
    const table = [...STAFF, [], ['Who', 'Secret'], ['E1', ANN[3]], ['E2', BO[3]]].map((row, at) =>
      at > 3 ? [...Array(7).fill(null), ...row] : row,
    );
    await expect(run(table, { ...PROTECTED, surroundings: 'keep' })).rejects.toThrow(
      /“Data!H5:I7” holds the passwords/,
    );
  });

  it.each([{ column: 'Id' }, { name_template: '{Name} {Id}' }])(
    'cannot be the end of an id that %o shows',
    (options) => {
      const table = [[...HEADER, 'Id'], ...[ANN, BO].map((row) => [...row, `1101-${row[3]}`])];
      return expect(run(table, { ...PROTECTED, ...options })).rejects.toThrow(/contain their passwords/);
    },
  );

  it('are not read from a row that a comma has shifted', async () => {
    const table = csv([...STAFF, ['E3', 'Lee, Cy', 'cy@example.test', 'heron-12', 1]]);
    await expect(run(table, { column: 'No', password_column: 'Code' })).rejects.toThrow(/Row 4 has more cells/);
  });
});
