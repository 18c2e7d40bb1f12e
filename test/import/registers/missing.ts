import { describe, expect, it } from 'vitest';
import { Random } from '../../chaos/random.js';
import { csv, rowsOf, xlsx } from '../../support/books/index.js';
import { until } from '../../support/wait.js';
import { edited } from '../importer.js';
import { CONFIRM, HEADER, people, refersTo, register, STAFF, SYNC, UPDATE, warnings } from './register.js';

export function missingRecords(office, way) {
  describe('records that a file lacks', () => {
    it('are counted and listed by every update, however few rows it has', async () => {
      const { load, missing, ids, user } = await register(office);
      const most = await load(people(8), UPDATE);
      expect(most.result).toMatchObject({ missing: 2, deleted: 0 });
      expect(await missing(most)).toMatchObject([
        { key: ['9'], name: 'P9', fate: 'kept', values: { pay: 10 } },
        { key: ['10'] },
      ]);
      const few = await load([...people(1, 4), ...people(1, 11)], UPDATE);
      await load(people(1, 0));
      expect((await missing(few)).map(({ values }) => values.id)).toEqual([1, 2, 3, 5, 6, 7, 8, 9, 10]);
      const page = await user.get(`/tasks/${few.task_id}/missing?page=2&page_size=4`);
      expect([page.total, page.items.map(({ name }) => name)]).toEqual([9, ['P6', 'P7', 'P8', 'P9']]);
      expect(await ids()).toHaveLength(12);
    });

    it('are deleted, noted, and brought back by an undo with their audit fields', async () => {
      const { load, records, user, dataset, missing, patch } = await register(office);
      await patch(10, { pay: 0.5 });
      const before = await records();
      const task = await load(people(9).with(0, [1, 'P1', 'much']), SYNC);
      expect([task.result, task.message]).toMatchObject([
        { failure_count: 1, deleted: 1 },
        expect.stringContaining('1 stored record: 1 deleted'),
      ]);
      expect(rowsOf(await user.file(`/tasks/${task.task_id}/missing.xlsx`))[1].slice(0, 4)).toEqual([
        10,
        'P10',
        0.5,
        'Deleted',
      ]);
      expect(await missing(task)).toMatchObject([{ fate: 'deleted' }]);
      const noted = await office.system.sql('SELECT key, deleted_by FROM deleted_records WHERE dataset = $1', [
        dataset,
      ]);
      expect(noted).toEqual([{ key: ['10'], deleted_by: user.name }]);

      expect(await user.get(`/tasks/${task.task_id}/undo`)).toMatchObject({ reinstate: 1, release: 8 });
      expect((await user.next(task, 'undo')).result).toMatchObject({ reinstated: 1, failure_count: 0 });
      expect(await records()).toEqual(before);
    });

    it('include none whose row lies outside the chosen ones, or was skipped', async () => {
      const { load, ids } = await register(office);
      const task = await load(people(9), { ...SYNC, first_row: 4, last_row: 6 });
      expect([task.result.total_count, task.result.deleted, (await ids()).length]).toEqual([3, 1, 9]);

      const coded = { fields: [{ name: 'id' }, ...STAFF.fields.slice(1)], primaryKey: 'id' };
      const rows = people(10).map(([id, ...rest]) => [`k${id}`, ...rest]);
      const totalled = await register(office, rows, coded);
      await totalled.other.post(totalled.path(), { id: 'Total' });
      const again = await totalled.load(xlsx([HEADER, ...rows, ['Total', null, 100]]), SYNC, office.admin);
      expect([again.result.missing, warnings(again)]).toEqual([0, ['import_rows_left_out']]);
    });

    it.each([
      ['a mistyped key', '9x,P9,10', {}],
      ['a blank key', ',P9,10', {}],
      ['an extra cell', '9,Smith, Bob,10', {}],
      ['a mistyped key past the last row', '9x,P9,10', { last_row: 9 }],
    ])('all stay after %s', async (_, line, options) => {
      const { load, ids } = await register(office);
      const task = await load(`${[HEADER, ...people(8)].join('\n')}\n${line}\n`, { ...SYNC, ...options });
      expect([task.result.deleted, (await ids()).length]).toEqual([0, 10]);
      expect(warnings(task)).toContain('missing_keys_unreadable');
    });

    it('are not deleted by a retry, a failure workbook or the export of a search', async () => {
      const { load, ids, user, exported } = await register(office);
      const task = await load([...people(8), ['9x', 'P9', 10]], SYNC);
      const workbook = await edited(await user.file(`/tasks/${task.task_id}/failures.xlsx`), { A2: '9' });
      const retry = await user.next(task, 'retry', { fixes: [{ row: 10, values: { id: 9 } }] });
      expect([retry.options.missing, retry.result.missing]).toEqual([undefined, 1]);
      const search = await exported('P1');
      const withoutTimes = await edited(search, { G1: null, G2: null, G3: null });
      for (const part of [workbook, search, withoutTimes])
        expect(warnings(await load(part, { ...SYNC, ...CONFIRM }))).toContain('missing_file_is_part');
      expect(await ids()).toHaveLength(10);
      expect((await user.next(retry, 'retry', { options: { missing: 'delete' } })).result.deleted).toBe(1);
    });

    it('stay where someone else created them, unless an admin imports', async () => {
      const { load, other, missing } = await register(office);
      await load(people(1, 11), {}, other);
      const task = await load(people(9), SYNC);
      expect([task.result.deleted, warnings(task)]).toEqual([1, ['missing_kept_forbidden']]);
      expect((await missing(task)).map(({ fate }) => fate)).toEqual(['deleted', 'kept']);
      expect((await load(people(9), SYNC, office.admin)).result.deleted).toBe(1);
    });

    it('are asked about past a fifth, and stay if they are added or changed meanwhile', async () => {
      const { load, ids, user, patch, path, missing } = await register(office);
      expect((await load(people(8), SYNC)).result.deleted).toBe(2);
      const task = await load(people(5), SYNC);
      expect([task.action.option, task.action.review.deleted]).toEqual(['confirm', 3]);
      expect((await missing(task)).map(({ fate }) => fate)).toEqual(['to_delete', 'to_delete', 'to_delete']);
      await patch(6, { pay: 11 });
      await user.post(path(), { id: 20 });
      const done = await user.next(task, 'answer', CONFIRM);
      expect([await ids(), warnings(done)]).toEqual([[1, 2, 3, 4, 5, 6, 20], ['missing_kept_changed_since']]);
    });

    it('are asked about again if the review did not show their deletion', async () => {
      const { load, ids, user } = await register(office);
      const task = await load(people(9), { ...UPDATE, review: true });
      const again = await user.next(task, 'answer', { ...CONFIRM, missing: 'delete' });
      expect([again.action.prompt, (await ids()).length]).toMatchObject([
        expect.stringContaining('1 record that it did not show'),
        10,
      ]);
      expect((await user.next(task, 'answer', CONFIRM)).result.deleted).toBe(1);
    });

    it('stay if they change while the rows are written, and if no row gets in', async () => {
      const { load, ids, dataset } = await register(office);
      await office.system.sql(`
        CREATE FUNCTION meddle_${dataset}() RETURNS trigger LANGUAGE plpgsql AS $$
          BEGIN UPDATE records_${dataset} SET pay = 9 WHERE id = 10; RETURN NULL; END $$;
        CREATE TRIGGER meddle AFTER INSERT ON records_${dataset} FOR EACH ROW EXECUTE FUNCTION meddle_${dataset}()`);
      await load([...people(8), ...people(1, 11)], SYNC);
      expect(await ids()).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 10, 11]);
      const wrong = await load([[1, 'x', 'y']], { ...SYNC, ...CONFIRM });
      expect([wrong.status, wrong.result.deleted]).toEqual(['error', 0]);
    });

    it('are all deleted or none, as a cancellation comes after the deletion or before it', async () => {
      const { user, dataset, ids } = await register(office);
      await office.system.sql(`
        CREATE FUNCTION dawdle_${dataset}() RETURNS trigger LANGUAGE plpgsql AS $$
          BEGIN PERFORM pg_sleep(0.3); RETURN NULL; END $$;
        CREATE TRIGGER dawdle AFTER INSERT OR DELETE ON records_${dataset} EXECUTE FUNCTION dawdle_${dataset}()`);
      for (const [step, added] of [
        ['writing', 11],
        ['deleting', 12],
      ]) {
        const file = csv([HEADER, ...people(8), ...people(1, added)]);
        const task = await user.submit('/imports', file, { dataset, ...SYNC, ...CONFIRM });
        await until(step, async () => (await user.read(task)).step === step || (await user.read(task)).finished_at);
        await user.request('POST', `/tasks/${task.task_id}/cancel`);
        const { status } = await user.wait(task);
        expect((await ids()).includes(10)).toBe(status === 'cancelled');
      }
    });

    it('leave the dataset equal to each file of a series, and undos in reverse give each earlier state', async () => {
      const schema = {
        fields: [
          { name: 'site' },
          { name: 'id', type: 'integer' },
          { name: 'since', type: 'date' },
          { name: 'note' },
          { name: 'boss', type: 'integer' },
        ],
        primaryKey: ['site', 'id'],
        foreignKeys: [refersTo(['site', 'boss'], '', ['site', 'id'])],
      };
      const header = schema.fields.map(({ name }) => name);
      for (const seed of ['a', 'b']) {
        const random = new Random(`${way} ${seed}`);
        const { load, records, user } = await register(office, [], schema, header);
        const steps = [];
        for (let week = 0; week < 5; week++) {
          const share = random.pick([0.3, 0.8, 0.95]);
          const rows = ['东', 'a,"b"'].flatMap((site) => {
            const present = Array.from({ length: 25 }, (_, id) => id).filter((id) => id === 0 || random.next() < share);
            const rarely = (usual, other) => (random.next() < 0.2 ? other : usual);
            return present.map((id) => [
              site,
              id,
              rarely('2021-03-04', '1999-12-31'),
              rarely('x\\y', null),
              rarely(null, random.pick(present)),
            ]);
          });
          const before = await records();
          const task = await load(random.deal(rows, rows.length), { ...SYNC, ...CONFIRM, blanks: 'clear' });
          steps.unshift({ task, before });
          const stored = (await records()).map((record) => header.map((name) => record[name]));
          expect(stored.map(String).sort(), task.message).toEqual(rows.map(String).sort());
        }
        for (const { task, before } of steps) {
          expect((await user.next(task, 'undo')).status).toBe('success');
          expect(await records()).toEqual(before);
        }
      }
    });
  });
}
