/** How long each fault delays a user, with default settings. */
import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings } from '#platform/settings';
import { uploadOf } from '../../test/chaos/workload.js';
import type { Cluster, Member } from '../../test/support/cluster.js';
import { familyOf, signal, whilePaused } from '../../test/support/processes.js';
import { lastOf, type User } from '../../test/support/user.js';
import { until } from '../../test/support/wait.js';
import { seconds } from '../support/figures.js';
import type { Finding } from './figures.js';

const { leaseMs } = readSettings({});
const small = uploadOf({ index: 0, kind: 'split', rows: 100 });

/** Does the harm to a worker, and lets `recovered` see it through. */
type Harm = (worker: Member, recovered: () => Promise<unknown>) => Promise<unknown>;

const WORKER_FAULTS: Record<string, Harm> = {
  'A job is killed': async ({ pid }, recovered) => {
    signal((await familyOf(pid)).slice(1), 'SIGKILL');
    await recovered();
  },
  'A worker freezes': ({ pid }, recovered) => whilePaused([pid], recovered),
  'A worker is killed': (worker, recovered) => worker.end('SIGKILL').then(recovered),
  'A worker is stopped in a long job': (worker, recovered) => Promise.all([worker.end('SIGTERM'), recovered()]),
};

/** Every job is held still, so that a small task stands for a long one. */
async function untilItRunsAgain(cluster: Cluster, user: User, harm: Harm): Promise<number> {
  for (const worker of cluster.workers) if (!worker.isRunning) await worker.start();
  const workers = cluster.workers.map(({ pid }) => pid);
  const jobs = (await familyOf(...workers)).slice(workers.length);
  const task = await whilePaused(jobs, async () => {
    const task = await user.submit(small.route, small.content, small.options);
    const holder = await until('it runs', async () => (await cluster.busyWorkers(task.task_id)).at(0));
    const recovered = (): Promise<unknown> => user.wait(task, ({ attempt }) => attempt > 1);
    return { ...task, took: await seconds(() => harm(holder, recovered)) };
  });
  await user.wait(task);
  return task.took;
}

export async function recovery(cluster: Cluster, user: User): Promise<Finding[]> {
  const { postgres, redis, apis } = cluster;
  const findings: Finding[] = [];
  const note = (what: string, value: number): number => findings.push({ what, value, unit: 's' });
  const split = async (): Promise<unknown> =>
    lastOf(user.events(await user.submit(small.route, small.content, small.options)));
  const refusal = (): Promise<unknown> => user.refusal('GET', '/tasks');

  await cluster.add('worker');
  await sleep(leaseMs); // a new process judges no lease before this
  for (const [fault, harm] of Object.entries(WORKER_FAULTS)) {
    note(`${fault}: its task runs again after`, await untilItRunsAgain(cluster, user, harm));
  }
  await apis[0].end('SIGKILL');
  note('An API is killed: it starts again in', await seconds(() => apis[0].start()));

  await redis.kill();
  note('Redis is down: a small split takes', await seconds(split));
  await redis.start();
  note('Redis is back: the next small split takes', await seconds(split));

  await postgres.kill();
  note('PostgreSQL is down: 503 after', await seconds(refusal));
  await postgres.start();
  note('PostgreSQL is back: the next small split takes', await seconds(split));
  note(
    'PostgreSQL falls silent: 503 after',
    await whilePaused(await familyOf(Number(postgres.pid)), () => seconds(refusal)),
  );
  return findings;
}
