import { describe, expect, it } from 'vitest';
import {
  ANN,
  asked,
  BO,
  book,
  csv,
  faultsOf,
  HEADER,
  MAILED,
  PROTECTED,
  run,
  SECRETS,
  STAFF,
  unlocked,
} from '../testing/payroll.js';
import { grid, workbook } from '../testing/split.js';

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

  it('take no ditto for a password', async () => {
    const table = [...STAFF, ['E3', 'Cy', 'cy@example.test', '〃', 1]];
    expect(await faultsOf(table, PROTECTED)).toEqual(['E3 no_password']);
  });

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
