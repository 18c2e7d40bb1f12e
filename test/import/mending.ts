import { expect, it } from 'vitest';
import { rowsOf } from '../support/books/index.js';
import { counts, edited } from './importer.js';

const PAY = { fields: [{ name: 'id' }, { name: 'pay', type: 'integer' }], primaryKey: 'id' };
const fix = (row, values) => ({ fixes: [{ row, values }] });

export function mendingTests(office) {
  async function importing(rows, options = {}) {
    const [user, dataset] = [await office.guest(), await office.define(PAY)];
    const load = (content, more = {}) => user.load(content, { dataset, ...options, ...more });
    return {
      ...{ user, load, first: await load(rows) },
      failed: async (task) => Object.keys(await user.failures(task)).map(Number),
      workbook: (task) => user.file(`/tasks/${task.task_id}/failures.xlsx`),
      pay: () => user.stored('pay', 'id', dataset),
    };
  }

  it('is no longer listed, and a second retry of the first import leaves its record alone', async () => {
    const { user, load, first, failed, workbook, pay } = await importing('id,pay\na,1\nb,x\nc,x\n', {
      update_existing: true,
    });
    const retry = await user.next(first, 'retry', fix(3, { pay: 2 }));
    expect([await failed(first), rowsOf(await workbook(first)).length]).toEqual([[4], 2]);
    await load('id,pay\nb,9\n');

    const second = await user.next(first, 'retry', { fixes: [3, 4].map((row) => ({ row, values: { pay: 2 } })) });
    expect([second.details[0].code, ...counts(second)]).toEqual(['import_fixes_late', 'success', 1, 1, 0]);
    expect([await failed(first), await failed(retry), await pay()]).toEqual([[], [], { a: 1, b: 9, c: 2 }]);
    expect((await user.next(retry, 'retry')).message).toBe('Every row had already been imported.');
  });

  it('is failed again once its retry is undone', async () => {
    const { user, first, failed, pay } = await importing('id,pay\na,1\nb,x\n');
    await user.next(await user.next(first, 'retry', fix(3, { pay: 2 })), 'undo');
    expect(await failed(first)).toEqual([3]);
    await user.next(first, 'retry', fix(3, { pay: 3 }));
    expect(await pay()).toEqual({ a: 1, b: 3 });
  });

  it('is known through a chain of fixed workbooks and retries, whoever uploads them', async () => {
    const { user, load, first, failed, workbook, pay } = await importing('id,pay\na,1\n,2\nc,x\nd,x\ne,x\n');
    const second = await load(await edited(await workbook(first), { A2: 'b' }));
    expect([await failed(first), await failed(second)]).toEqual([
      [4, 5, 6],
      [3, 4, 5],
    ]);
    const third = await (await office.guest()).load(await edited(await workbook(second), { B4: 5 }), second.options);
    await user.next(second, 'retry', fix(3, { pay: 3 }));
    expect([await failed(first), await failed(second)]).toEqual([[5], [4]]);
    expect(counts(await user.next(first, 'retry'))).toEqual(['error', 1, 0, 1]);
    expect(await pay()).toEqual({ a: 1, b: 2, c: 3, e: 5 });

    await office.admin.next(third, 'undo');
    expect(await failed(first)).toEqual([5, 6]);
  });

  it('is known by its key in a corrected file of any shape, and stays known when that file is deleted', async () => {
    const { user, load, first, failed } = await importing('id,pay\na,1\nb,x\na,2\nc,x\n', { update_existing: true });
    const corrected = await load('pay,id\n2,b\n1,a\n', { corrects: first.task_id });
    await user.json('DELETE', `/tasks/${corrected.task_id}/files`);
    expect(await failed(first)).toEqual([4, 5]);
    expect((await load('id\nz\n', { corrects: crypto.randomUUID() })).error_code).toBe('invalid_option');
  });

  it('is no duplicate of a row with its old key', async () => {
    const { user, first, pay } = await importing('id,pay\na,x\na,2\n');
    await user.next(first, 'retry', fix(3, { id: 'b' }));
    expect(counts(await user.next(first, 'retry', fix(2, { pay: 1 })))).toEqual(['success', 1, 1, 0]);
    expect(await pay()).toEqual({ a: 1, b: 2 });
  });

  it('stays failed when its workbook goes into another dataset', async () => {
    const { user, first, failed, workbook } = await importing('id,pay\na,x\n');
    const elsewhere = await user.load(await edited(await workbook(first), { B2: 1 }), {
      dataset: await office.define(PAY),
    });
    expect([elsewhere.status, await failed(first)]).toEqual(['success', [2]]);
  });
}
