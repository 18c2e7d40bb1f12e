import { describe, expect, it } from 'vitest';
import { rowsOf } from '../../support/books/index.js';
import { CONFIRM, refersTo, register, SYNC, warnings } from './register.js';

export function references(office) {
  describe('references', () => {
    async function company() {
      const units = await register(
        office,
        [
          ['HR', 'a'],
          ['SALES', 'b'],
          ['007', 'c'],
        ],
        { title: 'Units', fields: [{ name: 'id' }, { name: 'tag', constraints: { unique: true } }], primaryKey: 'id' },
        ['id', 'tag'],
      );
      const fields = [
        { name: 'id', type: 'integer' },
        { name: 'unit' },
        { name: 'boss', type: 'integer' },
        { name: 'tag' },
      ];
      const foreignKeys = [
        refersTo('unit', units.dataset),
        refersTo('boss', ''),
        refersTo('tag', units.dataset, 'tag'),
      ];
      const schema = { title: 'Staff', fields, primaryKey: 'id', foreignKeys };
      return { units, schema, staff: await register(office, [], schema, ['id', 'unit', 'boss']) };
    }
    const messages = async ({ user }, task) =>
      (await user.items(`/tasks/${task.task_id}/failures`)).map(({ errors }) => errors[0].message);

    it('fail a value that names no record, with the nearest for those who may read them', async () => {
      const { units, staff } = await company();
      const rows = [
        [1, 'HR'],
        [2, 'slaes'],
        [3, '7'],
        [4, null],
      ].map((row) => [...row, null]);
      const task = await staff.load(rows);
      expect(await staff.user.failures(task)).toEqual({ 3: ['unknown_reference'], 4: ['unknown_reference'] });
      expect(await messages(staff, task)).toMatchObject([
        expect.stringContaining('nearest: “SALES”'),
        expect.stringContaining('nearest: “007”'),
      ]);
      const template = () => staff.user.file(`/datasets/${staff.dataset}/template`);
      expect(rowsOf(await template(), '_choices').flat()).toContain('SALES');

      await office.admin.json('PUT', `/admin/datasets/${units.dataset}/access`, { json: { read: [], import: [] } });
      expect((await messages(staff, await staff.user.next(task, 'retry'))).join()).not.toMatch(/SALES|007|Units/);
      expect(rowsOf(await template(), '_choices').flat()).not.toContain('SALES');
    });

    it('may name a row that stands later, unless that fails', async () => {
      const { staff } = await company();
      const between = Array.from({ length: 2100 }, (_, at) => [100 + at, 'HR', 9]);
      const rows = [
        [1, 'HR', 2],
        [3, 'HR', 4],
        [5, 'HR', 6],
        [7, 'HR', 7],
        ...between,
        [2, 'HR', 1],
        [4, 'HR', 8],
        [8, 'XX', null],
        [9, 'HR', null],
      ];
      const asked = await staff.load(rows, { review: true });
      const task = await staff.user.next(asked, 'answer', CONFIRM);
      expect([asked.action.review.failure_count, Object.keys(await staff.user.failures(task))]).toEqual([
        4,
        ['3', '4', '2107', '2108'],
      ]);
      expect((await messages(staff, task))[0]).toContain('row 2107');

      await staff.other.post(staff.path(), { id: 50, boss: 1 });
      const undo = await staff.user.next(task, 'undo');
      expect([await staff.user.failures(undo), await staff.ids()]).toEqual([
        { 2: ['referred_to'], 2106: ['referred_to'] },
        [1, 2, 50],
      ]);
    });

    it('keep a record from being deleted or losing the value, and say what refers to it', async () => {
      const { units, staff } = await company();
      await staff.load([
        [1, 'HR', null],
        [2, 'HR', 1],
        [3, 'HR', 2],
        [4, 'HR', null],
        [5, 'HR', 4],
      ]);
      await staff.patch(1, { tag: 'b' });
      expect(await units.user.refusal('DELETE', units.path('HR'))).toMatchObject({
        status: 409,
        detail: expect.stringContaining('5 records of “Staff” refer to it in “unit”, such as “1”'),
      });
      expect((await units.user.refusal('PATCH', units.path('SALES'), { json: { tag: 'z' } })).errors).toMatchObject([
        { code: 'referred_to' },
      ]);
      expect((await staff.user.refusal('PATCH', staff.path(1), { json: { boss: 77 } })).errors).toMatchObject([
        { code: 'unknown_reference' },
      ]);

      const thinned = await units.load([['NEW', 'd']], { ...SYNC, ...CONFIRM });
      expect([await units.ids(), warnings(thinned)]).toEqual([['HR', 'NEW', 'SALES'], ['missing_kept_referred_to']]);
      await units.user.next(thinned, 'undo');
      await units.user.next(units.first, 'undo');
      expect(await units.ids()).toEqual(['HR', 'SALES']);
      await staff.load([[3, 'HR', 2]], { ...SYNC, ...CONFIRM });
      expect(await staff.ids()).toEqual([1, 2, 3]);
    });

    it('are refused where they lead nowhere, or a stored value breaks them', async () => {
      const { units, staff, schema } = await company();
      const refusal = (name, json) => office.admin.refusal('PUT', `/admin/datasets/${name}`, { json });
      for (const foreignKey of [
        refersTo('unit', 'nowhere'),
        refersTo('x', ''),
        refersTo('unit', ''),
        refersTo('tag', '', 'unit'),
        refersTo(['unit', 'tag'], units.dataset),
      ])
        expect((await refusal('fresh', { ...schema, foreignKeys: [foreignKey] })).status).toBe(400);
      expect(
        (await refusal(units.dataset, { fields: [{ name: 'id' }, { name: 'tag' }], primaryKey: 'id' })).status,
      ).toBe(409);
      await staff.load([[1, 'HR', null]]);
      const stricter = { ...schema, foreignKeys: [refersTo('unit', units.dataset, 'tag')] };
      expect(await refusal(staff.dataset, stricter)).toMatchObject({
        status: 409,
        detail: expect.stringContaining('“HR”'),
      });
    });
  });
}
