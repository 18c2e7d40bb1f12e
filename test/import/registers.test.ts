import { describe, expect, it } from 'vitest';
import { Random } from '../chaos/random.js';
import { csv, rowsOf, xlsx } from '../support/books/index.js';
import { describeBothWays } from '../support/system.js';
import { until } from '../support/wait.js';
import { counts, edited, useOffice } from './importer.js';

const STAFF = {
  fields: [{ name: 'id', type: 'integer' }, { name: 'name' }, { name: 'pay', type: 'number' }],
  primaryKey: 'id',
};
const HEADER = ['id', 'name', 'pay'];
const UPDATE = { update_existing: true };
const SYNC = { ...UPDATE, missing: 'delete' };
const CONFIRM = { confirm: true };

const people = (count, first = 1) => Array.from({ length: count }, (_, at) => [first + at, `P${first + at}`, 10]);
const refersTo = (field, resource, target = 'id') => ({ fields: field, reference: { resource, fields: target } });
const warnings = (task) => task.details.map(({ code }) => code);

describeBothWays('A register', (way) => {
  const office = useOffice(way);

  async function register(rows = people(10), schema: object = STAFF, header = HEADER) {
    const [user, other, dataset] = [await office.guest(), await office.guest(), await office.define(schema)];
    const load = (some, options: object = {}, who = user) =>
      who.load(Array.isArray(some) ? csv([header, ...some]) : some, { dataset, ...options });
    const path = (key = '') => `/datasets/${dataset}/records/${key}`;
    return {
      ...{ user, other, dataset, load, path },
      first: rows.length > 0 ? await load(rows) : undefined,
      records: () => user.records(dataset),
      ids: async () => (await user.records(dataset)).map(({ id }) => id),
      patch: (key, json, who = other) => who.json('PATCH', path(key), { json }),
      exported: async (q?) => user.download(await user.wait(await user.post('/exports', { dataset, q }))),
      missing: (task) => user.items(`/tasks/${task.task_id}/missing`),
    };
  }

  describe('records that a file lacks', () => {
    it('are counted and listed by every update, however few rows it has', async () => {
      const { load, missing, ids, user } = await register();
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
      const { load, records, user, dataset, missing, patch } = await register();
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
      const { load, ids } = await register();
      const task = await load(people(9), { ...SYNC, first_row: 4, last_row: 6 });
      expect([task.result.total_count, task.result.deleted, (await ids()).length]).toEqual([3, 1, 9]);

      const coded = { fields: [{ name: 'id' }, ...STAFF.fields.slice(1)], primaryKey: 'id' };
      const rows = people(10).map(([id, ...rest]) => [`k${id}`, ...rest]);
      const totalled = await register(rows, coded);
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
      const { load, ids } = await register();
      const task = await load(`${[HEADER, ...people(8)].join('\n')}\n${line}\n`, { ...SYNC, ...options });
      expect([task.result.deleted, (await ids()).length]).toEqual([0, 10]);
      expect(warnings(task)).toContain('missing_keys_unreadable');
    });

    it('are not deleted by a retry, a failure workbook or the export of a search', async () => {
      const { load, ids, user, exported } = await register();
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
      const { load, other, missing } = await register();
      await load(people(1, 11), {}, other);
      const task = await load(people(9), SYNC);
      expect([task.result.deleted, warnings(task)]).toEqual([1, ['missing_kept_forbidden']]);
      expect((await missing(task)).map(({ fate }) => fate)).toEqual(['deleted', 'kept']);
      expect((await load(people(9), SYNC, office.admin)).result.deleted).toBe(1);
    });

    it('are asked about past a fifth, and stay if they are added or changed meanwhile', async () => {
      const { load, ids, user, patch, path, missing } = await register();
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
      const { load, ids, user } = await register();
      const task = await load(people(9), { ...UPDATE, review: true });
      const again = await user.next(task, 'answer', { ...CONFIRM, missing: 'delete' });
      expect([again.action.prompt, (await ids()).length]).toMatchObject([
        expect.stringContaining('1 record that it did not show'),
        10,
      ]);
      expect((await user.next(task, 'answer', CONFIRM)).result.deleted).toBe(1);
    });

    it('stay if they change while the rows are written, and if no row gets in', async () => {
      const { load, ids, dataset } = await register();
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
      const { user, dataset, ids } = await register();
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
        const { load, records, user } = await register([], schema, header);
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

  it('finds each change in a long file whose other rows are as they are stored', async () => {
    const { load, user, dataset, first } = await register(people(2010));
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
    const { load, user } = await register(people(41));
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

  describe('one record', () => {
    it('is added and corrected under the rules of an import, and has a history', async () => {
      const { user, other, path, patch, load, first } = await register(people(2));
      const refusal = (method, key, json) => other.refusal(method, path(key), { json });
      expect(await refusal('PATCH', 1, { pay: 'much', id: 7 })).toMatchObject({
        status: 400,
        errors: [{ field: 'id' }, { field: 'pay', code: 'invalid_format' }],
      });
      expect((await refusal('PATCH', 1, { pay: '1,500' })).status).toBe(400);
      expect((await refusal('PATCH', 1, { wage: 1 })).status).toBe(400);
      expect((await refusal('PATCH', 9, { pay: 1 })).status).toBe(404);
      expect((await refusal('POST', '', { id: '１' })).status).toBe(409);
      expect((await refusal('POST', '', { name: 'x' })).errors).toMatchObject([{ code: 'required' }]);

      expect(await patch(1, { id: 1, pay: '¥1,234.50', name: '' })).toMatchObject({
        pay: 1234.5,
        name: null,
        updated_by: other.name,
      });
      expect((await patch(2, { pay: 10 })).updated_by).toBe(user.name);
      const later = await load([[1, 'Ann', null]], UPDATE);
      expect((await user.get(`${path(1)}/history`)).items).toMatchObject([
        { change: 'update', task_id: later.task_id, fields: [{ name: 'name', old: null, new: 'Ann' }] },
        {
          by: other.name,
          task_id: null,
          fields: [
            { old: 'P1', new: null },
            { old: 10, new: 1234.5 },
          ],
        },
        { change: 'insert', by: user.name, fields: [{ new: 1 }, { new: 'P1' }, { new: 10 }] },
      ]);
      await user.next(later, 'undo');
      expect(await user.failures(await user.next(first, 'undo'))).toEqual({ 2: ['changed_since'] });

      expect(await other.post(path(), { id: 3 })).toMatchObject({ created_by: other.name, _can_delete: true });
      expect((await user.refusal('DELETE', path(3))).status).toBe(403);
      await other.json('DELETE', path(3));
    });

    it('is not overwritten once it has changed since it was read', async () => {
      const { user, path, patch } = await register(people(1));
      const read = async () => ({ 'If-Match': (await user.request('GET', path(1))).headers.get('etag') });
      const headers = await read();
      await patch(1, { pay: 11 });
      const stale = await user.refusal('PATCH', path(1), { json: { pay: 12 }, headers });
      expect(stale).toMatchObject({ status: 412, current: { pay: 11 } });
      expect((await user.json('PATCH', path(1), { json: { pay: 12 }, headers: await read() })).pay).toBe(12);
    });
  });

  describe('an export that comes back', () => {
    it('changes only what was edited', async () => {
      const { user, load, patch, path, exported, dataset } = await register();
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
        const { user, load, dataset, patch } = await register(people(2));
        await office.system.sql(`UPDATE records_${dataset} SET updated_at = '2021-03-04 10:30:15.4Z'`);
        await patch(2, { pay: 99 });
        const task = await load(`id,pay,更新时间（UTC）\n1,20,${seen}\n2,20,${seen}\n`, UPDATE);
        expect(await user.failures(task)).toEqual({ 3: ['changed_since'] });
      },
    );

    it('is known by its mark once its times are removed, and can go on as its sender’s own list', async () => {
      const { user, load, patch, path, exported, dataset, ids } = await register();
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
      const { user, load, exported, records } = await register(people(3));
      expect((await (await register([])).load(await exported())).result.inserted).toBe(3);
      const task = await load(await edited(await exported(), { B2: null, C2: 20, B3: null, C4: 'much' }), UPDATE);
      expect(task.result.blanks_ignored).toBe(2);
      await user.next(task, 'retry', { options: { blanks: 'clear', all_rows: true } });
      expect((await records()).map(({ name }) => name)).toEqual([null, null, 'P3']);
    });
  });

  describe('references', () => {
    async function company() {
      const units = await register(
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
      return { units, schema, staff: await register([], schema, ['id', 'unit', 'boss']) };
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

  it('has its failures tallied, filtered, replaced at once and dismissed', async () => {
    const { user, load, dataset } = await register([]);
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
});
