import { createHash, randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { render } from '#contract';
import {
  encrypted,
  entriesOf,
  f,
  grid,
  HEADER,
  NORTH,
  question,
  SALES,
  sheetNamesOf,
  SOUTH,
  split,
  STRINGS_PATH,
  workbook,
  xlsx,
} from './testing/split.js';

const sales = xlsx([HEADER, ...SALES]);
const keyed = (keys) => xlsx([['Region', 'N'], ...keys.map((key, n) => [key, 100 + n])]);

describe('parts', () => {
  it('gives each key its rows under the header, and only its own strings', async () => {
    const { files, outcome, warnings } = await split(sales);
    expect(grid(files['North.xlsx'])).toEqual([HEADER, ...NORTH]);
    expect(grid(files['South.xlsx'])).toEqual([HEADER, ...SOUTH]);
    expect(entriesOf(files['North.xlsx'])[STRINGS_PATH].toString()).not.toMatch(/South|Bob/);
    expect([outcome.result, warnings]).toEqual([{ rows: 6, files: 2 }, []]);
  });

  it('deals out every row exactly once and in order', async () => {
    const row = fc.tuple(
      fc.constantFrom('a', 'b', '华东', null),
      fc.string({ minLength: 1 }).map((s) => `x${s}x`),
      fc.nat(),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 30 }), async (rows) => {
        const { files } = await split(xlsx([HEADER, ...rows]), {
          header_row: 1,
          surroundings: 'data',
          blank_keys: 'keep',
        });
        const keys = [...new Set(rows.map(([key]) => key))];
        expect(Object.keys(files)).toEqual(keys.map((key) => `${key ?? '(blank)'}.xlsx`));
        expect(Object.values(files).map((file) => grid(file).slice(1))).toEqual(
          keys.map((key) => rows.filter(([own]) => own === key)),
        );
      }),
      { seed: 3, numRuns: 25 },
    );
  });

  it('keeps rows whole across many blocks, and reports honest progress', async () => {
    const rows = Array.from({ length: 9000 }, (_, n) => [`k${n % 2}`, `name ${n % 700}`, n, f(`C${n + 2}*2`, 2 * n)]);
    const { files, steps } = await split(xlsx([[...HEADER, 'Twice'], ...rows]));
    const odd = rows
      .filter(([key]) => key === 'k1')
      .map(([key, name, n], at) => [key, name, n, `=C${at + 2}*2 → ${2 * n}`]);
    expect(grid(files['k1.xlsx']).slice(1)).toEqual(odd);

    expect([...new Set(steps.map(({ step, unit }) => `${step} ${unit}`))]).toEqual([
      'reading bytes',
      'splitting rows',
      'packing files',
    ]);
    for (const step of ['reading', 'splitting', 'packing']) {
      const own = steps.filter((each) => each.step === step);
      expect(own.map(({ done }) => done)).toEqual(own.map(({ done }) => done).sort((a, b) => a - b));
      expect(own.some(({ done, total }) => done > 0 && done < total)).toBe(true);
      expect(own.every(({ done, total }) => done <= total)).toBe(true);
    }
  });

  it('keys on the text as shown, by one column or several', async () => {
    const shown = [
      { value: 0.5, format: '0%' },
      '50%',
      new Date('2024-03-04'),
      123456789012345,
      ' e\u0301 ',
      'é',
      true,
    ];
    expect(Object.keys((await split(keyed(shown))).files).join()).toBe(
      '50%.xlsx,2024-03-04.xlsx,123456789012345.xlsx,é.xlsx,TRUE.xlsx',
    );
    const { outcome } = await split(sales, { column: ['region ', '$B'] });
    expect(outcome.parts[1]).toMatchObject({ key: ['South', 'Bob'], file: 'South - Bob.xlsx', rows: 1 });
  });

  it('splits by size, and names parts by a template', async () => {
    const { files } = await split(sales, { rows_per_file: 4, name_template: '{file} {sheet} {index} {key}' });
    expect(Object.keys(files)).toEqual(['sales Data 1 1-4.xlsx', 'sales Data 2 5-6.xlsx']);
    expect(grid(files['sales Data 2 5-6.xlsx'])).toEqual([HEADER, ...SALES.slice(4)]);
  });

  it('says where each part lies in the zip, also after one that is too large to add whole', async () => {
    const noise = Array.from({ length: 800 }, () => ['大', randomBytes(22_000).toString('base64')]);
    const { outcome, zip, files } = await split(xlsx([['Region', 'Text'], ['a', 'x'], ...noise, ['b', 'y']]));
    expect(outcome.parts[1].bytes).toBeGreaterThan(16 << 20);
    for (const { file, offset, bytes, sha256 } of outcome.parts) {
      expect(zip.subarray(offset, offset + bytes).equals(files[file])).toBe(true);
      expect(createHash('sha256').update(files[file]).digest('hex')).toBe(sha256);
    }
  });

  it('says that the parts have no password', async () => {
    expect((await split(encrypted(sales, 'secret'), { password: 'secret' })).warnings).toEqual(['password_removed']);
  });
});

describe('questions and refusals', () => {
  it('asks for the column with a preview and each column’s values', async () => {
    const asked = await question(sales, { column: undefined });
    expect(asked.choices.map(({ value, label }) => [value, render(label, 'en')])[0]).toEqual([
      'Region',
      'Region (2 values)',
    ]);
    expect([asked.option, asked.preview.header_row, asked.columns.length]).toEqual(['column', 1, 3]);
    expect((await question(sales, { column: 'Area' })).prompt.code).toBe('ask_column_missing');
    const twice = await question(
      xlsx([
        ['Region', 'Region', 'N'],
        ['a', 'b', 1],
      ]),
    );
    expect(twice.choices.map(({ value }) => value)).toEqual(['$A', '$B', 'N']);
  });

  it('asks about keys that differ only by a stray mark or space', async () => {
    const book = keyed(['North', 'North.', 'North', '张三', '张　三', 'Far  East', 'Far East', 'C', 'C#', 'A-1', 'A1']);
    expect((await question(book)).similar.map((set) => set.length)).toEqual([2, 2, 2]);
    const { files } = await split(book, { similar_keys: 'merge' });
    expect([Object.keys(files).length, grid(files['North.xlsx']).length]).toEqual([7, 4]);
  });

  it('asks about keys that differ only in case or width', async () => {
    const book = keyed(['east', 'ＥＡＳＴ', 'East', 'East', 'm²', 'm2']);
    expect((await question(book)).similar).toEqual([
      [
        { key: 'east', rows: 1 },
        { key: 'ＥＡＳＴ', rows: 1 },
        { key: 'East', rows: 2 },
      ],
    ]);
    expect(Object.keys((await split(book, { similar_keys: 'merge' })).files)).toEqual([
      'East.xlsx',
      'm².xlsx',
      'm2.xlsx',
    ]);
    expect((await split(book, { similar_keys: 'keep' })).outcome.result.files).toBe(5);
  });

  it('asks before making many files, and for a review', async () => {
    expect(await question(sales, { max_files: 1 })).toMatchObject({ option: 'max_files', choices: [{ value: 2 }] });
    const parts = [
      { key: ['North'], file: 'North.xlsx', rows: 3 },
      { key: ['South'], file: 'South.xlsx', rows: 3 },
    ];
    expect(await question(sales, { review: true })).toMatchObject({
      option: 'confirm',
      plan: { rows: 6, files: 2, parts },
    });
    expect((await split(sales, { review: true, confirm: true })).outcome.status).toBe('success');
  });

  it('refuses what cannot be done', async () => {
    const limits = { parts: 3, expandedBytes: 1e9 };
    await expect(split(sales, { column: 'Customer' }, { limits })).rejects.toMatchObject({ code: 'limit_exceeded' });
    await expect(split(sales, { rows_per_file: 1 }, { limits })).rejects.toMatchObject({ code: 'limit_exceeded' });
    await expect(split(sales, { rows_per_file: 1, column: 'Region' })).rejects.toMatchObject({
      code: 'invalid_option',
    });
    await expect(split(xlsx([HEADER]))).rejects.toMatchObject({ code: 'no_data_rows' });
  });
});

describe('other sheets', () => {
  const book = workbook([
    {
      name: 'Sales',
      rows: [[...HEADER, 'Taxed'], ...SALES.map((row, at) => [...row, f(`C${at + 2}*Rates!$B$1`, row[2] * 2)])],
    },
    {
      name: 'Rates',
      rows: [
        ['Rate', 2],
        ['Twice', f('B1*2', 4)],
      ],
    },
    { name: 'Summary', rows: [['All', f('SUM(Sales!C2:C7)*Rates!B1', 1260)]] },
    {
      name: 'Returns',
      rows: [
        ['Item', 'region'],
        ['Lamp', 'South'],
        ['Desk', 'West'],
      ],
    },
    { name: 'Secret', rows: [['x']], hidden: true },
  ]);

  it('drops them by default', async () => {
    const { files, warnings } = await split(book, { sheet: 'Sales' });
    expect(sheetNamesOf(files['South.xlsx'])).toEqual(['Sales']);
    expect(grid(files['South.xlsx'])[1]).toEqual(['South', 'Bob', 20, 40]);
    expect(warnings).toEqual(['sheets_dropped', 'formulas_frozen']);
  });

  it.each([
    ['nothing', [], []],
    ['a value', ['sheets_dropped'], [[], [null, 0]]],
  ])('with %s on the other sheet, warns of %j', async (_, warnings, rows) => {
    const sales = {
      name: 'Sales',
      rows: [
        ['Region', 'Sum'],
        ['North', 1],
        ['South', 2],
      ],
    };
    const found = await split(workbook([sales, { name: 'Sheet2', rows }]), { sheet: 'Sales' });
    expect(found.warnings).toEqual(warnings);
  });

  it('keeps the visible ones whole, with their figures over the part’s rows', async () => {
    const { files, warnings } = await split(book, { sheet: 'Sales', other_sheets: 'keep' });
    const south = files['South.xlsx'];
    expect(sheetNamesOf(south)).toEqual(['Sales', 'Rates', 'Summary', 'Returns']);
    expect(grid(south)[1]).toEqual(['South', 'Bob', 20, '=C2*Rates!$B$1 → 40']);
    expect(grid(south, 'Rates')).toEqual([
      ['Rate', 2],
      ['Twice', '=B1*2 → 4'],
    ]);
    expect(grid(south, 'Summary')).toEqual([['All', '=SUM(Sales!C2:C4)*Rates!B1 → 840']]);
    expect(warnings).toContain('sheets_kept');
  });

  it('splits those that have the column', async () => {
    const { files, outcome } = await split(book, { sheet: 'Sales', other_sheets: 'split' });
    expect(outcome.parts.map(({ file, rows }) => `${file} ${rows}`)).toEqual([
      'North.xlsx 3',
      'South.xlsx 4',
      'West.xlsx 1',
    ]);
    expect(sheetNamesOf(files['South.xlsx'])).toEqual(['Sales', 'Returns']);
    expect(grid(files['South.xlsx'], 'Returns')).toEqual([
      ['Item', 'region'],
      ['Lamp', 'South'],
    ]);
  });

  it('makes a sheet for each key, whose formulas follow its new name', async () => {
    const rows = SALES.map(([key, ...rest], at) => [`${key}/1`, ...rest, f(`Data!C${at + 2}`, rest[1])]);
    const { files, outcome } = await split(xlsx([[...HEADER, 'Same'], ...rows]), { output: 'sheets' });
    expect([outcome.result, sheetNamesOf(files['sales.xlsx'])]).toEqual([
      { rows: 6, files: 1 },
      ['North_1', 'South_1'],
    ]);
    expect(grid(files['sales.xlsx'], 'South_1')[1]).toEqual(['South/1', 'Bob', 20, "='South_1'!C2 → 20"]);
  });
});
