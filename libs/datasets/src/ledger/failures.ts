import {
  type Dismissal,
  type FailureFilter,
  type FailurePage,
  type FailureQuery,
  type FailureReason,
  type Fix,
  type Language,
  offsetOf,
  Refusal,
  render,
  type Replacement,
  type Sql,
  text,
  WHOLE_ROW,
} from '#contract';
import { storable } from '#platform/database/jsonb';
import type { Numbered } from '#platform/tasks/task-items';
import { type Definition, describeField } from '../schema/definition.js';
import type { RowCode } from '../values/fault.js';
import { fromFloat } from '../values/numbers.js';
import type { Entry } from '../values/value-reader.js';
import { type FailedRow, recall } from './ledger.js';
import { kinOf } from './mending.js';

const VALUES_TALLIED = 5;
const DUPLICATES: RowCode[] = ['duplicate_in_file', 'already_exists'];

/** In SQL over a failure's `item` and one `error` of it. */
const FIELD = `coalesce(error ->> 'field', '${WHOLE_ROW}')`;
const VALUE = `coalesce(item -> 'values' ->> (error ->> 'field'), '')`;

/** The failures of task `$1` that pass the filter in `$2` to `$4`. */
const FILTERED = `task_id = $1 AND list = 'failures' AND (coalesce($2::text, $3::text, $4::text) IS NULL OR EXISTS (
  SELECT FROM jsonb_array_elements(item -> 'errors') error
  WHERE ${FIELD} = coalesce($2, ${FIELD}) AND error ->> 'code' = coalesce($3, error ->> 'code') AND ${VALUE} = coalesce($4, ${VALUE})))`;

const filtering = (taskId: string, { field, code, value }: FailureFilter): (string | null)[] => [
  taskId,
  ...[field, code, value].map((part) => (part === undefined ? null : storable(part))),
];

export const entryIn = (entries: FailedRow['settled'], field: string): Entry | undefined =>
  entries && Object.hasOwn(entries, field) ? entries[field] : undefined;

const asTyped = (entry: Entry | undefined): string | null =>
  typeof entry === 'number' ? fromFloat(entry) : (entry ?? null);

/** The failed rows of an import or an undo, with the columns to show them in. */
export async function pageOfFailures(
  sql: Sql,
  taskId: string,
  dataset: Definition,
  query: FailureQuery,
  language: Language,
): Promise<FailurePage> {
  const [counts] = await sql.query<Pick<FailurePage, 'total' | 'dismissed' | 'undone'>>(
    `SELECT (SELECT count(*)::integer FROM task_items WHERE ${FILTERED}) AS total,
            (SELECT count(*)::integer FROM task_items WHERE task_id = $1 AND list = 'dismissed') AS dismissed,
            EXISTS (SELECT FROM tasks WHERE parent_id = $1 AND kind = 'undo' AND (result ->> 'success_count')::integer > 0) AS undone`,
    filtering(taskId, query),
  );
  const failures = await sql.query<Numbered<FailedRow>>(
    `SELECT position, item FROM task_items WHERE ${FILTERED} ORDER BY position LIMIT $5 OFFSET $6`,
    [...filtering(taskId, query), query.page_size, offsetOf(query)],
  );
  const { columns = [] } = (await recall(sql, taskId, 'source')) ?? {};
  const fields = new Map(dataset.fields.map((field) => [field.name, describeField(field, language)]));
  const names = columns.flatMap(({ field }) => field ?? []);
  return {
    ...counts,
    page: query.page,
    page_size: query.page_size,
    columns: columns.map(({ title, letter, field }) => ({ title, letter, field: fields.get(field ?? '') ?? null })),
    items: failures.map(({ position, item }) => ({
      row: position,
      values: Object.fromEntries(names.map((name) => [name, asTyped(entryIn(item.values, name))])),
      others: item.others ?? {},
      errors: item.errors.map(({ field, code, text }) => ({ field, code, message: render(text, language) })),
    })),
  };
}

/** The failed rows by field and reason, the commonest first. A row with several errors counts for each. */
export async function tallyFailures(sql: Sql, taskId: string, language: Language): Promise<FailureReason[]> {
  const reasons = await sql.query<Omit<FailureReason, 'message' | 'code'> & { code: RowCode }>(
    `SELECT field, code, sum(rows)::integer AS rows,
            coalesce(json_agg(json_build_object('value', value, 'rows', rows) ORDER BY rank)
                     FILTER (WHERE rank <= ${VALUES_TALLIED} AND field IS NOT NULL), '[]') AS values
     FROM (
       SELECT *, row_number() OVER (PARTITION BY field, code ORDER BY rows DESC, first) AS rank FROM (
         SELECT error ->> 'field' AS field, error ->> 'code' AS code, ${VALUE} AS value, count(*) AS rows, min(position) AS first
         FROM task_items, jsonb_array_elements(item -> 'errors') error
         WHERE task_id = $1 AND list = 'failures' GROUP BY 1, 2, 3
       ) counted
     ) ranked GROUP BY field, code ORDER BY 3 DESC, min(first), field`,
    [taskId],
  );
  return reasons.map((reason) => ({ ...reason, message: render(text(`reason_${reason.code}`), language) }));
}

/** The fixes that give a new value to each failed cell with the old one. */
export async function fixesFor(sql: Sql, taskId: string, { field, from, to }: Replacement): Promise<Fix[]> {
  const rows = await sql.query<{ row: number }>(
    `SELECT position AS "row" FROM task_items WHERE ${FILTERED}`,
    filtering(taskId, { field, value: from }),
  );
  return rows.map(({ row }) => ({ row, values: { [field]: to } }));
}

/** The import, and the others of its upload, whose rows have the same numbers. */
async function withKin(sql: Sql, taskId: string): Promise<string[]> {
  const source = await recall(sql, taskId, 'source');
  return [taskId, ...(source ? await kinOf(sql, taskId, source.sheet) : []).map(({ id }) => id)];
}

/** Takes duplicates off the failures, so that no retry runs them. Call it in a transaction. Gives how many. */
export async function dismissFailures(sql: Sql, taskId: string, { rows, ...filter }: Dismissal): Promise<number> {
  const found = await sql.query<{ row: number }>(
    `SELECT position AS "row" FROM task_items WHERE ${FILTERED} AND ($5::integer[] IS NULL OR position = ANY($5))
       AND EXISTS (SELECT FROM jsonb_array_elements(item -> 'errors') error WHERE error ->> 'code' = ANY($6))`,
    [...filtering(taskId, filter), rows ?? null, DUPLICATES],
  );
  const duplicates = new Set(found.map(({ row }) => row));
  const other = rows?.find((row) => !duplicates.has(row));
  if (other) throw new Refusal('invalid_request', text('dismissal_not_duplicate', { row: other }));
  await sql.query(
    `UPDATE task_items SET list = 'dismissed' WHERE task_id = ANY($1) AND list = 'failures' AND position = ANY($2)`,
    [await withKin(sql, taskId), [...duplicates]],
  );
  return duplicates.size;
}

/** Lists the dismissed rows as failed again. */
export async function recallDismissed(sql: Sql, taskId: string): Promise<void> {
  await sql.query(
    `UPDATE task_items SET list = 'failures' WHERE task_id = ANY($2) AND list = 'dismissed'
       AND position IN (SELECT position FROM task_items WHERE task_id = $1 AND list = 'dismissed')`,
    [taskId, await withKin(sql, taskId)],
  );
}
