import { expect, it } from 'vitest';
import { csv } from '../support/books/index.js';
import { counts, PERSONS } from './importer.js';
import { PERSON_HEADER } from './people.js';

export function undoTests(office) {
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
    expect(plan).toEqual({ remove: 1, restore: 1, reinstate: 0, release: 0, changed_since: 3, undone_by: null });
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

  it.each(['added', 'updated'])('leaves a record that it %s and a later import brought too', async (what) => {
    const [user, other] = [await office.guest(), await office.guest()];
    const [shared, own] = user.persons(2);
    if (what === 'updated') await user.load([PERSON_HEADER, shared.with(3, 'old')]);
    const before = await user.records();
    const first = await user.load([PERSON_HEADER, shared, own], { update_existing: true });
    const written = await user.records();
    const later = await other.load([PERSON_HEADER, shared], { update_existing: true });
    expect([later.result.unchanged, await user.records()]).toEqual([1, written]);

    expect(await user.get(`/tasks/${first.task_id}/undo`)).toMatchObject({ remove: 1, restore: 0, changed_since: 1 });
    const undo = await user.next(first, 'undo');
    const [{ errors }] = await user.items(`/tasks/${undo.task_id}/failures`);
    expect(errors[0].message).toContain(`A later import by ${other.name} brought this record too`);
    expect(await user.stored('remark')).toEqual({ [shared[1]]: '备注' });

    expect(await other.get(`/tasks/${later.task_id}/undo`)).toMatchObject({ remove: 0, restore: 0, release: 1 });
    expect((await other.next(later, 'undo')).result).toMatchObject({ removed: 0, restored: 0, released: 1 });
    expect(await user.stored('remark')).toEqual({ [shared[1]]: '备注' });
    await user.next(first, 'undo');
    expect(await user.records()).toEqual(before);
  });

  it('still leaves such a record once the later import’s files are deleted', async () => {
    const user = await office.guest();
    const rows = [PERSON_HEADER, ...user.persons(1)];
    const [first, later] = [await user.load(rows), await user.load(rows, { update_existing: true })];
    await user.json('DELETE', `/tasks/${later.task_id}/files`);
    expect(await user.failures(await user.next(first, 'undo'))).toEqual({ 2: ['changed_since'] });
  });

  it.each([
    ['success', []],
    ['partial_success', [['无号']]],
  ])('of a %s is followed by a retry of only the undone and failed rows', async (status, bad) => {
    const user = await office.guest();
    const [deleted, undone, changed] = user.persons(3);
    const task = await user.load([PERSON_HEADER, deleted, undone, changed, ...bad], { update_existing: true });
    await user.json('DELETE', `/datasets/${PERSONS}/records/${deleted[1]}`);
    await user.load([PERSON_HEADER, changed.with(3, 'newer')], { update_existing: true });
    await user.next(task, 'undo');
    expect(counts(await user.next(task, 'retry'))).toEqual([status, 1 + bad.length, 1, bad.length]);
    expect(await user.stored('remark')).toEqual({ [undone[1]]: '备注', [changed[1]]: 'newer' });
  });

  it('gives its rows back to a later retry of the same upload', async () => {
    const user = await office.guest();
    const task = await user.load([PERSON_HEADER, ...user.persons(1), ['无号']]);
    const retry = await user.next(task, 'retry');
    await user.next(task, 'undo');
    expect(counts(await user.next(retry, 'retry'))).toEqual(['partial_success', 2, 1, 1]);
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
}
