import { type Fix, Refusal, type RetryRequest, type Sql, type Status, text } from '#contract';
import { fixesFor } from '../ledger/failures.js';
import { type Inheritance, note, recall, recallAll } from '../ledger/ledger.js';
import { kinOf } from '../ledger/mending.js';
import { memberOf, type RowRange } from '../ledger/row-ranges.js';
import { requireDataset } from '../schema/catalog.js';
import { unknownField } from '../schema/definition.js';

const RANGE_ITEMS_AT_ONCE = 200;

interface Parent {
  id: string;
  status: Status;
  dataset: string | null;
}

/** What a task was handed when it was made. Row numbers mean nothing on another sheet. */
async function handedDown(sql: Sql, taskId: string, sheet: string | undefined): Promise<Inheritance> {
  const inherited = await recall(sql, taskId, 'inheritance');
  const holds = inherited && (sheet === undefined || inherited.sheet === null || inherited.sheet === sheet);
  if (holds) return { ...inherited, sheet: sheet ?? inherited.sheet };
  return { sheet: sheet ?? null, imported: [], fixes: [], since: inherited?.since };
}

/** The rows that a task got in, and those of its failures that others have got in since. */
async function rowsIn(sql: Sql, taskId: string): Promise<RowRange[]> {
  const [{ ranges }] = await sql.query<{ ranges: RowRange[] }>(
    `SELECT coalesce(json_agg(json_build_array(first, last)), '[]') AS ranges FROM (
       SELECT min(position) AS first, max(position) AS last FROM (
         SELECT position, position - row_number() OVER (ORDER BY position) AS run
         FROM task_items WHERE task_id = $1 AND list = 'mended'
       ) mended GROUP BY run
     ) runs`,
    [taskId],
  );
  for await (const { item } of recallAll(sql, taskId, 'imported', RANGE_ITEMS_AT_ONCE)) ranges.push(...item);
  return ranges;
}

/** The rows that the other imports of a task's upload have in as of now. One that expired is known by its copy. */
async function importedByKin(
  sql: Sql,
  taskId: string,
  { sheet, since, importedBy }: Inheritance,
): Promise<Record<string, RowRange[]>> {
  const imported = { ...importedBy };
  for (const { id, created_at } of sheet === null ? [] : await kinOf(sql, taskId, sheet)) {
    if (since === undefined || created_at >= new Date(since)) imported[id] = await rowsIn(sql, id);
  }
  return imported;
}

/** The rows that were dismissed as duplicates, from any of these imports. */
async function dismissedIn(sql: Sql, taskIds: string[]): Promise<number[]> {
  const rows = await sql.query<{ position: number }>(
    `SELECT DISTINCT position FROM task_items WHERE task_id = ANY($1) AND list = 'dismissed'`,
    [taskIds],
  );
  return rows.map(({ position }) => position);
}

const allOf = ({ imported }: Inheritance, byTask: Record<string, RowRange[]>): RowRange[] => [
  ...imported,
  ...Object.values(byTask).flat(),
];

function merged(fixes: Fix[]): Fix[] {
  const byRow = new Map<number, Fix>();
  for (const fix of fixes) {
    const earlier = byRow.get(fix.row);
    byRow.set(fix.row, { ...earlier, ...fix, values: { ...earlier?.values, ...fix.values } });
  }
  return [...byRow.values()];
}

/** What holds for an import as it runs: which of its rows are in already, and the fixes so far. */
export async function inheritanceOf(sql: Sql, taskId: string, sheet: string): Promise<Inheritance> {
  const inherited = await handedDown(sql, taskId, sheet);
  const byTask = await importedByKin(sql, taskId, inherited);
  // A row that got in under another key is no duplicate of a row with its old one.
  const newKeys = await sql.query<Fix>(
    `SELECT position AS "row", item -> 'key' AS values FROM task_items
     WHERE task_id = ANY($1) AND list = 'mended' AND NOT item -> 'values' @> (item -> 'key')`,
    [Object.keys(byTask)],
  );
  return {
    ...inherited,
    imported: allOf(inherited, byTask),
    fixes: merged([...inherited.fixes, ...newKeys]),
    dismissed: [...(inherited.dismissed ?? []), ...(await dismissedIn(sql, Object.keys(byTask)))],
  };
}

/** A retry of an import in which every row got in runs the whole file again, unless it follows an undo. */
async function runsWholeFile(sql: Sql, { id, status }: Parent): Promise<boolean> {
  if (status !== 'success') return false;
  return (await sql.query(`SELECT FROM tasks WHERE parent_id = $1 AND kind = 'undo' LIMIT 1`, [id])).length === 0;
}

/** Gives a retry its own copy of which rows got in and of every fix so far, so that it outlives its parent. */
export async function copyRetryState(
  sql: Sql,
  parent: Parent,
  child: { id: string; created_at: Date; options: { show_mapping?: unknown; all_rows?: unknown } },
  { fixes: typed = [], replacements = [] }: RetryRequest,
): Promise<void> {
  const source = await recall(sql, parent.id, 'source');
  let earlier = await handedDown(sql, parent.id, source?.sheet);
  // Columns that are matched anew concern the rows that are in, too.
  if (child.options.show_mapping === true || child.options.all_rows === true || (await runsWholeFile(sql, parent))) {
    earlier = { ...earlier, imported: [], importedBy: {}, since: child.created_at.toISOString() };
  }
  const importedBy = await importedByKin(sql, child.id, earlier);

  const dataset = await requireDataset(sql, parent.dataset ?? '');
  const gotIn = memberOf(allOf(earlier, importedBy));
  const unknownReplaced = unknownField(
    dataset,
    replacements.map(({ field }) => field),
  );
  if (unknownReplaced) throw new Refusal('invalid_request', unknownReplaced);
  const replaced: Fix[][] = [];
  for (const replacement of replacements) replaced.push(await fixesFor(sql, parent.id, replacement));
  const fixes = [...replaced.flat(), ...typed];
  const late: number[] = [];
  for (const { row, values } of fixes) {
    const unknown = unknownField(dataset, Object.keys(values));
    if (unknown) throw new Refusal('invalid_request', unknown);
    if (!gotIn(row)) continue;
    // Whoever read the parent's failures before another import mended this row could not know.
    if (await recall(sql, parent.id, 'mended', row)) late.push(row);
    else throw new Refusal('invalid_request', text('fix_for_imported_row', { row }));
  }
  const inTime = fixes.filter(({ row }) => !gotIn(row));
  await note(sql, child.id, 'inheritance', {
    ...earlier,
    importedBy,
    late,
    dismissed: [...new Set([...(earlier.dismissed ?? []), ...(await dismissedIn(sql, [parent.id]))])],
    fixes: merged([...earlier.fixes, ...inTime]),
  });
}
