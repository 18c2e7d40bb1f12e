import { afterAll, beforeAll, expect, it } from 'vitest';
import { countHistory, readHistory } from '#platform/history/index';
import { describeBothWays, startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { askingTask, finishedTask, newPerson, statusOf } from './people.js';

describeBothWays('history', (way) => {
  let system, admin, ada, bo, tasks;
  const found = async (filter) => (await admin.items('/admin/tasks', filter)).map(({ file_name }) => file_name);
  const idOf = (name) => tasks[name].task_id;

  /** Ended and expired tasks of a kind of their own, created `ago` before now, whose one run took `i` seconds. */
  const addOldTasks = (kind, count, ago) =>
    system.sql(
      `WITH added AS (
         INSERT INTO tasks (id, kind, owner_id, owner_name, language, slot, holds_slot, options, phase, status, expired, created_at, started_at, finished_at)
         SELECT gen_random_uuid(), $1, 'old', 'old', 'en', $1, true, '{}', '{"code":"ended_success"}', 'success', true,
           at, at + interval '2 seconds', at + (2 + i) * interval '1 second'
         FROM generate_series(1, $2::int) i, (SELECT now() - $3::interval AS at) moment RETURNING id, started_at
       )
       INSERT INTO task_events (task_id, version, at, event, status, attempt) SELECT id, 2, started_at, 'started', 'running', 1 FROM added`,
      [kind, count, ago],
    );

  beforeAll(async () => {
    system = await startSystem({ way });
    admin = await User.at(system.url, system.adminKey);
    [ada, bo] = [await newPerson(system, { name: 'Ada' }), await newPerson(system, { name: '小波' })];
    tasks = {
      done: await finishedTask(ada, 'Été 100%_a.csv'),
      broken: await ada.run('/splits', 'PK\x03\x04 cut off', {}, { name: '三月工资.xlsx' }),
      imported: await bo.run(
        '/imports',
        '姓名,证件号码\n张三,11010519491231002X\n李四,123\n',
        { dataset: 'intermediary_persons' },
        { name: 'people.csv' },
      ),
      asking: await askingTask(bo),
    };
  });
  afterAll(() => system?.stop());

  it('lists everyone’s tasks, newest first, by each filter', async () => {
    expect(await found({})).toEqual(['orders.csv', 'people.csv', '三月工资.xlsx', 'Été 100%_a.csv']);
    expect(await found({ status: 'error' })).toEqual(['三月工资.xlsx']);
    expect(await found({ error_code: 'unreadable_file' })).toEqual(['三月工资.xlsx']);
    expect(await found({ kind: 'import' })).toEqual(['people.csv']);
    expect(await found({ dataset: 'intermediary_persons' })).toEqual(['people.csv']);
    expect(await found({ owner: 'ada' })).toEqual(['三月工资.xlsx', 'Été 100%_a.csv']);
    expect(await found({ owner: '小波', kind: 'split' })).toEqual(['orders.csv']);
  });

  it('finds a literal piece of a name, in any letter case', async () => {
    for (const q of ['éTÉ', '%', '_A.']) expect(await found({ q })).toEqual(['Été 100%_a.csv']);
    expect(await found({ q: '工资' })).toEqual(['三月工资.xlsx']);
    for (const q of ['\\', '\0', "' OR 1=1 --", '$1?']) expect(await found({ q })).toEqual([]);
  });

  it('includes both ends of a period, given as moments or days', async () => {
    const { created_at } = tasks.broken;
    expect(await found({ from: created_at, to: created_at })).toEqual(['三月工资.xlsx']);
    expect(await found({ from: created_at.slice(0, 10), to: created_at.slice(0, 10) })).toContain('三月工资.xlsx');
    expect(await found({ from: '0000-01-01', to: '2001-01-01' })).toEqual([]);
    expect(await found({ to: '9999-12-31' })).toHaveLength(4);
    expect(await statusOf(admin, 'GET', '/admin/tasks?from=yesterday')).toBe(400);
  });

  it('keeps the promised columns of task_history', async () => {
    const { created_at, options, result } = tasks.imported;
    expect(await system.sql('SELECT * FROM task_history WHERE task_id = $1', [idOf('imported')])).toEqual([
      {
        task_id: idOf('imported'),
        kind: 'import',
        parent_id: null,
        status: 'partial_success',
        error_code: null,
        message_code: expect.any(String),
        created_by: '小波',
        dataset: 'intermediary_persons',
        file_name: 'people.csv',
        file_bytes: '57',
        attempts: 1,
        total_rows: '2',
        succeeded_rows: '1',
        failed_rows: '1',
        files: null,
        created_at: new Date(created_at),
        started_at: expect.any(Date),
        finished_at: expect.any(Date),
        waited_seconds: expect.any(Number),
        ran_seconds: expect.any(Number),
        expired: false,
        options,
        result,
      },
    ]);
  });

  it('measures the same system for Prometheus', async () => {
    const response = await fetch(`${system.url}/metrics`, { headers: admin.headers });
    const metrics = await response.text();
    expect(response.headers.get('content-type')).toContain('version=0.0.4');
    for (const line of [
      'sheetmill_up 1',
      'sheetmill_workers 1',
      'sheetmill_tasks_active{kind="split",status="action_required"} 1',
      'sheetmill_tasks_ended_total{kind="split",status="error"} 1',
      'sheetmill_tasks_ended_total{kind="import",status="error"} 0',
      'sheetmill_http_request_duration_seconds_count{method="POST",route="/api/v1/splits",status="202"} 3',
    ])
      expect(metrics.split('\n')).toContain(line);
    expect(metrics).not.toContain(idOf('done'));
  });

  it('sums up outcomes, times, errors, the queue, workers and disk', async () => {
    await addOldTasks('timed', 101, '3 days');
    const { days, times, errors, queue, workers, disk } = await admin.get('/admin/overview?days=7&utc_offset=480');
    const dayInChina = (moment) => new Date(new Date(moment).getTime() + 480 * 60_000).toISOString().slice(0, 10);
    const on = (moment) => days.find(({ day }) => day === dayInChina(moment)).tasks;

    expect(days).toHaveLength(7);
    expect(on((await admin.get('/admin/tasks?kind=timed')).items[0].created_at)).toEqual({ success: 101 });
    expect(on(tasks.broken.created_at).error).toBe(1);
    expect(times[0]).toEqual({
      kind: 'timed',
      tasks: 101,
      waited_seconds: { median: 2, p95: 2 },
      ran_seconds: { median: 51, p95: 96 },
    });
    expect(errors).toEqual([{ code: 'unreadable_file', tasks: 1, latest_message: tasks.broken.message }]);
    expect(queue).toEqual({ queued: 0, running: 0, action_required: 1, longest_wait_seconds: 0 });
    expect(workers).toHaveLength(1);
    expect(disk.file_bytes).toBeGreaterThan((await ada.download(tasks.done)).length);
  });

  it('says when it stopped counting, and still reaches every task, though all began at one moment', async () => {
    await addOldTasks('many', 10_050, '400 days');
    expect(await admin.get('/admin/tasks?kind=many')).toMatchObject({ total: 10_000, total_capped: true });
    const last = await admin.get('/admin/tasks?kind=many&page_size=500&page=21');
    expect([last.items.length, last.total, last.total_capped]).toEqual([50, 10_050, undefined]);
    expect((await admin.get('/admin/tasks?kind=many&page=1000000000')).items).toEqual([]);

    const sql = { query: (text, params) => system.sql(text, params) };
    const ids = [];
    for await (const rows of readHistory(sql, { kind: 'many' })) ids.push(...rows.map(({ task_id }) => task_id));
    expect([ids.length, new Set(ids).size, await countHistory(sql, { kind: 'many' })]).toEqual([
      10_050, 10_050, 10_050,
    ]);
    expect(ids.slice(-50)).toEqual(last.items.map(({ task_id }) => task_id));
  });

  it('lets an admin cancel and retry anyone’s task, which stays its owner’s', async () => {
    await admin.act(tasks.asking, 'cancel');
    const retry = await admin.act(tasks.asking, 'retry', { options: { column: 'Region' } });
    expect(await bo.wait(retry)).toMatchObject({ status: 'success', created_by: '小波' });
    expect((await bo.get(`/tasks/${idOf('asking')}/timeline`)).items.at(-1)).toMatchObject({
      status: 'cancelled',
      actor: 'admin',
    });
  });
});
