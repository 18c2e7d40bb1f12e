import ExcelJS from 'exceljs';
import { expect, it } from 'vitest';
import { csv, xlsx } from '../support/books/index.js';
import { until } from '../support/wait.js';
import { counts } from './importer.js';
import { PERSON_HEADER, withWrongCheck } from './people.js';

export function fixingTests(office) {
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
    await office.system.sql('UPDATE tasks SET expires_at = now() WHERE id = $1', [task.task_id]);
    await until('the parent has expired', async () => (await user.read(task)).expired);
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
}
