import { randomBytes } from 'node:crypto';
import ExcelJS from 'exceljs';
import { describe, expect, it } from 'vitest';
import { csv, rowsOf, xlsx } from '../support/books/index.js';
import { describeBothWays } from '../support/system.js';
import { counts, PERSONS, useOffice } from './importer.js';
import { PERSON_HEADER, withWrongCheck } from './people.js';

const STOCK = {
  fields: [{ name: 'sku' }, { name: 'serial', constraints: { unique: true } }, { name: 'stock', type: 'integer' }],
  primaryKey: 'sku',
};

describeBothWays('Importing', (way) => {
  const office = useOffice(way);

  describe('rows', () => {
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
      expect(task.details).toEqual([{ code: 'import_unmatched_columns', message: expect.stringContaining('序号') }]);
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
        ...{ row: 2, key: [old[1]], change: 'update' },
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
  });

  describe('fixing failures', () => {
    it('retries only the rows that did not get in, and keeps the fixes of earlier retries', async () => {
      const user = await office.guest();
      const [good, typo, twice] = user.persons(3);
      const first = await user.load([PERSON_HEADER, good, [typo[0], '?'], [null, '?']]);
      const second = await user.next(first, 'retry', {
        fixes: [
          { row: 3, values: { id_number: typo[1], gender: '女' } },
          { row: 4, values: { id_number: twice[1] } },
        ],
      });
      expect([second.parent_id, ...counts(second)]).toEqual([first.task_id, 'partial_success', 2, 1, 1]);

      const repeated = await user.next(second, 'retry', {
        fixes: [{ row: 4, values: { name: 'x', id_number: typo[1] } }],
      });
      expect(await user.failures(repeated)).toEqual({ 4: ['duplicate_in_file'] });
      const third = await user.next(second, 'retry', { fixes: [{ row: 4, values: { name: twice[0] } }] });
      expect(counts(third)).toEqual(['success', 1, 1, 0]);
      expect(await user.stored('gender')).toEqual({ [good[1]]: null, [typo[1]]: '女', [twice[1]]: null });
    });

    it('never lets a fix overwrite the record of a later row that is in already', async () => {
      const user = await office.guest();
      const [later] = user.persons(1);
      const task = await user.load([PERSON_HEADER, ['冒名', '?'], later], { update_existing: true });
      const retry = await user.next(task, 'retry', { fixes: [{ row: 2, values: { id_number: later[1] } }] });
      expect(await user.failures(retry)).toEqual({ 2: ['duplicate_in_file'] });
      expect(await user.stored('name')).toEqual({ [later[1]]: later[0] });
    });

    it('refuses a fix for an unknown field or an imported row, and outlives its parent’s files', async () => {
      const user = await office.guest();
      const [good, late] = user.persons(2);
      const task = await user.load([PERSON_HEADER, good, [late[0], '?']]);
      for (const fix of [
        { row: 2, values: { name: 'x' } },
        { row: 3, values: { nickname: 'x' } },
      ]) {
        const refusal = await user.refusal('POST', `/tasks/${task.task_id}/retry`, { json: { fixes: [fix] } });
        expect(refusal.code).toBe('invalid_request');
      }
      const fixes = [3, 99].map((row) => ({ row, values: { id_number: late[1] } }));
      const retry = await user.next(task, 'retry', { fixes, options: { review: true } });
      await user.json('DELETE', `/tasks/${task.task_id}/files`);
      expect((await user.refusal('GET', `/tasks/${task.task_id}/failures`)).status).toBe(410);
      const ended = await user.next(retry, 'answer', { confirm: true });
      expect([ended.details[0].code, ...counts(ended)]).toEqual(['import_fixes_unused', 'success', 1, 1, 0]);
    });

    it('marks the bad cells in a workbook that imports once they are mended, without a question or warning', async () => {
      const user = await office.guest();
      const [good, bad] = user.persons(2);
      const file = csv([
        ['姓名', 'Papers', '备注'],
        [good[0], good[1]],
        [bad[0], withWrongCheck(bad[1]), '=1+1'],
      ]);
      const task = await user.load(file, { mapping: { id_number: 'Papers' } });
      const book = await new ExcelJS.Workbook().xlsx.load(
        await user.file(`/tasks/${task.task_id}/failures.xlsx?lang=zh`),
      );
      const [sheet] = book.worksheets;
      expect(sheet.getRow(1).values.slice(1)).toEqual(['姓名', '证件号码', '备注', '原行号', '失败原因']);
      expect(sheet.getRow(2).values.slice(3)).toEqual(['=1+1', 3, expect.stringMatching(/^证件号码：校验位/)]);
      expect(['A2', 'B2'].map((at) => sheet.getCell(at).fill?.pattern)).toEqual(['none', 'solid']);

      sheet.getCell('B2').value = bad[1];
      const again = await user.load(Buffer.from(await book.xlsx.writeBuffer()));
      expect([again.details, ...counts(again)]).toEqual([[], 'success', 1, 1, 0]);
    });

    it('fails every row of an unmended failure workbook again, for the same reasons', async () => {
      const user = await office.guest();
      const [one, two] = user.persons(2);
      const files = [
        xlsx([PERSON_HEADER, [one[0], 110105194912310020], [{ error: '#N/A' }, two[1]]]),
        csv([PERSON_HEADER, [...one, 'stray'], ['a\0b', two[1]]]),
      ];
      for (const file of files) {
        const task = await user.load(file);
        const again = await user.load(await user.file(`/tasks/${task.task_id}/failures.xlsx`));
        expect(counts(again)).toEqual(['error', 2, 0, 2]);
        expect(await user.failures(again)).toEqual(await user.failures(task));
      }
    });
  });

  describe('an import that stops halfway', () => {
    /** Starts an import whose third batch meets what looks like a lost connection, until `release`. */
    async function heldHalfway(user, rows, dataset = PERSONS) {
      await office.system.sql(`
        CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$
          BEGIN RAISE 'held' USING ERRCODE = 'connection_failure'; END $$;
        CREATE TRIGGER hold BEFORE INSERT ON records_${dataset} FOR EACH ROW
          WHEN (NEW.name = '${rows[4001][0]}') EXECUTE FUNCTION hold()`);
      const task = await user.submit('/imports', csv(rows), { dataset });
      await user.wait(task, ({ result }) => result?.total_count === 4000);
      return { task, release: () => office.system.sql('DROP FUNCTION hold CASCADE') };
    }

    it('is counted truly when cancelled, and its retry runs exactly the rest', async () => {
      const user = await office.guest();
      const rows = user.persons(5000).map((row, at) => (at % 2 === 0 ? row : [null, row[1]]));
      const { task, release } = await heldHalfway(user, [PERSON_HEADER, ...rows]);
      expect(counts(await user.act(task, 'cancel'))).toEqual(['cancelled', 4000, 2000, 2000]);
      await release();
      const stored = async () => (await user.get(`/datasets/${PERSONS}/records?q=${user.tag}`)).total;
      expect(await stored()).toBe(2000);
      expect(rowsOf(await user.file(`/tasks/${task.task_id}/failures.xlsx`))).toHaveLength(2001);

      expect(counts(await user.next(task, 'retry'))).toEqual(['partial_success', 3000, 500, 2500]);
      expect(await stored()).toBe(2500);
    });

    it('counts each row once when its worker dies', async () => {
      const user = await office.guest();
      const rows = user.persons(5000);
      const { task, release } = await heldHalfway(user, [PERSON_HEADER, ...rows, rows[0]]);
      await office.system.kill('worker');
      await user.wait(task, ({ attempt }) => attempt > 1);
      await release();
      const ended = await user.wait(task);
      expect([ended.result.inserted, ...counts(ended)]).toEqual([5000, 'partial_success', 5001, 5000, 1]);
      expect(await user.failures(ended)).toEqual({ 5002: ['duplicate_in_file'] });
    });

    it('ends when the dataset’s rules change, and its retry goes by the new ones', async () => {
      const user = await office.guest();
      const dataset = await office.define({ fields: [{ name: 'name' }], primaryKey: 'name' });
      const rows = [['name'], ...Array.from({ length: 4001 }, (_, at) => [`n${at}`]), ['too long']];
      const { task, release } = await heldHalfway(user, rows, dataset);
      await office.define({ fields: [{ name: 'name', constraints: { maxLength: 5 } }], primaryKey: 'name' }, dataset);
      await release();
      expect(counts(await user.wait(task))).toEqual(['error', 4000, 4000, 0]);
      expect(await user.failures(await user.next(task, 'retry'))).toEqual({ 4003: ['too_long'] });
    });
  });

  describe('undo', () => {
    it('says what it will do, restores values and audit fields, and spares what changed since', async () => {
      const [user, other] = [await office.guest(), await office.guest()];
      const [updated, inserted, imported, edited, deleted] = user.persons(5);
      await other.load([PERSON_HEADER, updated]);
      const [original] = await user.records();
      const rows = [[...updated.slice(0, 3), 'wrong'], inserted, imported, edited, deleted];
      const task = await user.load([PERSON_HEADER, ...rows], { update_existing: true });
      const later = await other.load([PERSON_HEADER, [...imported.slice(0, 3), 'later']], { update_existing: true });
      await office.system.sql(`UPDATE records_${PERSONS} SET remark = 'by hand' WHERE id_number = $1`, [edited[1]]);
      await user.json('DELETE', `/datasets/${PERSONS}/records/${deleted[1]}`);

      const plan = await user.get(`/tasks/${task.task_id}/undo`);
      expect(plan).toEqual({ remove: 1, restore: 1, changed_since: 3, undone_by: null });
      const undo = await user.next(task, 'undo');
      expect([undo.kind, undo.parent_id, ...counts(undo)]).toEqual(['undo', task.task_id, 'partial_success', 5, 2, 3]);
      expect(await user.failures(undo)).toEqual({ 4: ['changed_since'], 5: ['changed_since'], 6: ['changed_since'] });
      expect(await user.records()).toContainEqual(original);
      expect(await user.stored('remark')).toEqual({
        [updated[1]]: '备注',
        [imported[1]]: 'later',
        [edited[1]]: 'by hand',
      });

      await other.next(later, 'undo');
      expect(counts(await user.next(undo, 'retry'))).toEqual(['partial_success', 3, 1, 2]);
      expect(Object.keys(await user.stored('remark')).sort()).toEqual([updated[1], edited[1]].sort());
    });

    it('happens once, and a retry then imports the file anew', async () => {
      const user = await office.guest();
      const task = await user.load(csv([PERSON_HEADER, ...user.persons(2500), ['无号']]));
      const undo = await user.next(task, 'undo');
      expect([undo.result.removed, await user.records()]).toEqual([2500, []]);
      expect((await user.get(`/tasks/${task.task_id}/undo`)).undone_by).toBe(undo.task_id);
      expect((await user.refusal('POST', `/tasks/${task.task_id}/undo`)).code).toBe('wrong_status');
      expect(counts(await user.next(task, 'retry'))).toEqual(['partial_success', 2501, 2500, 1]);
    });
  });
});
