import { describe, expect, it } from 'vitest';
import { counts, edited } from '../importer.js';
import { people, register, SYNC, UPDATE } from './register.js';

export function exportsThatComeBack(office) {
  describe('an export that comes back', () => {
    it('changes only what was edited', async () => {
      const { user, load, patch, path, exported, dataset } = await register(office);
      const file = await edited(await exported(), { C2: 20, A12: 11, G12: new Date('2020-01-01T10:00:00Z') });
      await patch(2, { pay: 99 });
      await user.json('DELETE', path(3));
      await user.post(path(), { id: 30 });
      const task = await load(file, SYNC);
      expect(await user.failures(task)).toEqual({ 3: ['changed_since'], 4: ['changed_since'] });
      const pay = await user.stored('pay', 'id', dataset);
      expect([pay[1], pay[2], 3 in pay, 11 in pay, 30 in pay]).toEqual([20, 99, false, true, true]);

      const held = await user.file(`/tasks/${task.task_id}/failures.xlsx`);
      expect((await load(held, UPDATE)).result.success_count).toBe(0);
      expect(counts(await user.next(task, 'retry', { options: { outdated: 'overwrite' } }))).toEqual([
        'success',
        2,
        2,
        0,
      ]);
    });

    it.each(['2021-03-04 10:30:15', '3/4/2021 10:30', '04.03.2021 10:30', '2021/3/4 10:30'])(
      'is known by %s in a CSV',
      async (seen) => {
        const { user, load, dataset, patch } = await register(office, people(2));
        await office.system.sql(`UPDATE records_${dataset} SET updated_at = '2021-03-04 10:30:15.4Z'`);
        await patch(2, { pay: 99 });
        const task = await load(`id,pay,更新时间（UTC）\n1,20,${seen}\n2,20,${seen}\n`, UPDATE);
        expect(await user.failures(task)).toEqual({ 3: ['changed_since'] });
      },
    );

    it('is known by its mark once its times are removed, and can go on as its sender’s own list', async () => {
      const { user, load, patch, path, exported, dataset, ids } = await register(office);
      const untimed = Object.fromEntries(people(11).map(([row]) => [`G${row}`, null]));
      const file = await edited(await exported(), { ...untimed, C2: 20, A12: 11 });
      await patch(2, { pay: 99 });
      await user.json('DELETE', path(3));
      const task = await load(file, UPDATE);
      expect(await user.failures(task)).toEqual({ 3: ['changed_since'], 4: ['changed_since'] });
      expect(await user.stored('pay', 'id', dataset)).toMatchObject({ 1: 20, 2: 99, 11: null });
      const held = await user.file(`/tasks/${task.task_id}/failures.xlsx`);
      expect(counts(await load(held, UPDATE))).toEqual(['error', 2, 0, 2]);
      await user.next(task, 'retry', { options: { outdated: 'overwrite' } });

      await user.post(path(), { id: 30 });
      const nextWeek = await load(await edited(file, { C2: 21, C3: 22, A12: null }), SYNC);
      expect([nextWeek.result, (await ids()).slice(-2)]).toMatchObject([
        { updated: 2, failure_count: 0, deleted: 1 },
        [10, 30],
      ]);
    });

    it('fills another dataset, and has its ignored blanks counted and then cleared', async () => {
      const { user, load, exported, records } = await register(office, people(3));
      expect((await (await register(office, [])).load(await exported())).result.inserted).toBe(3);
      const task = await load(await edited(await exported(), { B2: null, C2: 20, B3: null, C4: 'much' }), UPDATE);
      expect(task.result.blanks_ignored).toBe(2);
      await user.next(task, 'retry', { options: { blanks: 'clear', all_rows: true } });
      expect((await records()).map(({ name }) => name)).toEqual([null, null, 'P3']);
    });
  });
}
