import { NestFactory } from '@nestjs/core';
import { API_PREFIX, figure } from '#contract';
import { log, PlatformModule, readSettings, RunRepository, Sweeper, WorkerRegistry } from '#platform';
import { startSystem, type System } from '../test/support/running-system.js';
import { fillHistory } from './history-input.js';
import { medianOf, printTable, seconds } from './support/figures.js';

const TASKS = 1_000_000;
const ROUNDS = 9;

const daysAgo = (days: number): string => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

const REQUESTS: [name: string, path: string, aimMs?: number][] = [
  ['no filter', '/admin/tasks', 100],
  ['a common status', '/admin/tasks?status=success', 100],
  ['a rare status', '/admin/tasks?status=interrupted', 100],
  ['kind', '/admin/tasks?kind=import', 100],
  ['dataset', '/admin/tasks?dataset=intermediary_persons', 100],
  ['an owner of 1,600', '/admin/tasks?owner=person-7', 100],
  ['an owner of 200,000', '/admin/tasks?owner=admin', 100],
  ['a month, half a year ago', `/admin/tasks?from=${daysAgo(210)}&to=${daysAgo(180)}`, 100],
  ['status and kind', '/admin/tasks?status=error&kind=undo', 100],
  ['status and owner', '/admin/tasks?status=interrupted&owner=admin', 100],
  ['yesterday’s failed imports', `/admin/tasks?status=error&kind=import&from=${daysAgo(1)}&to=${daysAgo(1)}`, 100],
  ['page 200', '/admin/tasks?page=200', 100],
  ['own list, of 200,000', '/tasks', 100],
  ['own stories, of 200,000', '/tasks/stories'],
  ['recover, of 200,000', '/tasks/recover', 100],
  ['q, with many matches', '/admin/tasks?q=工资', 1000],
  ['q, with none', '/admin/tasks?q=nothing', 1000],
  ['overview of 14 days', '/admin/overview'],
];

const medianMs = async (work: () => Promise<unknown>): Promise<number> =>
  Math.round(1000 * (await medianOf(ROUNDS, () => seconds(work))));

async function request({ url, adminKey }: System, path: string): Promise<unknown> {
  const response = await fetch(url + API_PREFIX + path, { headers: { authorization: `Bearer ${adminKey}` } });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

/** One beat of the real sweeper, in this process. */
async function sweepMs(system: System): Promise<number> {
  log.level = 'warn';
  const settings = readSettings({ ...system.env, REDIS_URL: '' });
  const platform = await NestFactory.createApplicationContext(PlatformModule.forRoot(settings), { logger: false });
  try {
    return await medianMs(async () => {
      await platform.get(RunRepository).loseExpired(new Date());
      await platform.get(WorkerRegistry).sweep();
      await platform.get(Sweeper)['expire']();
    });
  } finally {
    await platform.close();
  }
}

/** Times the history's requests, over HTTP, and the sweep, with a million tasks on PostgreSQL. */
export async function run(): Promise<void> {
  const system = await startSystem({ way: 'server' });
  try {
    await fillHistory({ query: (sql, params) => system.sql(sql, params) }, TASKS);
    const rows = [];
    for (const [name, path, aimMs = ''] of REQUESTS) {
      rows.push({ Request: name, ms: await medianMs(() => request(system, path)), 'Aim, ms': aimMs });
    }
    rows.push({ Request: 'the sweep', ms: await sweepMs(system), 'Aim, ms': 100 });
    printTable(`History of ${figure(TASKS)} tasks on PostgreSQL, the median of ${ROUNDS}`, rows);
  } finally {
    await system.stop();
  }
}
