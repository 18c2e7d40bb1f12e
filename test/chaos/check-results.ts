/** Whether what a task made is right. Each check gives what is wrong, in words. */
import { isDeepStrictEqual } from 'node:util';
import type { Sql, Task } from '#contract';
import { entriesOf, rowsOf } from '../support/books/index.js';
import type { Visit } from './visit.js';
import { DATASET, ordersOf, personsOf, SPLIT_HEADER } from './workload.js';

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
    faults.push(...differs(`the rows of ${region}`, rowsOf(parts[`${region}.xlsx`]), expected));
  }
  return faults;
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
