import { type Fix, Refusal, type Sql, type Status, text } from '#contract';
import { type Inheritance, note, recall, recallAll, type RowRange } from '../ledger/ledger.js';
import { requireDataset } from '../schema/catalog.js';
import { unknownField } from '../schema/definition.js';

const RANGE_ITEMS_AT_ONCE = 200;

/** Whether a row lies in any of the ranges. */
export function memberOf(ranges: RowRange[]): (row: number) => boolean {
  const members = new Uint8Array(ranges.reduce((highest, [, last]) => Math.max(highest, last), 0) + 1);
  for (const [first, last] of ranges) members.fill(1, first, last + 1);
  return (row) => members[row] === 1;
}

/** What an import has from its parent. Row numbers mean nothing on another sheet. */
export async function inheritanceOf(sql: Sql, taskId: string, sheet: string | undefined): Promise<Inheritance> {
  const inherited = await recall(sql, taskId, 'inheritance');
  const holds = inherited && (sheet === undefined || inherited.sheet === null || inherited.sheet === sheet);
  return holds ? { ...inherited, sheet: sheet ?? inherited.sheet } : { sheet: sheet ?? null, imported: [], fixes: [] };
}

function merged(fixes: Fix[]): Fix[] {
  const byRow = new Map<number, Fix['values']>();
  for (const { row, values } of fixes) byRow.set(row, { ...byRow.get(row), ...values });
  return Array.from(byRow, ([row, values]) => ({ row, values }));
}

/**
 * Gives a retry its own copy of which rows got in and of every fix so far, so that it outlives its parent.
 * After an import in which every row got in, a retry runs the whole file again.
 */
export async function copyRetryState(
  sql: Sql,
  parent: { id: string; status: Status; dataset: string | null },
  childId: string,
  fixes: Fix[],
): Promise<void> {
  const source = await recall(sql, parent.id, 'source');
  const earlier = await inheritanceOf(sql, parent.id, source?.sheet);
  const imported: RowRange[] = [];
  if (parent.status !== 'success') {
    for (const range of earlier.imported) imported.push(range);
    for await (const { item } of recallAll(sql, parent.id, 'imported', RANGE_ITEMS_AT_ONCE)) imported.push(...item);
  }

  const dataset = await requireDataset(sql, parent.dataset ?? '');
  const gotIn = memberOf(imported);
  for (const { row, values } of fixes) {
    const unknown = unknownField(dataset, Object.keys(values));
    if (unknown) throw new Refusal('invalid_request', unknown);
    if (gotIn(row)) throw new Refusal('invalid_request', text('fix_for_imported_row', { row }));
  }
  await note(sql, childId, 'inheritance', { ...earlier, imported, fixes: merged([...earlier.fixes, ...fixes]) });
}
