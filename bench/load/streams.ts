/** What open event streams cost one API process. */
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { API_PREFIX, PING_INTERVAL_MS, type Task } from '#contract';
import { CHANNEL } from '#platform/broker/redis-broker';
import { uploadOf } from '../../test/chaos/workload.js';
import type { Cluster } from '../../test/support/cluster.js';
import { User } from '../../test/support/user.js';
import { type Finding, percentile, repeatedly, residentBytes } from './figures.js';

const IDLE_STREAMS = { few: 50, many: 5000, tasks: 500 };
const WATCHERS = 1000;
const STALLED = { clients: 100, changes: 500, taskBytes: 100_000 };
const SMALL_CSV = 'Region,Amount\nNorth,1\nSouth,2\n';

/** Plain `http`, since `fetch` would cost this process more than the streams cost the API. */
function openStreams(user: User, tasks: Task[], count: number): Promise<IncomingMessage[]> {
  return repeatedly(count, 50, async (index) => {
    const url = `${user.url}${API_PREFIX}/tasks/${tasks[index % tasks.length].task_id}/events`;
    const [stream] = (await once(get(url, { headers: user.headers }), 'response')) as [IncomingMessage];
    if (stream.statusCode !== 200) throw new Error(`A stream answered ${stream.statusCode}`);
    return stream;
  });
}

const closeAll = (streams: IncomingMessage[]): void => streams.forEach((stream) => stream.destroy());

/** Tasks that wait for an answer, so that nothing about them changes. */
const askingTasks = (user: User, count: number): Promise<Task[]> =>
  repeatedly(count, 4, async () => {
    const owner = await User.at(user.url);
    return owner.run('/splits', SMALL_CSV, {}, { name: 'small.csv' });
  });

/** Counted in PostgreSQL's own log, over two pings. */
async function queriesPerMinute({ postgres }: Cluster): Promise<number> {
  await sleep(1000); // for the reads that opening the streams began
  const from = postgres.log().length;
  await sleep(2 * PING_INTERVAL_MS);
  const logged = postgres.log().slice(from);
  return ((logged.match(/LOG: {2}(statement|execute)/g) ?? []).length * 60_000) / (2 * PING_INTERVAL_MS);
}

export async function idleStreams(cluster: Cluster, admin: User): Promise<Finding[]> {
  const { few, many } = IDLE_STREAMS;
  const tasks = await askingTasks(admin, IDLE_STREAMS.tasks);
  await cluster.workers[0].end('SIGTERM');
  await cluster.sql(`ALTER SYSTEM SET log_statement = 'all'`);
  await cluster.sql('SELECT pg_reload_conf()');

  const measure = async (count: number): Promise<{ queries: number; bytes: number }> => {
    const streams = await openStreams(admin, tasks, count);
    for (const stream of streams) stream.resume();
    const figures = { queries: await queriesPerMinute(cluster), bytes: await residentBytes(cluster.apis[0].pid) };
    if (streams.some(({ closed }) => closed)) throw new Error('An idle stream was closed');
    closeAll(streams);
    return figures;
  };
  const [withFew, withMany] = [await measure(few), await measure(many)];
  return [
    { what: `Memory with ${many} idle streams`, value: withMany.bytes / 2 ** 20, unit: 'MiB' },
    { what: 'Memory for each stream', value: (withMany.bytes - withFew.bytes) / (many - few) / 1024, unit: 'KiB' },
    { what: `Queries with ${few} idle streams`, value: withFew.queries, unit: 'a minute' },
    // The sweep's beat may fall in the window once more or less.
    {
      what: `Queries with ${many} idle streams`,
      value: withMany.queries,
      unit: 'a minute',
      under: withFew.queries * 1.2,
    },
  ];
}

/** From a change's `updated_at`, which is stamped before its commit, to its arrival. All watch one running import. */
export async function commitToClient(_cluster: Cluster, admin: User): Promise<Finding[]> {
  const { route, content, options, name } = uploadOf({ index: 0, kind: 'import', rows: 200_000 });
  const task = await admin.run(route, content, { ...options, review: true }, { name });
  const streams = await openStreams(admin, [task], WATCHERS);
  const delays: number[] = [];
  const ends = streams.map((stream) => once(stream, 'end'));
  for (const stream of streams) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      for (const [, stamp] of text.matchAll(/"updated_at":"([^"]{24})"/g)) {
        if (stamp !== task.updated_at) delays.push(Date.now() - Date.parse(stamp));
      }
    });
  }
  await admin.act(task, 'answer', { confirm: true });
  await Promise.all(ends);
  const what = `Commit to client, ${WATCHERS} watchers, ${delays.length} events`;
  return [
    { what: `${what}: median`, value: percentile(delays, 50), unit: 'ms' },
    { what: `${what}: 95th percentile`, value: percentile(delays, 95), unit: 'ms', under: 100 },
  ];
}

/** No job changes a task enough to fill a socket's buffers, so this one is padded and changed by hand. */
export async function stalledClients(cluster: Cluster, admin: User): Promise<Finding[]> {
  const { clients, changes, taskBytes } = STALLED;
  const [task] = await askingTasks(admin, 1);
  const reader = admin.events(task);
  await reader.next();
  const streams = await openStreams(admin, [task], clients);
  const redis = new Redis(cluster.redis.url);

  const changeOften = async (): Promise<number> => {
    for (let change = 0; change < changes; change++) {
      await cluster.sql(`UPDATE tasks SET version = version + 1, file_name = repeat('x', $2) WHERE id = $1`, [
        task.task_id,
        taskBytes,
      ]);
      await redis.publish(CHANNEL, `benchmark task ${task.task_id}`);
      await reader.next();
    }
    return (await residentBytes(cluster.apis[0].pid)) / 2 ** 20;
  };
  const [first, second] = [await changeOften(), await changeOften()];
  closeAll(streams);
  await Promise.all([redis.quit(), reader.return(undefined)]);
  const offered = (clients * changes * taskBytes) / 1e9;
  return [
    { what: `Memory after ${offered} GB of events for ${clients} clients that never read`, value: first, unit: 'MiB' },
    { what: `Memory after ${2 * offered} GB`, value: second, unit: 'MiB', under: first * 1.25 },
  ];
}
