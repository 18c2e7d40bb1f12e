import { expect, it } from 'vitest';
import { csv, rowsOf } from '../support/books/index.js';
import { counts, PERSONS } from './importer.js';
import { PERSON_HEADER } from './people.js';

export function stoppingTests(office) {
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
    expect(counts(await user.next(task, 'retry'))).toEqual(['error', 2500, 0, 2500]);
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

  it('leaves no name without its record, and nor does its undo', async () => {
    const user = await office.guest();
    const foreignKeys = [{ fields: 'boss', reference: { fields: 'name' } }];
    const dataset = await office.define({
      fields: [{ name: 'name' }, { name: 'boss' }],
      primaryKey: 'name',
      foreignKeys,
    });
    const table = `records_${dataset}`;
    const standing = async () =>
      (
        await office.system.sql(`SELECT count(*)::integer AS stored,
          count(*) FILTER (WHERE boss NOT IN (SELECT name FROM ${table}))::integer AS dangling FROM ${table}`)
      )[0];
    /** Cancels the task at the batch that has this record, once it has counted so many. */
    async function cancelled(start, event, name, count) {
      await office.system.sql(`
        CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$
          BEGIN RAISE 'held' USING ERRCODE = 'connection_failure'; END $$;
        CREATE TRIGGER hold BEFORE ${event} ON ${table} FOR EACH ROW
          WHEN (${event === 'INSERT' ? 'NEW' : 'OLD'}.name = '${name}') EXECUTE FUNCTION hold()`);
      const task = await start();
      await user.wait(task, ({ result }) => result?.total_count === count);
      const ended = await user.act(task, 'cancel');
      await office.system.sql('DROP FUNCTION hold CASCADE');
      return ended;
    }
    // The first row and the last name each other, and all others name the last.
    const rows = [['name', 'boss'], ...Array.from({ length: 2100 }, (_, at) => [`n${1000 + at}`, 'z']), ['z', 'n1000']];

    const first = await cancelled(() => user.submit('/imports', csv(rows), { dataset }), 'INSERT', 'n3050', 2001);
    expect(await standing()).toEqual({ stored: 2001, dangling: 0 });
    expect(first.message).toBe('The task was cancelled. By then 2,001 rows had been imported.');
    expect(counts(await user.next(first, 'undo'))).toEqual(['success', 2001, 2001, 0]);
    const whole = await user.next(first, 'retry');
    expect(counts(whole)).toEqual(['success', 2101, 2101, 0]);

    const options = { dataset, update_existing: true, missing: 'delete', confirm: true };
    const emptying = await user.load(csv([rows[0], ['a', null]]), options);
    await cancelled(() => user.act(emptying, 'undo'), 'INSERT', 'n3050', 2001);
    expect(await standing()).toEqual({ stored: 2002, dangling: 0 });
    await user.next(emptying, 'undo');

    const undo = await cancelled(() => user.act(whole, 'undo'), 'DELETE', 'n3050', 2000);
    expect(await standing()).toEqual({ stored: 101, dangling: 0 });
    expect(undo.message).toContain('2,000 records had been undone');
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
}
