import { expect, it } from 'vitest';
import { rowsOf } from '../../support/books/index.js';
import { people, register, SYNC, UPDATE } from './register.js';

export function reviewsAndFailures(office) {
  it('finds each change in a long file whose other rows are as they are stored', async () => {
    const { load, user, dataset, first } = await register(office, people(2010));
    await office.system.sql(
      `UPDATE records_${dataset} SET name = CASE id WHEN 2001 THEN '' END WHERE id IN (2001, 2002)`,
    );
    const edits = [
      [2001, null, 10],
      [2002, null, 10],
      [2003, null, 10],
      [2004, 'P2004 ', '10.0'],
      [2005, 'p2005', 10],
      [2006, 'P2006', 'x'],
    ];
    const task = await load([...people(2000), ...edits, ...people(5, 2007)], UPDATE);
    expect(task.result).toMatchObject({ inserted: 1, updated: 1, failure_count: 1, blanks_ignored: 2, missing: 0 });
    expect(await user.get(`/tasks/${first.task_id}/undo`)).toMatchObject({ remove: 1, changed_since: 2009 });
  });

  it('is reviewed in whole lists, by the page or as workbooks', async () => {
    const { load, user } = await register(office, people(41));
    const rows = [...people(40).map(([id, name]) => [id, name, 11]), ...people(2100, 100), [99, 'Bad', 'much']];
    const task = await load(rows, { ...SYNC, review: true });
    const review = `/tasks/${task.task_id}/review`;
    const changed = await user.items(review, { list: 'changed' });
    expect([changed.length, changed[39]]).toMatchObject([
      40,
      { row: 41, name: 'P40', old: { pay: 10 }, values: { pay: 11 } },
    ]);
    const added = await user.items(review, { list: 'added' });
    expect(added.map(({ values }) => values.id)).toEqual(people(2100, 100).map(([id]) => id));
    expect(await user.items(review, { list: 'failing' })).toMatchObject([
      { values: { pay: 'much' }, errors: [{ field: 'pay' }] },
    ]);
    const sheet = async (list) => rowsOf(await user.file(`${review}.xlsx?list=${list}`));
    expect((await sheet('changed'))[1]).toEqual([2, 1, 'P1', 'pay', 10, 11]);
    expect((await sheet('failing'))[1][4]).toContain('Write a number');
    expect(await sheet('added')).toHaveLength(2101);
    await user.act(task, 'cancel');
    expect(await user.items(`/tasks/${task.task_id}/missing`)).toMatchObject([{ key: ['41'], fate: 'kept' }]);
  });

  it('has its failures tallied, filtered, replaced at once and dismissed', async () => {
    const { user, load, dataset } = await register(office, []);
    const task = await load([
      [1, 'A', 'n/a'],
      [2, 'B', 'tbd'],
      [3, 'n/a', 'n/a'],
      [4, 'D', 1],
      [4, 'D', 1],
      [null, 'E', 1],
    ]);
    const failures = `/tasks/${task.task_id}/failures`;
    expect((await user.get(`${failures}/tally`)).items).toMatchObject([
      {
        field: 'pay',
        code: 'invalid_format',
        rows: 3,
        values: [
          { value: 'n/a', rows: 2 },
          { value: 'tbd', rows: 1 },
        ],
      },
      { field: 'id', code: 'duplicate_in_file', rows: 1 },
      { field: 'id', code: 'required', values: [{ value: '' }] },
    ]);
    expect((await user.items(failures, { field: 'pay', value: 'n/a' })).map(({ row }) => row)).toEqual([2, 4]);

    expect((await user.refusal('POST', `${failures}/dismissed`, { json: { rows: [2] } })).status).toBe(400);
    await user.post(`${failures}/dismissed`);
    await user.json('DELETE', `${failures}/dismissed`);
    expect(await user.post(`${failures}/dismissed`, { rows: [6] })).toEqual({ dismissed: 1 });
    expect(await user.get(failures)).toMatchObject({ total: 4, dismissed: 1 });

    const replacements = [
      { field: 'pay', from: 'n/a', to: '0' },
      { field: 'id', from: '', to: '5' },
    ];
    const retry = await user.next(task, 'retry', { replacements, fixes: [{ row: 2, values: { pay: 7 } }] });
    expect(await user.failures(retry)).toEqual({ 3: ['invalid_format'] });
    expect(await user.stored('pay', 'name', dataset)).toEqual({ A: 7, 'n/a': 0, D: 1, E: 1 });
  });
}
