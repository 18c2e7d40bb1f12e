import { expect, it } from 'vitest';
import { csv } from '../support/books/index.js';
import { counts, edited } from './importer.js';

const PAY = { fields: [{ name: 'id' }, { name: 'pay', type: 'integer' }, { name: 'note' }], primaryKey: 'id' };
const REVIEW = { review: true, update_existing: true };
const CONFIRM = { confirm: true };

export function reviewTests(office) {
  async function payroll(stored, schema: object = PAY) {
    const [user, other, dataset] = [await office.guest(), await office.guest(), await office.define(schema)];
    const update = (rows) => other.load(rows, { dataset, update_existing: true });
    await update(stored);
    const load = (rows, options: object = REVIEW) => user.load(rows, { dataset, ...options });
    return { user, other, dataset, update, load, pay: () => user.stored('pay', 'id', dataset) };
  }

  it.each([
    ['a record that it showed as unchanged', 'id,pay\na,1\nb,2\n', 1],
    ['a record that it showed with another old value', 'id,pay\na,5\nb,2\n', 5],
  ])('asks again, and has written nothing, when someone changed %s', async (_, rows, wanted) => {
    const { user, update, load, pay } = await payroll('id,pay\na,1\n');
    const task = await load(rows);
    await update('id,pay\na,9\n');
    const again = await user.next(task, 'answer', CONFIRM);
    expect(again.action.prompt).toContain('1 row would now write what it did not show');
    expect(again.action.review.changes[0].fields).toMatchObject([{ name: 'pay', old: 9, new: wanted }]);
    expect(await pay()).toEqual({ a: 9 });

    // The first confirmation does not cover the second review.
    expect((await user.next(task, 'answer', { blanks: 'keep' })).action.option).toBe('confirm');
    expect(counts(await user.next(task, 'answer', CONFIRM))).toEqual(['success', 2, 2, 0]);
    expect(await pay()).toEqual({ a: wanted, b: 2 });
  });

  it('asks again before it brings back a deleted record, or overwrites a new one', async () => {
    const { user, other, dataset, update, load, pay } = await payroll('id,pay\na,1\n');
    const task = await load('id,pay\na,2\nb,2\n');
    await other.json('DELETE', `/datasets/${dataset}/records/a`);
    await update('id,pay\nb,9\n');
    const { review } = (await user.next(task, 'answer', CONFIRM)).action;
    expect([review.changes.map(({ change }) => change), await pay()]).toEqual([['insert', 'update'], { b: 9 }]);
  });

  it('asks again when the confirmation also changes what is written', async () => {
    const { user, load, pay } = await payroll('id,pay\na,1\n');
    const task = await load('id,pay\na,2\nb,2\n', { review: true });
    const again = await user.next(task, 'answer', { ...CONFIRM, update_existing: true });
    expect([again.action.review.updated, await pay()]).toEqual([1, { a: 1 }]);
  });

  it('does not ask again about what it leaves alone, or when it was confirmed in advance', async () => {
    const { user, dataset, update, load } = await payroll('id,pay\na,1\nb,1\n');
    const task = await load('id,pay\na,2\nb,2\n');
    await update('id,pay,note\na,,newer\nb,2,\n');
    expect((await user.next(task, 'answer', CONFIRM)).result).toMatchObject({ updated: 1, unchanged: 1 });
    expect(await user.stored('note', 'id', dataset)).toEqual({ a: 'newer', b: null });
    expect((await load('id,pay\na,3\n', { ...REVIEW, ...CONFIRM })).result.updated).toBe(1);
  });

  it('foresees a unique value that an earlier batch sets free', async () => {
    const schema = { ...PAY, fields: PAY.fields.with(1, { ...PAY.fields[1], constraints: { unique: true } }) };
    const { user, load } = await payroll('id,pay\na,1\n', schema);
    const between = Array.from({ length: 2000 }, (_, at) => [`n${at}`, at + 10]);
    const task = await load(csv([['id', 'pay'], ['a', 2], ...between, ['z', 1]]));
    expect(task.action.review.failure_count).toBe(0);
    expect(counts(await user.next(task, 'answer', CONFIRM))).toEqual(['success', 2002, 2002, 0]);
  });

  it('asks about the rest when a record changes while it writes', async () => {
    const { user, dataset, load } = await payroll('id,pay\nz,1\n');
    const rows = Array.from({ length: 2100 }, (_, at) => [`n${at}`, at]);
    const task = await load(csv([['id', 'pay'], ...rows, ['z', 2]]));
    await office.system.sql(`
      CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN UPDATE records_${dataset} SET pay = 9 WHERE id = 'z'; RETURN NULL; END $$;
      CREATE TRIGGER meddle AFTER INSERT ON records_${dataset} FOR EACH ROW
        WHEN (NEW.id = 'n0') EXECUTE FUNCTION meddle()`);
    const again = await user.next(task, 'answer', CONFIRM);
    expect(again.action.prompt).toContain('After the 2,000 rows imported so far');
    expect(again.action.review).toMatchObject({ inserted: 100, updated: 1 });
    expect(await user.records(dataset, 'z')).toMatchObject([{ pay: 9 }]);

    const late = await user.refusal('POST', `/tasks/${task.task_id}/answer`, { json: { header_row: 2 } });
    expect(late.code).toBe('invalid_request');
    expect(counts(await user.next(task, 'answer', CONFIRM))).toEqual(['success', 2101, 2101, 0]);
  });

  it('is followed by a review of its retry and of its fixed workbook, unless that is declined', async () => {
    const { user, load, pay } = await payroll('id,pay\na,1\n');
    const task = await user.next(await load('id,pay\na,2\nb,2\n', { review: true }), 'answer', CONFIRM);
    const fixed = await edited(await user.file(`/tasks/${task.task_id}/failures.xlsx`), { B2: '3' });
    for (const follow of [
      () => user.next(task, 'retry', { options: { update_existing: true } }),
      () => load(fixed, { update_existing: true }),
      () => load('id,pay\na,3\n', { update_existing: true, corrects: task.task_id }),
    ]) {
      const next = await follow();
      expect([next.action.review.updated, await pay()]).toEqual([1, { a: 1, b: 2 }]);
      await user.act(next, 'cancel');
    }
    await load(fixed, { update_existing: true, review: false });
    expect(await pay()).toEqual({ a: 3, b: 2 });
  });
}
