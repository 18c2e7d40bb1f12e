import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest';
import { csv, entriesOf, workbook } from '../support/books/index.js';
import { sheetmill } from '../support/command.js';
import { removeFolder, temporaryFolder } from '../support/project.js';
import { describeBothWays, startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { BY_REGION, orders, storedFiles } from './helpers.js';

/** Whether the bytes hold the text, also inside zips. */
function holds(bytes, text) {
  if (Buffer.from(bytes).includes(text)) return true;
  return bytes[0] === 0x50 && bytes[1] === 0x4b && Object.values(unzipSync(bytes)).some((entry) => holds(entry, text));
}

describeBothWays('retention', (way) => {
  let system, user, admin;
  beforeAll(async () => {
    system = await startSystem({ way, env: { SHEETMILL_LEASE_SECONDS: '4', SHEETMILL_ORPHAN_MINUTES: '0.05' } });
    admin = await User.at(system.url, system.adminKey);
    const fields = [{ name: 'id' }, { name: 'pay', type: 'integer', constraints: { required: true } }];
    await admin.json('PUT', '/admin/datasets/pay', { json: { fields, primaryKey: ['id'] } });
  });
  afterAll(() => system?.stop());
  beforeEach(async () => {
    user = await User.at(system.url);
  });

  const rowOf = async (task) => (await system.sql('SELECT * FROM tasks WHERE id = $1', [task.task_id]))[0];
  const isStored = (key) => storedFiles(system, key.split('/')[0]).includes(key.split('/')[1]);

  async function letExpire(task) {
    await system.sql('UPDATE tasks SET expires_at = now() WHERE id = $1', [task.task_id]);
    return until('the task has expired', async () => (await user.read(task)).expired);
  }

  it('leaves an expired task as history, with no file and nothing from its cells', async () => {
    const book = workbook([
      {
        name: 'Data',
        rows: [
          ['Key', 'N'],
          ['private-key', 1],
          ['other', 2],
        ],
      },
      { name: 'private-sheet', rows: [['a note']] },
    ]);
    const task = await user.run('/splits', book, { sheet: 'Data', column: 'Key' });
    const everything = async () =>
      JSON.stringify([
        await rowOf(task),
        await system.sql('SELECT item FROM task_items WHERE task_id = $1', [task.task_id]),
      ]);
    expect((await everything()).match(/private-\w+/g)).toEqual(
      expect.arrayContaining(['private-key', 'private-sheet']),
    );

    await letExpire(task);
    expect(await everything()).not.toContain('private-');
    const expired = await user.read(task);
    expect(expired).toMatchObject({
      status: 'success',
      result: task.result,
      message: task.message,
      download_url: null,
    });
    expect(expired.details.map(({ code }) => code)).toEqual(task.details.map(({ code }) => code));
    for (const route of ['GET /download', 'GET /parts', 'POST /retry']) {
      const [method, rest] = route.split(' ');
      expect(await user.refusal(method, `/tasks/${task.task_id}${rest}`), route).toMatchObject({ status: 410 });
    }
    const { input_key, result_key } = await rowOf(task);
    await until('its files are gone', () => !isStored(input_key) && !isStored(result_key));
    expect((await user.get('/tasks/recover')).items).toEqual([]);
  });

  it('keeps an upload for as long as a retry needs it', async () => {
    const first = await user.run('/splits', orders(), BY_REGION);
    const second = await user.wait(await user.act(first, 'retry', { options: { column: null } }));
    await letExpire(first);
    const ended = await user.wait(await user.act(second, 'answer', BY_REGION));
    expect(Object.keys(entriesOf(await user.download(ended)))).toHaveLength(4);
  });

  it('deletes an ended task’s files when its owner says so', async () => {
    const task = await user.run('/splits', orders());
    const files = `/tasks/${task.task_id}/files`;
    expect(await user.refusal('DELETE', files)).toMatchObject({ code: 'wrong_status' });
    await user.wait(await user.act(task, 'answer', BY_REGION));
    const deleted = await user.json('DELETE', files);
    const { input_key, result_key } = await rowOf(task);
    expect([deleted.expired, isStored(input_key), isStored(result_key)]).toEqual([true, false, false]);
    expect(await user.json('DELETE', files)).toEqual(deleted);
  });

  it('deletes the files of every task that shares the upload, once all have ended', async () => {
    const [first, unrelated] = [
      await user.run('/splits', orders(), BY_REGION),
      await user.run('/splits', orders(), BY_REGION),
    ];
    const second = await user.wait(await user.act(first, 'retry', { options: { column: null } }));
    expect(await user.refusal('DELETE', `/tasks/${first.task_id}/files`)).toMatchObject({ code: 'wrong_status' });
    expect((await user.read(first)).expired).toBe(false);

    await user.wait(await user.act(second, 'answer', BY_REGION));
    await user.json('DELETE', `/tasks/${second.task_id}/files`);
    const rows = await Promise.all([first, second, unrelated].map(rowOf));
    expect(
      rows.map(({ expired, input_key, result_key }) => [expired, isStored(input_key), isStored(result_key)]),
    ).toEqual([
      [true, false, false],
      [true, false, false],
      [false, true, true],
    ]);
    expect((await user.refusal('POST', `/tasks/${first.task_id}/retry`)).status).toBe(410);
  });

  it('deletes an upload through an expired task, when a retry still has it', async () => {
    const first = await user.run('/splits', orders(), BY_REGION);
    const second = await user.wait(await user.act(first, 'retry'));
    await letExpire(first);
    await user.json('DELETE', `/tasks/${first.task_id}/files`);
    expect([(await user.read(second)).expired, isStored((await rowOf(first)).input_key)]).toEqual([true, false]);
  });

  it('says beforehand which tasks lose their files, and which their undo', async () => {
    const first = await user.run('/imports', 'id,pay\nplan-1,1\nplan-2,x\n', { dataset: 'pay' });
    const retry = await user.wait(await user.act(first, 'retry', { fixes: [{ row: 3, values: { pay: 2 } }] }));
    const undo = await user.wait(await user.act(retry, 'undo'));
    const covered = async (task) =>
      (await user.get(`/tasks/${task.task_id}/files`)).tasks.map(({ task_id, loses_undo }) => [task_id, loses_undo]);
    expect(await covered(retry)).toEqual([
      [first.task_id, true],
      [retry.task_id, false],
      [undo.task_id, false],
    ]);
    expect(await covered(undo)).toEqual([[undo.task_id, false]]);
    await user.json('DELETE', `/tasks/${first.task_id}/files`);
    expect([await covered(first), (await user.read(undo)).expired]).toEqual([[], true]);
  });

  it('lets no cell value outlive expiry, in any table, file or new backup', async () => {
    const secret = 'PLANTED';
    const go = async (task, verb, json) => user.wait(await user.act(task, verb, json));
    const scratch = temporaryFolder('planted');
    onTestFinished(() => removeFolder(scratch));
    async function placesThatHoldIt() {
      const places = [];
      for (const { tablename } of await system.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)) {
        const rows = await system.sql(`SELECT FROM "${tablename}" t WHERE t::text ILIKE '%${secret}%'`);
        if (rows.length > 0) places.push(tablename);
      }
      const backup = join(scratch, `${crypto.randomUUID()}.zip`);
      expect(await sheetmill(['backup', backup], { env: system.env })).toMatchObject({ code: 0 });
      if (holds(readFileSync(backup), secret)) places.push('backup');
      for (const folder of ['files', 'work']) {
        const entries = readdirSync(join(system.dataFolder, folder), { recursive: true, withFileTypes: true });
        const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
        if (paths.some((path) => holds(readFileSync(path), secret))) places.push(folder);
      }
      return places.sort();
    }

    const rows = [
      ['id', `${secret} title`],
      [`${secret}-1`, 1],
      [`${secret}-2`, secret],
      [`${secret}-3`, 3],
    ];
    const book = workbook([
      { name: `${secret} sheet`, rows },
      { name: 'Other', rows: [[secret]] },
    ]);
    const split = await user.run('/splits', book, { sheet: `${secret} sheet`, name_template: `${secret} {key}` });
    await go(split, 'answer', { column: `${secret} title`, [secret]: null });
    await user.run('/splits', book, { sheet: `${secret} sheet`, on_question: 'fail' });

    const imported = await user.run('/imports', csv(rows), { dataset: 'pay', review: true });
    await go(imported, 'answer', { mapping: { pay: `${secret} title` } });
    await go(imported, 'answer', { confirm: true });
    const fixes = [{ row: 3, values: { pay: `${secret} again` } }];
    await go(imported, 'retry', { fixes, options: { confirm: true } });
    await user.run('/imports', `id,pay\n${secret}-3,3\n`, { dataset: 'pay', update_existing: true });
    await user.wait(await user.post('/exports', { dataset: 'pay', q: secret }));
    await admin.run('/samples', csv(rows));
    await user.json('PATCH', `/datasets/pay/records/${secret}-3`, { json: { pay: 4 } });
    for (const key of [1, 3]) await user.json('DELETE', `/datasets/pay/records/${secret}-${key}`);
    await go(imported, 'undo');
    const everywhere = ['backup', 'deleted_records', 'files', 'record_edits', 'task_events', 'task_items', 'tasks'];
    expect(await placesThatHoldIt()).toEqual(everywhere);

    await system.sql('UPDATE tasks SET expires_at = now() WHERE NOT expired');
    await system.sql(`UPDATE deleted_records SET deleted_at = deleted_at - interval '7 days'`);
    await system.sql(`UPDATE record_edits SET edited_at = edited_at - interval '7 days'`);
    await until('the sweep has passed', async () => {
      const left = await system.sql(`SELECT FROM tasks WHERE NOT expired
        UNION ALL SELECT FROM deleted_records WHERE key IS NOT NULL
        UNION ALL SELECT FROM record_edits WHERE key IS NOT NULL`);
      return left.length === 0;
    });
    expect(await placesThatHoldIt()).toEqual([]);
    expect(
      await system.sql('SELECT DISTINCT dataset, key, deleted_by FROM deleted_records WHERE task_id IS NULL'),
    ).toEqual([{ dataset: 'pay', key: null, deleted_by: user.name }]);
    expect((await user.read(imported)).options).toEqual({ dataset: 'pay', review: true, confirm: true, mapping: '…' });
  });

  it('cancels a task whose question has waited for a day', async () => {
    const task = await user.run('/splits', orders());
    await system.sql(`UPDATE tasks SET status_since = now() - interval '25 hours' WHERE id = $1`, [task.task_id]);
    const ended = await user.wait(task, ({ status }) => status === 'cancelled');
    expect(ended.message).toContain('24 hours');
  });

  it('removes old files that no task owns, and no others', async () => {
    const { input_key, result_key } = await rowOf(await user.run('/splits', orders(), BY_REGION));
    const [orphan, foreign] = [`inputs/${crypto.randomUUID()}`, 'inputs/notes.txt'];
    const pathOf = (key) => join(system.dataFolder, 'files', key);
    mkdirSync(pathOf('inputs'), { recursive: true });
    writeFileSync(pathOf(foreign), '');
    for (const key of [input_key, result_key, foreign]) utimesSync(pathOf(key), 0, 0);
    writeFileSync(pathOf(orphan), '');
    await until('the orphan is removed', () => !isStored(orphan));
    expect([input_key, result_key, foreign].map(isStored)).toEqual([true, true, true]);
  });
});
