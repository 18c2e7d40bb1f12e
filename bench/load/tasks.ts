/** How fast tasks are taken in, and worked off. */
import type { Task } from '#contract';
import { type Upload, uploadOf } from '../../test/chaos/workload.js';
import type { Cluster } from '../../test/support/cluster.js';
import { lastOf, User } from '../../test/support/user.js';
import { type Finding, percentile, repeatedly } from './figures.js';

const ROWS = 10_000;
const UPLOADS = { all: 100, atOnce: 10 };
const BACKLOG = 200;

/** Each from a new guest, since one owner's tasks run one at a time. Gives the task and the time to its 202. */
async function send(url: string, { route, content, options, name }: Upload): Promise<{ task: Task; ms: number }> {
  const start = performance.now();
  const task = await new User(url).submit(route, content, options, { name });
  return { task, ms: performance.now() - start };
}

export async function intakeWhileBusy(cluster: Cluster, admin: User): Promise<Finding[]> {
  const long = uploadOf({ index: 0, kind: 'import', rows: 1_000_000 });
  const usual = uploadOf({ index: 1, kind: 'split', rows: ROWS });
  const blockers = await Promise.all([send(admin.url, long), send(admin.url, long)]);
  for (const { task } of blockers) await admin.wait(task, ({ step }) => step !== null);

  const sent = await repeatedly(UPLOADS.all, UPLOADS.atOnce, () => send(admin.url, usual));
  const started = await cluster.sql('SELECT FROM tasks WHERE attempt > 0');
  if (started.length > blockers.length) throw new Error('A worker came free during the uploads');
  const times = sent.map(({ ms }) => ms);
  const what = `Time to 202 with every worker busy, ${Math.round(usual.content.length / 1000)} kB, ${UPLOADS.atOnce} at a time`;
  return [
    { what: `${what}: median`, value: percentile(times, 50), unit: 'ms' },
    { what: `${what}: 99th percentile`, value: percentile(times, 99), unit: 'ms', under: 500 },
  ];
}

/** A backlog of splits, worked off by workers that each run one job at a time. */
export async function throughput(cluster: Cluster, admin: User): Promise<Finding[]> {
  const upload = uploadOf({ index: 3, kind: 'split', rows: ROWS });
  const findings: Finding[] = [];
  for (const workers of [1, 2]) {
    await Promise.all(cluster.workers.map((worker) => worker.end('SIGTERM')));
    const sent = await repeatedly(BACKLOG, UPLOADS.atOnce, () => send(admin.url, upload));
    await Promise.all(Array.from({ length: workers }, () => cluster.add('worker', { SHEETMILL_CONCURRENCY: '1' })));
    // Asking the database again and again would take time from the workers.
    for (const { task } of sent.toReversed()) await lastOf(admin.events(task));

    const [{ succeeded, seconds }] = await cluster.sql<{ succeeded: number; seconds: number }>(
      `SELECT count(*)::integer AS succeeded, extract(epoch FROM max(finished_at) - min(started_at))::float AS seconds
       FROM tasks WHERE id = ANY($1) AND status = 'success'`,
      [sent.map(({ task }) => task.task_id)],
    );
    if (succeeded !== BACKLOG) throw new Error(`Only ${succeeded} of ${BACKLOG} splits succeeded`);
    findings.push({ what: `Splits of ${ROWS} rows, workers: ${workers}`, value: BACKLOG / seconds, unit: 'a second' });
  }
  return findings;
}
