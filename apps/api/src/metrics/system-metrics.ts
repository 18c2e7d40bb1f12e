import { Counter, Gauge, Registry } from 'prom-client';
import { ACTIVE_STATUSES, isTerminal, KINDS, type Sql, STATUSES } from '#contract';
import type { Settings } from '#platform';
import { currentLoad, taskTotals } from '#platform/history/index';

/** Read from the database at each scrape, so every API process gives the same figures for the whole system. */
export async function measureSystem(sql: Sql, settings: Settings): Promise<Registry> {
  const registry = new Registry();
  const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `sheetmill_${name}`,
    help,
    registers: [registry],
  });
  const gauge = (name: string, help: string, value: number): void => new Gauge(named(name, help)).set(value);

  // A scrape matters most during an outage, so it does not fail with the database.
  const state = await Promise.all([currentLoad(sql, settings), taskTotals(sql)]).catch(() => undefined);
  gauge('up', 'Whether the database and the data folder answered', state ? 1 : 0);
  if (!state) return registry;
  const [{ queue, workers, disk }, totals] = state;

  const labelNames = ['kind', 'status'];
  const active = new Gauge({ ...named('tasks_active', `Tasks that are ${ACTIVE_STATUSES.join(', ')}`), labelNames });
  const ended = new Counter({ ...named('tasks_ended_total', 'Tasks that have ended'), labelNames });
  // A series must exist at zero for its first rise to be seen.
  const zeros = Object.keys(KINDS).flatMap((kind) => STATUSES.map((status) => ({ kind, status, tasks: 0 })));
  for (const { kind, status, tasks } of [...zeros, ...totals])
    (isTerminal(status) ? ended : active).inc({ kind, status }, tasks);

  const slots = workers.reduce((sum, { concurrency }) => sum + concurrency, 0);
  gauge('queue_longest_wait_seconds', 'How long the oldest queued task has waited', queue.longest_wait_seconds);
  gauge('workers', 'Live workers', workers.length);
  gauge('worker_slots', 'Tasks that the live workers can run at once', slots);
  gauge('file_bytes', 'Uploads and results that have not expired', disk.file_bytes);
  gauge('database_bytes', 'The size of the database', disk.database_bytes);
  if (disk.free_bytes !== null) gauge('disk_free_bytes', 'Room left where the files are', disk.free_bytes);
  return registry;
}
