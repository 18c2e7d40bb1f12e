/** The promises that must hold after any faults. Each check gives what is wrong, in words. */
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { canMove, isTerminal, type Sql, type Task, type TimelineEntry } from '#contract';
import { FolderFileStore } from '#platform/files/folder-file-store';
import { MARK_KEY } from '#platform/files/keys';
import { processTable } from '../support/processes.js';
import { until } from '../support/wait.js';
import { checkCombine, checkImport, checkMerge, checkReturn, checkSplit, differs } from './check-results.js';
import type { Stage } from './stage.js';
import type { Visit } from './visit.js';

type Step = Pick<TimelineEntry, 'event' | 'status'> & { version: number };

const RESULT_CHECKS = {
  split: checkSplit,
  import: checkImport,
  combine: checkCombine,
  return: checkReturn,
  merge: checkMerge,
};

const pairsOf = <Item>(items: Item[]): [Item, Item][] => items.slice(1).map((item, index) => [items[index], item]);

/** It ended once, by allowed moves, in a way that its story explains, and nothing wrote to it afterwards. */
function checkTimeline({ errand }: Visit, task: Task, steps: Step[]): string[] {
  const deaths = steps.filter(({ event }) => event === 'lost').length;
  const explained = {
    cancelled: errand.twist === 'cancels',
    interrupted: deaths === 3,
    success: deaths < 3,
    partial_success: deaths < 3,
  }[task.status as string];
  return [
    ...(explained ? [] : [`is ${task.status} after ${deaths} deaths: ${task.message || task.phase}`]),
    ...differs('endings', steps.filter(({ status }) => isTerminal(status)).length, 1),
    ...differs('version', task.version, steps.at(-1)?.version),
    ...differs('attempts', task.attempt, steps.filter(({ event }) => event === 'started').length),
    ...pairsOf(steps).flatMap(([a, b]) => (canMove(a.status, b.status) ? [] : `moved from ${a.status} to ${b.status}`)),
  ];
}

/** Across all its reconnects, the owner saw nothing go back, and saw the end. */
function checkStreams({ seen }: Visit, task: Task): string[] {
  const sameStep = (a: Task, b: Task): boolean => a.attempt === b.attempt && a.step === b.step;
  return [
    ...pairsOf(seen).flatMap(([a, b]) => [
      ...(b.version < a.version ? [`a stream went back from version ${a.version} to ${b.version}`] : []),
      ...(sameStep(a, b) && b.done < a.done ? [`progress fell from ${a.done} to ${b.done}`] : []),
    ]),
    ...differs('the last version on its stream', seen.at(-1)?.version, task.version),
  ];
}

export async function checkVisit(visit: Visit, sql: Sql): Promise<string[]> {
  const { taskId, errand, user, surprises } = visit;
  const faults = surprises.map((answer) => `was answered ${answer}`);
  try {
    if (!taskId) throw new Error('was never accepted');
    const task = await user.read({ task_id: taskId });
    const steps = await sql.query<Step>(
      'SELECT event, status, version FROM task_events WHERE task_id = $1 ORDER BY version',
      [taskId],
    );
    faults.push(...checkTimeline(visit, task, steps), ...checkStreams(visit, task));
    faults.push(...(await RESULT_CHECKS[errand.kind](visit, task, sql)));
  } catch (error) {
    faults.push((error as Error).message);
  }
  return faults.map((fault) => `${errand.kind} ${errand.index} (${taskId}): ${fault}`);
}

/** What is cleaned up in the background gets time for it. */
async function eventually(check: () => Promise<string[]>): Promise<string[]> {
  await until('all is tidy', async () => (await check()).length === 0, 60_000).catch(() => undefined);
  return check();
}

/** The store holds just the files that tasks name, and no work folder is left. */
export function checkFiles(stage: Stage): Promise<string[]> {
  return eventually(async () => {
    const named = await stage.query<{ key: string }>(
      'SELECT key FROM tasks, unnest(ARRAY[input_key, result_key]) key WHERE key IS NOT NULL UNION SELECT key FROM task_files',
    );
    const missing = new Set([MARK_KEY, ...named.map(({ key }) => key)]);
    const orphans: string[] = [];
    for await (const { key } of new FolderFileStore(join(stage.dataFolder, 'files')).list()) {
      if (!missing.delete(key)) orphans.push(key);
    }
    orphans.push(...(await readdir(join(stage.dataFolder, 'work'))).map((name) => `work/${name}`));
    return [...orphans.map((key) => `${key} is orphaned`), ...[...missing].map((key) => `${key} is missing`)];
  });
}

/** Once the system has been stopped, none of the processes that it ever had is alive. */
export function checkProcesses(everSeen: Set<number>): Promise<string[]> {
  return eventually(async () => {
    const alive = await processTable();
    return [...everSeen].filter((pid) => alive.has(pid)).map((pid) => `process ${pid} is orphaned`);
  });
}

/** A line at this level means an exception that nothing expected. */
export const checkLog = (log: string): string[] =>
  (log.match(/^\{"level":"error".*/gm) ?? []).map((line) => `logged ${line}`);
