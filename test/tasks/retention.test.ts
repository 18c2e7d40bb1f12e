import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { entriesOf, workbook } from '../support/books/index.js';
import { describeBothWays, startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { BY_REGION, orders, storedFiles } from './helpers.js';

describeBothWays('retention', (way) => {
  let system, user;
  beforeAll(async () => {
    system = await startSystem({ way, env: { SHEETMILL_LEASE_SECONDS: '4', SHEETMILL_ORPHAN_MINUTES: '0.05' } });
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
