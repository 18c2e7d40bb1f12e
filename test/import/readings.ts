import { describe, expect, it } from 'vitest';
import { csv, rowsOf, xlsx } from '../support/books/index.js';
import { counts, edited } from './importer.js';

const day = (iso) => new Date(iso);
const said = ({ details }) => details.map(({ message }) => message).join(' ');

export function readingTests(office) {
  /** A new dataset of `{name: type or field}` whose key is `id`, and someone who imports into it. */
  async function register(types) {
    const fields = Object.entries(types).map(([name, type]) => ({ name, ...(type.type ? type : { type }) }));
    const dataset = await office.define({ fields: [{ name: 'id' }, ...fields], primaryKey: ['id'] });
    const user = office.admin;
    return {
      user,
      dataset,
      load: (content, options?) => user.load(content, { dataset, queue: true, ...options }),
      answer: (task, answer) => user.next(task, 'answer', answer),
      retry: (task, ...fixes) => user.next(task, 'retry', { fixes }),
      stored: async (field) => Object.values(await user.stored(field, 'id', dataset)),
    };
  }
  /** One column beside the ids `a`, `b`, … */
  const column = (title, cells) => [['id', title], ...cells.map((cell, at) => [String.fromCharCode(97 + at), cell])];

  describe('numbers and dates that can be read two ways', () => {
    it.each([
      [
        'number',
        ['1,500', '250,000', '12,00', '30,000'],
        { decimal_mark: 'point' },
        [1500, 250_000, 30_000],
        'is read as 1500',
      ],
      [
        'date',
        ['01/02/2021', '03/02/2021', '04/13/2021', '05/02/2021'],
        { date_order: 'dmy' },
        ['2021-02-01', '2021-02-03', '2021-02-05'],
        'the day comes first',
      ],
    ])(
      'are not settled by one %s, and the review and the result say how they were read',
      async (type, cells, way, values, words) => {
        const { user, load, answer, stored } = await register({ value: type });
        const asked = await load(csv(column('value', cells)), { review: true });
        expect(asked.action).toMatchObject({ option: Object.keys(way)[0], prompt: expect.stringContaining(cells[2]) });
        const review = await answer(asked, way);
        expect([review.action.option, said(review)]).toEqual(['confirm', expect.stringContaining(words)]);
        const ended = await answer(review, { confirm: true });
        expect([said(ended), await user.failures(ended)]).toEqual([said(review), { 4: ['invalid_format'] }]);
        expect(await stored('value')).toEqual(values);
      },
    );

    it('are settled by two cells, but not two among hundreds', async () => {
      const { load, stored } = await register({ value: 'number' });
      const witnesses = [
        ['x', '12,5'],
        ['y', '7,25'],
      ];
      const task = await load(csv([...column('value', ['1.500', '2.500', '3.500']), ...witnesses]));
      expect([said(task), await stored('value')]).toEqual([
        'In “value”, the decimal mark is a comma: “1.500” is read as 1500.',
        [1500, 2500, 3500, 12.5, 7.25],
      ]);
      const many = Array.from({ length: 200 }, (_, at) => [`n${at}`, `${at + 1},000`]);
      expect((await load(csv([['id', 'value'], ...many, ...witnesses]))).action.option).toBe('decimal_mark');
    });

    it('are read by a retry as by the first run, whatever its fixes look like', async () => {
      const { load, retry, stored } = await register({
        value: { type: 'number', constraints: { minimum: 0 } },
        qty: 'integer',
      });
      const rows = [
        ['id', 'value', 'qty'],
        ['a', '1.500', 'many'],
        ['b', '-12,5', '1'],
        ['c', 'none', '1'],
      ];
      const task = await load(csv(rows));
      const fixes = [{ qty: '2' }, { value: '12.5' }, { value: '2.500' }];
      const again = await retry(task, ...fixes.map((values, at) => ({ row: at + 2, values })));
      expect([counts(again), await stored('value')]).toEqual([
        ['success', 3, 3, 0],
        [1500, 12.5, 2500],
      ]);
    });

    it('fail in a fix that their column does not settle', async () => {
      const { user, load, retry } = await register({ value: 'number' });
      const task = await load(csv(column('value', ['7', 'none', 'none', '8', '9'])));
      const again = await retry(task, { row: 3, values: { value: '1.500' } }, { row: 4, values: { value: '2.5' } });
      expect(await user.items(`/tasks/${again.task_id}/failures`)).toMatchObject([
        { row: 3, errors: [{ message: expect.stringContaining('as 1.5 or as 1500') }] },
      ]);
    });
  });

  it('reads amounts as ledgers write them, and says when their currencies differ', async () => {
    const { load, stored } = await register({ value: 'number' });
    const task = await load(csv(column('value', ['1.250,00-', 'USD 1645,10', '20,- €'])));
    expect(await stored('value')).toEqual([-1250, 1645.1, 20]);
    expect(said(task)).toContain('mixes the currencies “USD”, “€”');
  });

  it('asks about Buddhist years, typed or in date cells, and its failure workbook does not ask again', async () => {
    const { user, load, answer, stored } = await register({ on: 'date', qty: 'integer' });
    const rows = [
      ['id', 'on', 'qty'],
      ['a', '29/02/2567', 1],
      ['b', day('2568-11-30'), 'two'],
      ['c', day('2024-01-31'), 3],
    ];
    const asked = await load(rows);
    expect(asked.action.choices.map(({ value }) => value)).toEqual(['buddhist', 'gregorian']);
    const task = await answer(asked, { calendar: 'buddhist' });
    expect(said(task)).toContain('Buddhist');
    await load(await edited(await user.file(`/tasks/${task.task_id}/failures.xlsx`), { C2: 2 }));
    expect(await stored('on')).toEqual(['2024-02-29', '2025-11-30', '2024-01-31']);
  });

  describe('dates that Excel half converted', () => {
    const converted = [day('2025-01-03'), day('2025-03-03'), day('2025-12-03')];

    it('are a question, whose answer swaps them in every column that it names', async () => {
      const { user, load, answer, stored } = await register({
        on: 'date',
        due: 'datetime',
        made: 'date',
        qty: 'integer',
      });
      const rows = [...converted, '13/03/2025'].map((on, at) => [
        `n${at}`,
        on,
        day('2025-02-04T09:30Z'),
        day(`2025-04-1${at + 1}`),
        at || 'x',
      ]);
      const asked = await load([['id', 'on', 'due', 'made', 'qty'], ...rows]);
      expect(asked.action).toMatchObject({
        option: 'converted_dates',
        prompt: expect.stringContaining('“on”, “due”,'),
      });
      const task = await answer(asked, { converted_dates: 'swap' });
      expect(said(task)).toContain('swapped back');
      await load(await edited(await user.file(`/tasks/${task.task_id}/failures.xlsx`), { E2: 1 }));
      expect(await stored('on')).toEqual(['2025-03-01', '2025-03-03', '2025-03-12', '2025-03-13']);
      expect(new Set(await stored('due'))).toEqual(new Set(['2025-04-02T09:30:00']));
      expect(await stored('made')).toEqual(['2025-04-11', '2025-04-12', '2025-04-13', '2025-04-14']);
    });

    it.each([
      ['the month first', xlsx(column('on', [...converted, '3/13/2025']))],
      ['years of two digits', xlsx(column('on', [...converted, '13.03.25']))],
      ['serial numbers', xlsx(column('on', [45_660, 45_750, '13/03/2025']))],
      ['a CSV saved from it', csv(column('on', ['2025-01-03', '2025-04-03', '2025-12-03', '13/03/2025']))],
    ])('are seen with %s', async (_, file) => {
      const { load, answer, stored } = await register({ on: 'date' });
      const asked = await load(file);
      expect(asked.action.option).toBe('converted_dates');
      await answer(asked, { converted_dates: 'keep' });
      expect((await stored('on'))[0]).toBe('2025-01-03');
    });

    it.each([
      ['real dates past the 12th', [...converted, day('2025-03-20'), '13/03/2025']],
      ['text that Excel would have converted', [...converted, '04/03/2025', '13/03/2025']],
      ['no text', converted],
    ])('are not suspected beside %s', async (_, cells) => {
      const { load } = await register({ on: 'date' });
      expect((await load(column('on', cells))).status).toBe('success');
    });
  });

  describe('a CSV row with too many cells', () => {
    const FIELDS = { name: 'string', city: 'string', age: 'integer' };
    const file = Buffer.from('id,name,city,age\na,Ann,Oslo,41\nb,Smith, Bob,Paris,30\nc,Cy,Rome,52\n');

    it('fails again after a fix of only the cell that showed it', async () => {
      const { user, load, retry, stored } = await register(FIELDS);
      const again = await retry(await load(file), { row: 3, values: { age: 30 } });
      expect(await user.failures(again)).toEqual({ 3: ['invalid_format'] });
      await retry(again, { row: 3, values: { name: 'Smith, Bob', city: 'Paris' } });
      expect(await stored('city')).toEqual(['Oslo', 'Paris', 'Rome']);
    });

    it.each([
      { values: { name: 'Bob Smith', city: 'Paris', age: 31 } },
      { values: { city: 'Paris', age: 30 }, extra_cells: 'drop' },
    ])('gets in with the fix %j', async (fix) => {
      const { load, retry } = await register(FIELDS);
      expect(counts(await retry(await load(file), { row: 3, ...fix }))).toEqual(['success', 1, 1, 0]);
    });

    it.each([
      ['an amount in one row', 'a,Paris,10.50,\nb,Rome,12,500.00,\nc,Oslo,30.25,ok', [3]],
      ['amounts in most rows', 'a,Paris,1,234.56,\nb,Rome,12,500.00,\nc,Oslo,30.25,', [2, 3]],
      ['amounts in all rows', 'a,Paris,1,234.56,\nb,Rome,12,500.00,', [2, 3]],
      ['a decimal comma', 'a,Paris,10,\nb,Rome,12,5,', [3]],
      ['a text', 'a,Paris,10,\nb,Rome,Italy,,', [3]],
      ['nothing, in a row that ends with a separator', 'a,Paris,10,\nb,Rome,12,ok,\nc,Oslo,30,,,', []],
      ['nothing, since all rows end with one', 'a,Paris,10,5 left,\nb,Rome,12,,', []],
    ])('is found though its last column is blank, where a comma broke %s', async (_, lines, failing) => {
      const { user, load } = await register({ city: 'string', amount: 'number', note: 'string' });
      const task = await load(Buffer.from(`id,city,amount,note\n${lines}\n`));
      expect(Object.keys(await user.failures(task)).map(Number)).toEqual(failing);
      if (failing.length === 0) return;
      const unmended = await load(await user.file(`/tasks/${task.task_id}/failures.xlsx`));
      expect(unmended.result).toMatchObject({ success_count: 0, failure_count: failing.length });
    });
  });

  describe('a column that matches no field', () => {
    const FIELDS = { name: 'string', phone: 'string', age: 'integer' };
    const ROWS = [
      ['id', 'name', 'Tel.', 'age'],
      ['a', 'Ann', '555 01', 41],
      ['b', 'Bob', '555 02', 'old'],
    ];

    it('is a question while an optional field has no column', async () => {
      const { load, answer, stored } = await register(FIELDS);
      const asked = await load(ROWS);
      expect(asked.action).toMatchObject({ option: 'mapping', prompt: expect.stringMatching(/“Tel\.”.*“phone”/) });
      expect(await stored('name')).toEqual([]);
      await answer(asked, { mapping: { phone: 'Tel.' } });
      expect(await stored('phone')).toEqual(['555 01']);
    });

    it.each([{ unmatched: 'ignore' }, { mapping: { phone: null } }])(
      'is named and left out with %j, also by the failure workbook',
      async (options) => {
        const { user, load } = await register(FIELDS);
        const task = await load(ROWS, options);
        expect([task.status, said(task)]).toEqual(['partial_success', expect.stringContaining('“Tel.”')]);
        const again = await load(await user.file(`/tasks/${task.task_id}/failures.xlsx`));
        const book = await user.file(`/tasks/${again.task_id}/failures.xlsx`);
        expect(rowsOf(book)[0][2]).toBe('Tel. (not imported)');
        expect(await load(await edited(book, { D2: 50 }))).toMatchObject({ status: 'success', details: [] });
      },
    );

    it.each([
      [
        'a running number',
        [
          ['Pořadí', 'id', 'name'],
          [1, 'a', 'Ann'],
          [2, 'b', 'Bob'],
          [3, 'c', 'Cy'],
        ],
      ],
      [
        'one that was sorted',
        [
          ['id', 'name', 'S/N'],
          ['a', 'Ann', 9],
          ['b', 'Bob', 2],
        ],
      ],
      [
        'one without a title',
        [
          ['id', null, 'name'],
          ['a', 'x', 'Ann'],
          ['b', 'y', 'Bob'],
        ],
      ],
      [
        'an empty one',
        [
          ['id', 'name', 'Tel.'],
          ['a', 'Ann'],
          ['b', 'Bob'],
        ],
      ],
    ])('is no question if it is %s', async (_, rows) => {
      const { load } = await register(FIELDS);
      expect((await load(rows)).status).toBe('success');
    });

    it.each([
      ['Years', [1, 2]],
      ['No.', [4711, 9023]],
      ['Created by', ['Ann', 'Bob']],
    ])('is one if it only looks harmless, as %s %j', async (title, cells) => {
      const { load } = await register(FIELDS);
      const asked = await load(column(title, cells));
      expect(asked.action.option).toBe('mapping');
    });

    it('is none in an export that has lost a column', async () => {
      const { user, dataset, load } = await register(FIELDS);
      await load(column('name', ['Ann']));
      const book = rowsOf(await user.download(await user.wait(await user.post('/exports', { dataset }))));
      const task = await load(
        book.map((row) => row.toSpliced(2, 1)),
        { update_existing: true },
      );
      expect(task).toMatchObject({ status: 'success', details: [] });
    });

    it('can be matched on request, and afterwards for the rows that are in', async () => {
      const { user, load, answer, stored } = await register(FIELDS);
      const task = await load(ROWS, { unmatched: 'ignore' });
      const asked = await user.next(task, 'retry', { options: { show_mapping: true, update_existing: true } });
      expect(asked.action.fields.map((field) => field.column)).toEqual(['id', 'name', null, 'age']);
      const ended = await answer(asked, { mapping: { phone: 'Tel.' }, show_mapping: false });
      expect([counts(ended), await stored('phone')]).toEqual([['partial_success', 2, 1, 1], ['555 01']]);
    });
  });
}
