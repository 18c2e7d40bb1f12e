import { randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { csv, xlsx } from '../support/books/index.js';
import { counts, PERSONS } from './importer.js';
import { PERSON_HEADER, withWrongCheck } from './people.js';

const STOCK = {
  fields: [{ name: 'sku' }, { name: 'serial', constraints: { unique: true } }, { name: 'stock', type: 'integer' }],
  primaryKey: 'sku',
};

export function rowTests(office) {
  it('lists each failed row by its number, with all its errors and its values as typed', async () => {
    const user = await office.guest();
    const [good, bad, known] = user.persons(3);
    await user.load([PERSON_HEADER, known]);
    const task = await user.load([
      ['中介名单'],
      [...PERSON_HEADER, '序号'],
      good,
      [],
      [null, ` ${withWrongCheck(bad[1])}`, '138', null, 7],
      good,
      [known[0], known[1], 'none'],
    ]);

    expect(counts(task)).toEqual(['partial_success', 4, 1, 3]);
    expect(task.message).toMatch(/^1 imported, 3 failed/);
    expect(task.details).toEqual([]);
    expect(await user.failures(task)).toEqual({
      5: ['required', 'invalid_checksum', 'invalid_format'],
      6: ['duplicate_in_file'],
      7: ['already_exists', 'invalid_format'],
    });
    const page = await user.get(`/tasks/${task.task_id}/failures?page_size=1&lang=zh`);
    expect(page).toMatchObject({
      total: 3,
      items: [{ values: { name: null, id_number: ` ${withWrongCheck(bad[1])}`, phone: '138' }, others: { E: '7' } }],
    });
    expect(page.items[0].errors[0]).toEqual({ field: 'name', code: 'required', message: '此项为必填，请填写。' });
    expect(page.columns.slice(3, 6).map(({ letter, field }) => [letter, field?.name])).toEqual([
      ['D', 'remark'],
      ['E', undefined],
      [null, 'gender'],
    ]);
    expect((await (await office.guest()).refusal('GET', `/tasks/${task.task_id}/failures`)).status).toBe(404);
  });

  it('ends as an error when nothing can be imported', async () => {
    const user = await office.guest();
    expect((await user.load([PERSON_HEADER])).error_code).toBe('no_data_rows');
    const task = await user.load([PERSON_HEADER, ['张三', '12345']]);
    expect([task.error_code, ...counts(task)]).toEqual(['all_rows_failed', 'error', 1, 0, 1]);
  });

  it('refuses an unknown dataset or field before it makes a task', async () => {
    const user = await office.guest();
    for (const options of [{ dataset: 'nowhere' }, { dataset: PERSONS, mapping: { nickname: 'A' } }]) {
      expect((await user.upload('/imports', xlsx([PERSON_HEADER]), options)).status).toBe(400);
    }
    expect((await user.get('/tasks')).total).toBe(0);
  });

  it('updates only when told to, names who did, and leaves an unchanged record’s audit alone', async () => {
    const [first, second] = [await office.guest(), await office.guest()];
    const [same, changed] = first.persons(2);
    await first.load([PERSON_HEADER, same, changed]);
    const before = await first.stored('updated_at');
    const file = [PERSON_HEADER, same, [null, changed[1], '139 0013 9000', null]];

    const { result } = await second.load(file, { update_existing: true });
    expect(result).toMatchObject({ inserted: 0, updated: 1, unchanged: 1, failure_count: 0 });
    const records = Object.fromEntries((await first.records()).map((record) => [record.id_number, record]));
    expect(records[same[1]]).toMatchObject({ updated_by: first.name, updated_at: before[same[1]] });
    expect(records[changed[1]]).toMatchObject({
      ...{ name: changed[0], phone: '13900139000', remark: '备注' },
      ...{ created_by: first.name, updated_by: second.name },
    });
  });

  it('clears a stored value for a blank cell only with blanks=clear, and never a required one', async () => {
    const user = await office.guest();
    const [one, other] = user.persons(2);
    await user.load([PERSON_HEADER, one, other]);
    const file = [PERSON_HEADER.slice(0, 3), [one[0], one[1], null], [null, other[1], null]];
    const task = await user.load(file, { update_existing: true, blanks: 'clear' });
    expect(await user.failures(task)).toEqual({ 3: ['required'] });
    expect(await user.stored('phone')).toEqual({ [one[1]]: null, [other[1]]: '13800138000' });
    expect(await user.stored('remark')).toEqual({ [one[1]]: '备注', [other[1]]: '备注' });
  });

  it('shows old and new values in a review, and writes only once it is confirmed', async () => {
    const user = await office.guest();
    const [old, fresh] = user.persons(2);
    await user.load([PERSON_HEADER, old]);
    const task = await user.load([PERSON_HEADER, [...old.slice(0, 3), '新'], fresh, ['无号']], {
      review: true,
      update_existing: true,
    });
    expect(task.action.review).toMatchObject({ inserted: 1, updated: 1, unchanged: 0, failure_count: 1 });
    expect(task.action.review.changes[0]).toEqual({
      ...{ row: 2, key: [old[1]], name: `${old[0]} · ${old[2]}`, change: 'update' },
      fields: [{ name: 'remark', title: '备注', old: '备注', new: '新' }],
    });
    expect(await user.stored('remark')).toEqual({ [old[1]]: '备注' });
    expect(counts(await user.next(task, 'answer', { confirm: true }))).toEqual(['partial_success', 3, 2, 1]);
  });

  it('keeps unique values apart, in the file and against the records, and lets one change hands', async () => {
    const [user, dataset] = [await office.guest(), await office.define(STOCK)];
    await user.load(
      [
        ['sku', 'serial'],
        ['a', 'S1'],
        ['b', 'S2'],
      ],
      { dataset },
    );
    const rows = [['a', 'S9'], ['c', 'S1'], ['d', 'S2'], ['e', 'S9'], ['f'], ['g']];
    const task = await user.load([['sku', 'serial'], ...rows], { dataset, update_existing: true });
    expect(await user.failures(task)).toEqual({ 4: ['already_exists'], 5: ['duplicate_in_file'] });
    expect(await user.stored('serial', 'sku', dataset)).toEqual({ a: 'S9', b: 'S2', c: 'S1', f: null, g: null });
  });

  it.each([
    ['a stored key', ['old', 'S9', 5], false, { 4002: ['already_exists'] }, 1],
    ['a stored key to update', ['old', 'S1', 5], true, {}, 5],
    ['a stored unique value', ['new', 'S1', 5], true, { 4002: ['already_exists'] }, 1],
    ['a bad row with a stored key', ['old', 'S9', 'x'], false, { 4002: ['already_exists', 'invalid_format'] }, 1],
    ['an update that leaves a required cell blank', ['old', 'S1', null], true, {}, 1],
  ])('notices %s after thousands of new records', async (_what, late, update_existing, failures, stock) => {
    const fields = [
      { name: 'sku' },
      { name: 'serial', constraints: { unique: true } },
      { name: 'stock', type: 'integer', constraints: { required: true } },
    ];
    const [user, dataset] = [await office.guest(), await office.define({ fields, primaryKey: 'sku' })];
    const header = fields.map(({ name }) => name);
    await user.load([header, ['old', 'S1', 1]], { dataset });
    const fresh = Array.from({ length: 4001 }, (_, at) => [`sku${at}`, null, at]);
    const task = await user.load([header, ...fresh.toSpliced(4000, 0, late)], { dataset, update_existing });
    expect(task.result).toMatchObject({ total_count: 4002, inserted: 4001 });
    expect(await user.failures(task)).toEqual(failures);
    expect(await user.records(dataset, 'old')).toMatchObject([{ serial: 'S1', stock }]);
  });

  it('loses only the rows that the database itself refuses', async () => {
    const [user, dataset] = [await office.guest(), await office.define(STOCK)];
    await office.system.sql(`ALTER TABLE records_${dataset} ADD CONSTRAINT not_13 CHECK (stock <> 13)`);
    const rows = Array.from({ length: 100 }, (_, at) => [`sku${at}`, at]);
    rows[70][0] = randomBytes(4000).toString('base64');
    const task = await user.load([['sku', 'stock'], ...rows], { dataset });
    expect(counts(task)).toEqual(['partial_success', 100, 98, 2]);
    expect(await user.failures(task)).toEqual({ 15: ['not_allowed'], 72: ['too_long'] });
    expect((await user.next(task, 'undo')).result.removed).toBe(98);
  });

  it('gives each record to one of two people who import it at once, in opposite orders', async () => {
    const [one, other] = [await office.guest(), await office.guest()];
    const rows = one.persons(6000);
    const tasks = await Promise.all([
      one.load(csv([PERSON_HEADER, ...rows])),
      other.load(csv([PERSON_HEADER, ...rows.toReversed()])),
    ]);
    expect(tasks.map(({ result }) => result.total_count)).toEqual([6000, 6000]);
    expect(tasks[0].result.inserted + tasks[1].result.inserted).toBe(6000);
    expect((await one.get(`/datasets/${PERSONS}/records?q=${one.tag}`)).total).toBe(6000);
  });
}
