import type { Overview, OverviewQuery, Sql, Status, Text } from '#contract';
import { DAY_MS } from './filter.js';

/** Some whole days in the reader's zone, the last of which is today. */
export interface Period {
  start: Date;
  days: string[];
}

export function periodOf({ days, utc_offset }: OverviewQuery, now = Date.now()): Period {
  const offsetMs = utc_offset * 60_000;
  const first = Math.floor((now + offsetMs) / DAY_MS) - days + 1;
  return {
    start: new Date(first * DAY_MS - offsetMs),
    days: Array.from({ length: days }, (_, index) => new Date((first + index) * DAY_MS).toISOString().slice(0, 10)),
  };
}

export async function tasksByDay(sql: Sql, { start, days }: Period): Promise<Overview['days']> {
  const counts = await sql.query<{ index: number; status: Status; tasks: number }>(
    `SELECT floor(date_part('epoch', created_at - $1) / 86400)::int AS index, status, count(*)::int AS tasks
     FROM tasks WHERE created_at >= $1 GROUP BY 1, 2`,
    [start],
  );
  return days.map((day, index) => ({
    day,
    tasks: Object.fromEntries(counts.filter((row) => row.index === index).map(({ status, tasks }) => [status, tasks])),
  }));
}

const spreadOf = (column: string): string => `json_build_object(
  'median', percentile_cont(0.5) WITHIN GROUP (ORDER BY ${column}),
  'p95', percentile_cont(0.95) WITHIN GROUP (ORDER BY ${column})
) AS ${column}`;

/** A cancelled or interrupted task's times say nothing about how long the work takes. */
export function timesByKind(sql: Sql, { start }: Period): Promise<Overview['times']> {
  return sql.query(
    `WITH latest AS MATERIALIZED (
       SELECT kind, waited_seconds, ran_seconds FROM task_history
       WHERE created_at >= $1 AND status IN ('success', 'partial_success', 'error')
       ORDER BY created_at DESC LIMIT 10000
     )
     SELECT kind, count(*)::int AS tasks, ${spreadOf('waited_seconds')}, ${spreadOf('ran_seconds')}
     FROM latest WHERE ran_seconds IS NOT NULL GROUP BY kind ORDER BY tasks DESC, kind`,
    [start],
  );
}

export function commonestErrors(sql: Sql, { start }: Period): Promise<{ code: string; tasks: number; latest: Text }[]> {
  return sql.query(
    `SELECT code, tasks, (SELECT message FROM tasks WHERE error_code = code ORDER BY created_at DESC LIMIT 1) AS latest
     FROM (
       SELECT error_code AS code, count(*)::int AS tasks FROM tasks
       WHERE error_code IS NOT NULL AND created_at >= $1 GROUP BY error_code
     ) counted
     ORDER BY tasks DESC, code`,
    [start],
  );
}
