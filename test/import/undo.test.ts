import { expect, it } from 'vitest';
import { csv } from '../support/books/index.js';
import { describeBothWays } from '../support/system.js';
import { counts, PERSONS, useOffice } from './importer.js';
import { PERSON_HEADER } from './people.js';

describeBothWays('Undoing an import', (way) => {
  const office = useOffice(way);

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
