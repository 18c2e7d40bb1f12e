import pLimit from 'p-limit';
import { startMailbox } from '../support/mailbox.js';
import { processTable } from '../support/processes.js';
import { removeFolder, temporaryFolder } from '../support/project.js';
import type { Way } from '../support/running-system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { checkFiles, checkLog, checkProcesses, checkVisit } from './check.js';
import { differs } from './check-results.js';
import { Random } from './random.js';
import { Registers } from './registers.js';
import { laterVisits } from './round.js';
import { Sends } from './sends.js';
import { type Fault, onServers, type Stage, startStage } from './stage.js';
import { unfencedBuild } from './unfenced-build.js';
import { Visit } from './visit.js';
import { planErrand } from './workload.js';

const OWNERS = 5;
const VISITS_AT_ONCE = 12;

export interface ChaosOptions {
  seed: string;
  way: Way;
  tasks: number;
  faults: number;
  /** Only the faults whose name has this in it. */
  only?: string;
  /** Runs a copy of the build with the fence switched off, to show that the checks can fail. */
  unfenced?: boolean;
  onFault?: (name: string, number: number) => void;
}

export interface ChaosReport {
  /** Each promise that was broken. */
  violations: string[];
  statuses: Record<string, number>;
  /** Runs that a fault cut short, so that their task was queued again or given up. */
  runsCutShort: number;
  streams: number;
  /** All that Sheetmill's processes printed. */
  log: string;
}

/** Sends the tasks in one batch for each fault, so that every fault finds work under way. */
async function play(
  stage: Stage,
  sends: Sends,
  registers: Registers,
  options: ChaosOptions,
  noteProcesses: () => Promise<void>,
): Promise<Visit[]> {
  const random = new Random(options.seed);
  const owners = await Promise.all(Array.from({ length: OWNERS }, () => User.at(stage.urls[0])));
  await registers.prepare(stage.urls, stage, options.faults);
  await sends.prepare(stage.urls, options.faults);
  const lanes = pLimit(VISITS_AT_ONCE);
  const visits: Visit[] = [];
  const ends: Promise<void>[] = [];

  /** Returns when the last of them has been accepted. */
  async function sendUpTo(count: number): Promise<void> {
    const accepted: Promise<void>[] = [];
    for (let index = ends.length; index < count; index++) {
      const errand = planErrand(index, random.fork(`task ${index}`));
      accepted.push(
        new Promise((resolve) => {
          const visiting = lanes(async () => {
            const visit = new Visit(errand, owners[index % OWNERS], stage.urls);
            visits.push(visit);
            await visit.submit().finally(resolve);
            await visit.follow();
            for await (const later of laterVisits(visit)) {
              visits.push(later);
              await later.submit();
              await later.follow();
            }
          });
          ends.push(visiting);
        }),
      );
    }
    await Promise.all(accepted);
  }

  const dropStreams = onServers('drop every stream', async () => visits.forEach((visit) => visit.dropStream()));
  const deck = [...stage.faults, dropStreams].filter(({ name }) => name.includes(options.only ?? ''));
  if (deck.length === 0) throw new Error(`No fault has “${options.only}” in its name`);
  const underWay: Partial<Record<Fault['sides'][number], Promise<unknown>>> = {};
  for (const [index, fault] of random.deal(deck, options.faults).entries()) {
    await Promise.all(fault.sides.map(async (side) => underWay[side]));
    await noteProcesses();
    sends.startNext();
    registers.startNext();
    await sendUpTo(Math.ceil(((index + 1) * options.tasks) / options.faults));
    options.onFault?.(fault.name, index + 1);
    const struck = fault.strike(random.fork(`fault ${index}`));
    struck.catch(() => undefined); // it is awaited later
    for (const side of fault.sides) underWay[side] = struck;
  }
  await sendUpTo(options.tasks);
  await Promise.all([...Object.values(underWay), ...ends]);
  await sends.finish(stage);
  await registers.finish();
  return visits;
}

async function judge(stage: Stage, sends: Sends, visits: Visit[]): Promise<ChaosReport> {
  const isReady = async (url: string): Promise<boolean> => (await fetch(`${url}/readyz`)).ok;
  for (const url of stage.urls) await until(`${url} is ready`, () => isReady(url));
  const violations = [...(await checkFiles(stage)), ...(await sends.check(stage))];
  for (const visit of visits) violations.push(...(await checkVisit(visit, stage)));

  const tally = await stage.query<{ status: string; count: number }>(
    `SELECT status, count(*)::integer FROM tasks WHERE owner_id <> 'admin' GROUP BY 1 ORDER BY 2 DESC`,
  );
  const stored = tally.reduce((sum, { count }) => sum + count, 0);
  const cutShort = await stage.query(`SELECT FROM task_events WHERE event IN ('lost', 'released')`);
  const log = stage.log();
  return {
    violations: [...violations, ...differs('tasks in the database', stored, visits.length), ...checkLog(log)],
    statuses: Object.fromEntries(tally.map(({ status, count }) => [status, count])),
    runsCutShort: cutShort.length,
    streams: visits.reduce((sum, { streams }) => sum + streams, 0),
    log,
  };
}

/** The seed fixes the files, the faults and their order. Where each fault lands is up to the machine's timing. */
export async function runChaos(options: ChaosOptions): Promise<ChaosReport> {
  const folder = temporaryFolder('chaos');
  const mailbox = await startMailbox();
  const sends = new Sends(mailbox);
  const registers = new Registers(sends.env.SHEETMILL_ADMIN_KEY);
  const stage = await startStage(options.way, sends.env, options.unfenced ? await unfencedBuild(folder) : undefined);
  const processes = new Set<number>();
  async function noteProcesses(): Promise<void> {
    // The id of one that has ended may be given to a stranger.
    const alive = await processTable();
    for (const pid of processes) if (!alive.has(pid)) processes.delete(pid);
    for (const pid of await stage.processes()) processes.add(pid);
  }

  let report: ChaosReport;
  try {
    const visits = await play(stage, sends, registers, options, noteProcesses);
    await noteProcesses();
    report = await judge(stage, sends, visits);
    report.violations.push(...(await registers.check(stage)));
  } finally {
    await stage.stop();
    await mailbox.stop();
    registers.close();
    removeFolder(folder);
  }
  report.violations.push(...(await checkProcesses(processes)));
  return report;
}
