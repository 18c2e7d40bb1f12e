/** A merge's changes. They are stored in batches, since a row for each would take longer to store than the merge takes. */
import { type Change, type Language, offsetOf, type Page, type PageQuery, render, type Sql, text } from '#contract';
import { type CellStyle, type NewRow, type NewSheet, workbookChunks } from '#workbook';
import type { LoggedChange } from '../merge/merge.js';

const CHANGES_IN_A_BATCH = 1000;
const CHANGES_ON_A_SHEET = 1_000_000;

const AS_TYPED: CellStyle = { pattern: '@' };
const HEADER: CellStyle = { ...AS_TYPED, bold: true, fill: 'FFE8EEF4' };
/** In the order of the message `book_changes_header`. */
const COLUMNS = [20, 18, 16, 9, 28, 28].map((width, at) => ({
  width,
  style: at === 1 ? { pattern: 'yyyy-mm-dd hh:mm' } : AS_TYPED,
}));

export type Authors = Record<number, Pick<Change, 'who' | 'when'>>;

interface ChangeBatch {
  /** By part. */
  authors: Authors;
  /** `LoggedChange[]` as JSON, which the database then need not take apart. */
  changes: string;
}

export const changeOf = ([part, sheet, cell, old, now]: LoggedChange, authors: Authors): Change => ({
  ...authors[part],
  ...{ part, sheet, cell, old, new: now },
});

export function changeBatchesOf(changes: readonly LoggedChange[], authors: Authors): ChangeBatch[] {
  return Array.from({ length: Math.ceil(changes.length / CHANGES_IN_A_BATCH) }, (_, nth) => {
    const own = changes.slice(nth * CHANGES_IN_A_BATCH, (nth + 1) * CHANGES_IN_A_BATCH);
    const parts = new Set(own.map(([part]) => part));
    return {
      authors: Object.fromEntries([...parts].map((part) => [part, authors[part]])),
      changes: JSON.stringify(own),
    };
  });
}

/** In the order of the workbook's cells, from the batch that holds the change at `offset`. */
async function* changesOfMerge(sql: Sql, taskId: string, offset = 0): AsyncGenerator<Change[]> {
  for (let position = Math.floor(offset / CHANGES_IN_A_BATCH) + 1; ; position++) {
    const [found] = await sql.query<{ item: ChangeBatch } | undefined>(
      `SELECT item FROM task_items WHERE task_id = $1 AND list = 'changes' AND position = $2::bigint`,
      [taskId, position],
    );
    if (!found) return;
    yield (JSON.parse(found.item.changes) as LoggedChange[]).map((change) => changeOf(change, found.item.authors));
  }
}

export async function pageOfChanges(sql: Sql, taskId: string, total: number, query: PageQuery): Promise<Page<Change>> {
  const start = offsetOf(query) % CHANGES_IN_A_BATCH;
  const read: Change[] = [];
  for await (const batch of changesOfMerge(sql, taskId, offsetOf(query)))
    if (read.push(...batch) >= start + query.page_size) break;
  return { ...query, total, items: read.slice(start, start + query.page_size) };
}

export function changeLogWorkbook(
  sql: Sql,
  taskId: string,
  total: number,
  language: Language,
): AsyncGenerator<Uint8Array> {
  const [name, titles] = [
    render(text('book_changes'), language),
    render(text('book_changes_header'), language).split('|'),
  ];
  async function* rowsFrom(offset: number): AsyncGenerator<NewRow[]> {
    yield [{ values: titles, styles: titles.map(() => HEADER) }];
    let room = CHANGES_ON_A_SHEET;
    for await (const batch of changesOfMerge(sql, taskId, offset)) {
      yield batch.map((change) => ({
        values: [change.who, new Date(change.when), change.sheet, change.cell, change.old || null, change.new || null],
      }));
      if ((room -= batch.length) <= 0) return;
    }
  }
  const sheets = Array.from({ length: Math.ceil(total / CHANGES_ON_A_SHEET) || 1 }, (_, nth): NewSheet => ({
    name: nth > 0 ? `${name} ${nth + 1}` : name,
    columns: COLUMNS,
    frozenHeader: true,
    rows: rowsFrom(nth * CHANGES_ON_A_SHEET),
  }));
  return workbookChunks({ sheets });
}
