/** Whether what a task made is right. Each check gives what is wrong, in words. */
import { isDeepStrictEqual } from 'node:util';
import type { Round, Sql, Task } from '#contract';
import { entriesOf, rowsOf } from '../support/books/index.js';
import { ANSWERED_REGION } from './round.js';
import type { Visit } from './visit.js';
import { DATASET, fileOf, ordersOf, personsOf, SPLIT_HEADER } from './workload.js';

export const differs = (what: string, found: unknown, expected: unknown): string[] =>
  isDeepStrictEqual(found, expected) ? [] : [`${what}: ${brief(found)}, not ${brief(expected)}`];

const brief = (value: unknown): string =>
  Array.isArray(value) && value.length > 8 ? `a list of ${value.length}` : JSON.stringify(value);

/** The zip has one part for each region, with that region's rows in order. */
export async function checkSplit({ errand, user }: Visit, task: Task): Promise<string[]> {
  if (task.status !== 'success') return differs('download_url', task.download_url, null);
  const orders = ordersOf(errand);
  const regions = [...new Set(orders.map(([, region]) => region))].sort();
  const parts = entriesOf(await user.download(task));
  const faults = [
    ...differs('result', task.result, { rows: orders.length, files: regions.length }),
    ...differs(
      'parts',
      Object.keys(parts).sort(),
      regions.map((region) => `${region}.xlsx`),
    ),
  ];
  if (faults.length > 0) return faults;
  for (const region of regions) {
    const expected = [SPLIT_HEADER, ...orders.filter((order) => order[1] === region)];
    const withoutIds = rowsOf(parts[`${region}.xlsx`]).map((row) =>
      errand.twist === 'collects' ? row.slice(0, -1) : row,
    );
    faults.push(...differs(`the rows of ${region}`, withoutIds, expected));
  }
  return faults;
}

/** The workbook has every file's rows in order, each with its file's name. */
export async function checkCombine({ errand, user }: Visit, task: Task): Promise<string[]> {
  if (task.status !== 'success') return differs('download_url', task.download_url, null);
  const expected = ordersOf(errand).map((order, nth) => [...order, fileOf(errand, nth)]);
  return differs('rows', rowsOf(await user.download(task)).slice(1), expected);
}

export async function checkReturn({ errand, user }: Visit, task: Task): Promise<string[]> {
  const answers = ordersOf(errand).filter(([, region]) => region === ANSWERED_REGION).length;
  const { returned } = await user.get<Round>(`/tasks/${task.parent_id}/round`);
  const expected = task.status === 'success' ? [1, answers] : [0, undefined];
  return differs('parts returned, and answers', [returned, task.result?.answers], expected);
}

/** The original has each answer in its own row, and the log has each once. */
export async function checkMerge({ errand, user }: Visit, task: Task): Promise<string[]> {
  if (task.status !== 'success') return differs('download_url', task.download_url, null);
  const orders = ordersOf(errand);
  const expected = orders.map(([order, region, amount]) => [
    order,
    region,
    amount + Number(region === ANSWERED_REGION),
  ]);
  const changes = await user.items(`/tasks/${task.task_id}/changes`);
  return [
    ...differs('rows', rowsOf(await user.download(task)), [SPLIT_HEADER, ...expected]),
    ...differs('changes', changes.length, orders.filter(([, region]) => region === ANSWERED_REGION).length),
  ];
}

/** Each row is stored or listed as failed, once. A task that was cut short has done just the rows that it counts. */
export async function checkImport({ errand, user }: Visit, task: Task, sql: Sql): Promise<string[]> {
  const { success_count = 0, failure_count = 0, inserted = 0, total_count } = task.result ?? {};
  const cutShort = task.status === 'cancelled' || task.status === 'interrupted';
  const done = personsOf(errand).slice(0, cutShort ? success_count + failure_count : undefined);
  const good = done.filter(({ valid }) => valid).map(({ name, id_number }) => ({ name, id_number }));
  const badRows = done.filter(({ valid }) => !valid).map(({ row }) => row);

  const district = 110_000 + errand.index;
  const stored = await sql.query(
    `SELECT name, id_number FROM records_${DATASET} WHERE id_number > $1 AND id_number < $2 ORDER BY id_number`,
    [String(district), String(district + 1)],
  );
  const failures = await user.items<{ row: number }>(`/tasks/${task.task_id}/failures`);
  return [
    ...differs('stored records', stored, good),
    ...differs(
      'failed rows',
      failures.map(({ row }) => row),
      badRows,
    ),
    ...differs(
      'succeeded, inserted, failed',
      [success_count, inserted, failure_count],
      [good.length, good.length, badRows.length],
    ),
    ...(cutShort ? [] : differs('total_count', total_count, errand.rows)),
    ...(cutShort ? [] : differs('status', task.status, badRows.length > 0 ? 'partial_success' : 'success')),
  ];
}
