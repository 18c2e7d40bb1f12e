import { statfs } from 'node:fs/promises';
import type { Overview, Sql, Status } from '#contract';
import type { Settings } from '../settings.js';

/** The state of the system just now. */
export type Load = Pick<Overview, 'queue' | 'workers' | 'disk'>;

export async function currentLoad(sql: Sql, settings: Settings): Promise<Load> {
  return { queue: await queueOf(sql), workers: await liveWorkers(sql), disk: await diskUse(sql, settings) };
}

/** Every task ever, by kind and status. */
export function taskTotals(sql: Sql): Promise<{ kind: string; status: Status; tasks: number }[]> {
  return sql.query('SELECT kind, status, count(*)::int AS tasks FROM tasks GROUP BY kind, status');
}

async function queueOf(sql: Sql): Promise<Load['queue']> {
  const [queue] = await sql.query<Load['queue']>(
    `SELECT count(*) FILTER (WHERE status = 'queued')::int AS queued,
       count(*) FILTER (WHERE status = 'running')::int AS running,
       count(*) FILTER (WHERE status = 'action_required')::int AS action_required,
       greatest(0, date_part('epoch', now() - min(status_since) FILTER (WHERE status = 'queued'))) AS longest_wait_seconds
     FROM tasks WHERE finished_at IS NULL`,
  );
  return queue;
}

async function liveWorkers(sql: Sql): Promise<Load['workers']> {
  const workers = await sql.query<{ id: string; concurrency: number; started_at: Date }>(
    'SELECT id, concurrency, started_at FROM workers WHERE alive_until > now() ORDER BY started_at',
  );
  return workers.map((worker) => ({ ...worker, started_at: worker.started_at.toISOString() }));
}

async function diskUse(sql: Sql, { s3, dataFolder }: Settings): Promise<Load['disk']> {
  // A retry shares its parent's upload.
  const [stored] = await sql.query<{ file_bytes: number; database_bytes: number }>(
    `SELECT coalesce(sum(bytes), 0)::float8 AS file_bytes, pg_database_size(current_database())::float8 AS database_bytes
     FROM (SELECT max(input_bytes) + sum(result_bytes) AS bytes FROM tasks WHERE NOT expired GROUP BY input_key) files`,
  );
  const volume = s3 ? undefined : await statfs(dataFolder);
  return { ...stored, free_bytes: volume ? volume.bavail * volume.bsize : null };
}
