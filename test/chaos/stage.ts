/** The systems that chaos runs on, and what it does to each. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import type { Sql } from '#contract';
import { type Cluster, type Member, startCluster } from '../support/cluster.js';
import { familyOf, signal, whilePaused } from '../support/processes.js';
import { startSystem, type System, type Way } from '../support/running-system.js';
import { until } from '../support/wait.js';
import type { Random } from './random.js';

const LEASE_MS = 2000;

/** Short times, so that a run holds many recoveries. */
const SETTINGS = {
  SHEETMILL_LEASE_SECONDS: String(LEASE_MS / 1000),
  SHEETMILL_DRAIN_SECONDS: '0.2',
  SHEETMILL_ORPHAN_MINUTES: '0.25',
  SHEETMILL_CONCURRENCY: '2',
};

const UNDER_WAY = `SELECT id FROM tasks WHERE owner_id <> 'admin' AND status IN ('queued', 'running')`;

export interface Fault {
  name: string;
  /** Faults overlap, unless they have a side in common. */
  sides: ('workers' | 'servers')[];
  /** Does the harm, and then what an operator or a service manager would do about it. */
  strike: (random: Random) => Promise<unknown>;
}

export interface Stage extends Sql {
  urls: string[];
  dataFolder: string;
  faults: Fault[];
  /** Sheetmill's processes just now. */
  processes: () => Promise<number[]>;
  log: () => string;
  stop: () => Promise<void>;
}

const onWorkers = (name: string, strike: Fault['strike']): Fault => ({ name, sides: ['workers'], strike });
export const onServers = (name: string, strike: Fault['strike']): Fault => ({ name, sides: ['servers'], strike });

/** Some outages end within a lease, and most outlast it. */
const aWhile = (random: Random): Promise<void> => sleep(random.between(LEASE_MS / 2, LEASE_MS * 2.5));

/** `aim` gives a worker's process id, if it can at a moment when that worker has a job. */
const faultsOfAnyWorker = (aim: (random: Random) => Promise<number>): Fault[] => [
  onWorkers('kill a worker’s jobs', async (random) => signal((await familyOf(await aim(random))).slice(1), 'SIGKILL')),
  onWorkers('pause a worker', async (random) => whilePaused(await familyOf(await aim(random)), () => aWhile(random))),
  onWorkers('pause a worker but not its jobs', async (random) =>
    whilePaused([await aim(random)], () => aWhile(random)),
  ),
];

/** Nothing comes of it while the database is away, or when the last tasks are done. */
const briefly = <Found>(look: () => Promise<Found | undefined>): Promise<Found | undefined> =>
  until('a job is running', look, LEASE_MS).catch(() => undefined);

function clusterFaults(cluster: Cluster): Fault[] {
  const { apis, workers, postgres, redis } = cluster;
  async function busyWorker(random: Random): Promise<Member> {
    const busy = await briefly(() => cluster.busyWorkers().then((found) => (found.length > 0 ? found : undefined)));
    return random.pick(busy ?? workers);
  }
  const restart = (member: Member, how: 'SIGTERM' | 'SIGKILL'): Promise<Member> =>
    member.end(how).then(() => member.start());
  return [
    ...faultsOfAnyWorker(async (random) => (await busyWorker(random)).pid),
    onWorkers('kill a worker', async (random) => restart(await busyWorker(random), 'SIGKILL')),
    onWorkers('drain a worker', async (random) => restart(await busyWorker(random), 'SIGTERM')),
    onServers('kill an API', (random) => restart(random.pick(apis), 'SIGKILL')),
    onServers('restart Redis', async (random) => {
      await redis.kill();
      await aWhile(random);
      await redis.start();
    }),
    onServers('flush Redis', async () => {
      const client = new Redis(redis.url);
      await client.flushall();
      await client.quit();
    }),
    onServers('restart PostgreSQL', async (random) => {
      await busyWorker(random);
      await (random.next() < 0.5 ? postgres.kill() : postgres.stop());
      await aWhile(random);
      await postgres.start();
    }),
  ];
}

/** A pause of a set length may end before the tasks do, or find no job under way. This one is aimed at the fence. */
const pauseUntilReplaced = (cluster: Cluster): Fault =>
  onWorkers('pause a worker until another has done its task', async () => {
    const [task] =
      (await briefly(async () => {
        const found = await cluster.sql<{ id: string }>(`${UNDER_WAY} AND status = 'running' ORDER BY started_at DESC`);
        return found.length > 0 ? found : undefined;
      })) ?? [];
    const [worker] = task ? await cluster.busyWorkers(task.id) : [];
    if (!worker) return;
    const isDone = async (): Promise<boolean> =>
      (await cluster.sql(`${UNDER_WAY} AND id = $1`, [task.id])).length === 0;
    // Its job goes on, and the worker saves that progress when it wakes.
    await whilePaused([worker.pid], () => until('another worker has done the task', isDone));
  });

function embeddedFaults(system: System): Fault[] {
  const aJobRuns = (): Promise<unknown> =>
    briefly(async () => (await system.sql(`SELECT FROM tasks WHERE status = 'running'`)).at(0));
  const kill = (role: 'worker' | 'api' | 'database') => async (): Promise<void> => {
    await aJobRuns();
    await system.kill(role);
    await system.ready();
  };
  return [
    ...faultsOfAnyWorker(() => aJobRuns().then(() => system.pidOf('worker'))),
    onWorkers('kill the worker', kill('worker')),
    onServers('kill the API', kill('api')),
    onServers('kill the database', kill('database')),
    onServers('pause the database', (random) => whilePaused([system.pidOf('database')], () => aWhile(random))),
    {
      name: 'kill everything',
      sides: ['workers', 'servers'],
      async strike() {
        await aJobRuns();
        const [, ...children] = await familyOf(system.pidOf('supervisor'));
        await Promise.all([system.kill('supervisor'), signal(children, 'SIGKILL')]);
        await system.start();
      },
    },
  ];
}

/** `command` runs another build, and only on servers. */
export async function startStage(way: Way, more: Record<string, string>, command?: string): Promise<Stage> {
  const env = { ...SETTINGS, ...more };
  if (way === 'embedded') {
    const system = await startSystem({ env });
    return {
      urls: [system.url],
      dataFolder: system.dataFolder,
      faults: embeddedFaults(system),
      query: (sql, params) => system.sql(sql, params),
      processes: () => familyOf(system.pidOf('supervisor')),
      log: () => system.log(),
      stop: () => system.stop(),
    };
  }
  const cluster = await startCluster({ apis: 2, workers: 3, env, command });
  return {
    urls: cluster.apis.map(({ url }) => url),
    dataFolder: cluster.dataFolder,
    faults: [...clusterFaults(cluster), ...(command ? [pauseUntilReplaced(cluster)] : [])],
    query: (sql, params) => cluster.sql(sql, params),
    processes: () => familyOf(...cluster.members.filter(({ isRunning }) => isRunning).map(({ pid }) => pid)),
    log: () => cluster.log(),
    stop: () => cluster.stop(),
  };
}
