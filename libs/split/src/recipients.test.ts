import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import officeCrypto from 'officecrypto-tool';
import { describe, expect, it } from 'vitest';
import { render } from '#contract';
import { splitJob } from './split.js';
import { entriesOf, f, grid, questionOf, withUpload, workbook, xlsx } from './testing/split.js';

const HEADER = ['No', 'Name', 'Mail', 'Code', 'Pay'];
const ANN = ['E1', 'Ann', 'ann@example.test', 'tulip-77', 4101];
const BO = ['E2', 'Bo', 'bo@example.test', 'otter-31', 5202];
const STAFF = [HEADER, ANN, BO];
const MAILED = { column: 'No', email_column: 'Mail' };
const PROTECTED = { ...MAILED, password_column: 'Code' };
const SECRETS = /tulip-77|otter-31/;

const csv = (rows) => rows.map((row) => row.join(',')).join('\n');
const book = (sheets) => workbook(Object.entries(sheets).map(([name, rows]) => ({ name, rows })));
const contentOf = async (table) => (Array.isArray(table) ? xlsx(table) : table);

const run = async (table, options, list?) =>
  withUpload(await contentOf(table), 'pay.xlsx', async (context) => {
    if (list) {
      const path = join(context.workFolder, 'list');
      await writeFile(path, await contentOf(list));
      context.extraInputs = [{ role: 'recipients', name: 'people.xlsx', path }];
    }
    const outcome = await splitJob.run(options, context);
    const files = entriesOf(await readFile(outcome.file.path));
    const warnings = Object.fromEntries(context.warnings.map((warning) => [warning.code, render(warning, 'en')]));
    const people = outcome.parts.map(({ key, recipient }) => [key.join(), recipient?.email]);
    return { outcome, files, warnings, people, steps: context.steps };
  });
const asked = (...given) => questionOf(run(...given));
const faultsOf = async (...given) => (await asked(...given)).unclear.map(({ key, fault }) => `${key} ${fault}`);
const unlocked = (file, password) => officeCrypto.decrypt(Buffer.from(file), { password });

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

describe('addresses', () => {
  it('are read as people type them, and a shared one is pointed out', async () => {
    const typed = ['Ann <ann@example.test>', 'mailto:ANN@example.test', 'ｃｙ＠example．test '];
    const { people, warnings, outcome } = await run(
      [HEADER, ...typed.map((mail, at) => [`E${at}`, `N${at}`, mail])],
      MAILED,
    );
    expect(people.map(([, email]) => email)).toEqual(['ann@example.test', 'ANN@example.test', 'cy@example.test']);
    expect(warnings.address_shared).toContain('ann@example.test');
    expect(outcome.parts[2].recipient.name).toBe('N2');
  });

  const UNCLEAR = [
    ...STAFF,
    ['E2', 'Bo', 'other@example.test', 'otter-31', 1],
    ['E3', 'Cy', null, 'heron-12', 1],
    ['E4', 'Di', 'di@example', '#N/A', 1],
    ['E5', 'Ed', 'a@example.test; b@example.test', 'one-1', 1],
    ['E5', 'Ed', null, 'two-2', 1],
  ];

  it('that are not clear are listed in one question', async () => {
    expect(await faultsOf(UNCLEAR, PROTECTED)).toEqual([
      'E2 several_addresses',
      'E3 no_address',
      'E4 invalid_address',
      'E4 no_password',
      'E5 several_addresses',
      'E5 several_passwords',
    ]);
  });

  it('are left blank for those parts, if that is allowed', async () => {
    const { people, warnings, outcome } = await run(UNCLEAR, { ...PROTECTED, unclear_recipients: 'allow' });
    expect(people.filter(([, email]) => email)).toEqual([['E1', 'ann@example.test']]);
    expect(outcome.parts.map(({ encrypted }) => !!encrypted)).toEqual([true, true, true, false, false]);
    expect(warnings.parts_without_password).toContain('“E4”, “E5”');
  });

  it('do not speak for other rows that lack a key', async () => {
    const table = [HEADER, ANN, [null, 'Cy', 'cy@example.test', 'a', 1], BO, [null, 'Di', null, 'b', 2], ANN, BO];
    expect(await faultsOf(table, { ...MAILED, blank_keys: 'keep' })).toEqual([' no_address']);
  });

  it('need a column that is there', async () => {
    expect(await asked(STAFF, { ...MAILED, email_column: 'Post' })).toMatchObject({ option: 'email_column' });
  });
});

describe('a list of recipients', () => {
  const SALES = [
    ['Branch', 'Amount'],
    ['North', 1],
    ['South', 2],
    ['East', 4],
    ['North', 8],
  ];
  const BY_BRANCH = { column: 'Branch' };

  it('puts several keys in one part, with its own password', async () => {
    const list = [
      ['网点', '邮箱', '密码', '姓名', '分组'],
      ['north', 'li@example.test', 'tulip-77', '李明', '一区'],
      ['South', 'wu@example.test', 'otter-31', '吴芳', null],
      ['East', 'li@example.test', 'tulip-77', '李明', '一区'],
      ['West', 'no address', null],
    ];
    const { people, files, outcome } = await run([['Figures of East'], ...SALES], BY_BRANCH, list);
    expect(people).toEqual([
      ['一区', 'li@example.test'],
      ['South', 'wu@example.test'],
    ]);
    expect(grid(await unlocked(files['一区.xlsx'], 'tulip-77'))).toEqual([
      ['Figures of East'],
      ...SALES.toSpliced(2, 1),
    ]);
    expect(grid(await unlocked(files['South.xlsx'], 'otter-31')).flat()).not.toContain('Figures of East');
    expect(JSON.stringify(outcome)).not.toMatch(SECRETS);
  });

  it('is asked about where it lacks a key, or has one twice', async () => {
    const list = 'Branch,Email\nNorth,a@example.test\nNorth,b@example.test\nSouth,c@example.test';
    expect(await faultsOf(csv(SALES), BY_BRANCH, list)).toEqual(['North several_addresses', 'East unlisted']);
  });

  it.each([
    ['of a group', STAFF, {}, 'No,Email,Group\nE1,a@example.test,Sales\nE2,,Sales', 'Sales'],
    ['of a group, in the table', [HEADER, ANN, BO.with(2, null)], MAILED, 'No,Group\nE1,Sales\nE2,Sales', 'Sales'],
    ['of the same key', STAFF, {}, 'No,Email\nE1,a@example.test\nE1,\nE2,b@example.test', 'E1'],
  ])('does not give one person’s address to another %s', async (_, table, options, list, key) => {
    expect(await faultsOf(table, { column: 'No', ...options }, list)).toEqual([`${key} no_address`]);
  });

  it('takes an address that is merged over a group', async () => {
    const rows = [['No', 'Email', 'Group'], ['E1', 'a@example.test', 'Sales'], ['E2']];
    const list = workbook([{ name: 'People', rows, merges: ['B2:B3', 'C2:C3'] }]);
    expect((await run(STAFF, { column: 'No' }, list)).people).toEqual([['Sales', 'a@example.test']]);
  });

  it('is read without the NULs that pad its texts, and must have rows', async () => {
    const list = 'No,Name,Email\nE1,Ann\0,ann@example.test\0\nE2,Bo,bo@example.test';
    const { outcome } = await run(STAFF, { column: 'No' }, list);
    expect(outcome.parts[0].recipient).toMatchObject({ name: 'Ann', email: 'ann@example.test' });
    await expect(run(STAFF, { column: 'No' }, 'No,Name,Email\n')).rejects.toThrow(/has a header, but no rows/);
  });

  it('may have no header', async () => {
    const list = ['North', 'South', 'East'].map((key) => [key, `${key}@example.test`]);
    expect((await run(SALES, BY_BRANCH, list)).people).toEqual(list);
  });

  it('gives one of two namesakes an address only by their id', async () => {
    const rows = ['Ann Lee', 'Bo Wu', 'Cy Ng', 'Ann Lee'].map((name, at) => [name, `S10${at}`, 1]);
    const list = [
      ['Name', 'Staff no', 'Email'],
      ...rows.slice(0, 3).map(([name, id]) => [name, id, `${id}@example.test`]),
    ];
    const options = { column: 'Name', namesakes: 'separate' };
    expect(await faultsOf([['Name', 'Staff no', 'Pay'], ...rows], options, list)).toEqual(['Ann Lee,S103 unlisted']);
  });

  it('has questions and errors of its own, which show none of its cells', async () => {
    const sheet = [
      ['Branch', 'Password'],
      ['North', 'tulip-77'],
      ['South', 'otter-31'],
    ];
    const question = await asked(SALES, BY_BRANCH, book({ One: sheet, Two: sheet }));
    expect(question.option).toBe('recipients_sheet');
    expect(JSON.stringify(question)).not.toMatch(SECRETS);
    await expect(run(SALES, BY_BRANCH, SALES)).rejects.toThrow(/“people.xlsx”: No column of addresses/);
  });
});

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
