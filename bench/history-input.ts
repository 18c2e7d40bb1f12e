import type { Sql } from '#contract';

/** The admin key owns a fifth of the tasks, as a busy script would; 500 people share the rest. */
const TASKS = `
  INSERT INTO tasks (
    id, kind, dataset, slot, holds_slot, owner_id, owner_name, language, options, file_name, input_key, input_bytes,
    status, error_code, phase, message, result, attempt, expired, created_at, started_at, finished_at, expires_at
  )
  SELECT gen_random_uuid(), kind, dataset, concat_ws(':', kind, dataset), true, owner, owner, 'zh',
    jsonb_strip_nulls(jsonb_build_object('dataset', dataset, 'sheet', 'Sheet1', 'header_row', 2)),
    (ARRAY['三月工资表', 'Sales by region', '中介人员名单', 'Orders export'])[1 + i % 4] || ' ' || i || '.xlsx',
    'inputs/' || md5(i::text), 50000, status, CASE WHEN status = 'error' THEN 'unreadable_file' END,
    jsonb_build_object('code', 'ended_' || status), '{"code": "cancelled"}', '{"rows": 10000, "files": 12}', 1,
    at < now() - interval '7 days', at, at + interval '20 ms', at + interval '2 s', at + interval '7 days 1 hour'
  FROM generate_series(1, $1::int) i,
    LATERAL (SELECT
      now() - interval '1 minute' - interval '365 days' * (1 - i / $1::float8) AS at,
      CASE WHEN i % 5 = 0 THEN 'admin' ELSE 'person-' || i % 499 END AS owner,
      CASE WHEN i % 97 = 0 THEN 'undo' WHEN i % 3 = 0 THEN 'import' ELSE 'split' END AS kind,
      CASE WHEN i % 9973 = 0 THEN 'interrupted' WHEN i % 23 = 0 THEN 'error' WHEN i % 41 = 0 THEN 'cancelled'
        ELSE 'success' END AS status
    ) task,
    LATERAL (SELECT CASE WHEN kind <> 'split' THEN 'intermediary_persons' END AS dataset) place`;

const RUNS = `
  INSERT INTO task_events (task_id, version, at, event, status, attempt)
  SELECT id, 2, started_at, 'started', 'running', 1 FROM tasks`;

/** A year of ended tasks, of which the last week's have not expired. */
export async function fillHistory(sql: Sql, tasks: number): Promise<void> {
  // Building the indexes afterwards is several times faster than keeping them up.
  const indexes = await sql.query<{ indexname: string; indexdef: string }>(
    `SELECT indexname, indexdef FROM pg_indexes WHERE tablename = 'tasks' AND indexname <> 'tasks_pkey'`,
  );
  await sql.query(`DROP INDEX ${indexes.map(({ indexname }) => indexname).join(', ')}`);
  await sql.query(TASKS, [tasks]);
  await sql.query(`${RUNS} WHERE created_at > now() - interval '30 days'`);
  for (const { indexdef } of indexes) await sql.query(indexdef);
  await sql.query('VACUUM ANALYZE');
}
