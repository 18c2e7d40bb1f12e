/** An export that comes back must not undo what was done to its records since. Its “Updated at” tells, or else its mark. */
import { type Sql, text } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import { type Cell, shownText } from '#workbook';
import type { RowError } from '../ledger/ledger.js';
import { idOf, keyOf } from '../records/read-records.js';
import type { Stamp, StampedValues } from '../records/write-records.js';
import { define, type Definition } from '../schema/definition.js';
import { fromSerial } from '../values/dates.js';
import { ValueReader } from '../values/value-reader.js';
import type { CheckedRow, Seen } from './checked-row.js';

const [MOMENT] = define('', { fields: [{ name: 'at', type: 'datetime' }], primaryKey: 'at' }).fields;
const READERS = (['dmy', 'mdy'] as const).map((date_order) => new ValueReader(MOMENT, { date_order }));

/** Saved as CSV, a moment loses its milliseconds, or its seconds too, and may have its day first or its month. */
function seenIn(cell: Cell | undefined): Seen | undefined {
  const isSerial = cell?.type === 'date' || cell?.type === 'number';
  const readings = isSerial ? [fromSerial(cell.value, 1)] : READERS.map((reader) => reader.read(shownText(cell)));
  if (readings[0] === null) return undefined;
  const moments = [...new Set(readings.filter((one) => typeof one === 'string'))].map((one) => Date.parse(`${one}Z`));
  moments.sort((a, b) => a - b);
  return { moments, withinMs: moments[0] % 1000 ? 2 : moments[0] % 60_000 ? 1000 : 60_000 };
}

/** Gives a row the moment in its cell, and keeps for its failure workbook the milliseconds that the cell does not show. */
export function noteSeen(checked: CheckedRow, cell: Cell | undefined, letter: string): void {
  checked.seen = seenIn(cell);
  const moment = checked.seen?.moments.at(0) ?? 0;
  if (moment % 1000 && checked.others)
    checked.others[letter] = new Date(moment).toISOString().slice(0, -1).replace('T', ' ');
}

const heldBack = (words: RowError['text']): RowError => ({ field: null, code: 'changed_since', text: words });

export interface FromExport {
  /** When it was made, or at the earliest. */
  at: Date;
  /** Whether it still has its column “Updated at”. */
  hasTimes: boolean;
}

export class OutdatedRows {
  /** `own` are the tasks whose writes are no news to the file. */
  private constructor(
    private readonly dataset: Definition,
    private readonly exported: FromExport,
    private readonly own: Set<string | null>,
  ) {}

  /**
   * The imports of the same upload are its own, and their undos. Without its times, an export may have become someone's
   * master list, which is sent week after week: then so are all that its sender has run since.
   */
  static async of(sql: Sql, dataset: Definition, taskId: string, exported: FromExport): Promise<OutdatedRows> {
    const own = await sql.query<{ id: string }>(
      `WITH kin AS (
         SELECT other.id FROM tasks task, tasks other WHERE task.id = $1 AND (
           NOT other.expired AND other.input_key = task.input_key
           OR other.owner_id = task.owner_id AND other.dataset = task.dataset AND other.created_at > $2)
       )
       SELECT id FROM kin UNION SELECT id FROM tasks WHERE parent_id IN (SELECT id FROM kin)`,
      [taskId, exported.hasTimes ? null : exported.at],
    );
    return new OutdatedRows(dataset, exported, new Set(own.map(({ id }) => id)));
  }

  /** Whether the row may have come from the export. An emptied “Updated at” says that it did not. */
  covers({ seen }: CheckedRow): boolean {
    return seen !== undefined || !this.exported.hasTimes;
  }

  /** Whether this write came after the export, and from elsewhere. */
  isNews({ at, task }: Stamp): boolean {
    return Date.parse(at!) > this.exported.at.getTime() && !this.own.has(task);
  }

  /** Why a row may not update this record. An undo moves a record's time back, so any other time than the row's counts. */
  changedSince(checked: CheckedRow, { stamp }: StampedValues): RowError | undefined {
    if (!this.covers(checked) || this.own.has(stamp.task)) return undefined;
    const { seen } = checked;
    const written = new Date(stamp.at!);
    const isKnown = seen
      ? seen.moments.some((moment) => Math.abs(moment - written.getTime()) < seen.withinMs)
      : !this.isNews(stamp);
    if (isKnown) return undefined;
    const at = written.toISOString().slice(0, 19).replace('T', ' ');
    return heldBack(text('row_changed_after_export', { by: stamp.by, at }));
  }

  /** Why each row may not add its record. A row that was copied to make a new record has a time too, and gets in. */
  async deletedSince(sql: Sql, rows: CheckedRow[]): Promise<Map<CheckedRow, RowError>> {
    const covered = rows.filter((checked) => this.covers(checked));
    const errors = new Map<CheckedRow, RowError>();
    if (covered.length === 0) return errors;
    const { dataset } = this;
    const { at, hasTimes } = this.exported;
    const deletions = await sql.query<{ key: string[] | null; deleted_by: string }>(
      `WITH others AS NOT MATERIALIZED (
         SELECT key, deleted_by, deleted_at FROM deleted_records
         WHERE dataset = $1 AND (task_id IS NULL OR task_id <> ALL($3))
       )
       (SELECT * FROM others WHERE to_jsonb(key) IN (SELECT jsonb_array_elements($2::jsonb)) AND key IS NOT NULL
          AND ($5 OR deleted_at > $4))
       UNION ALL
       (SELECT * FROM others WHERE key IS NULL AND deleted_at > $4 LIMIT 1)
       ORDER BY deleted_at`,
      [dataset.name, toJsonb(covered.map(({ values }) => keyOf(dataset, values))), [...this.own], at, hasTimes],
    );
    const latest = new Map(deletions.map((deletion) => [deletion.key && idOf(deletion.key), deletion]));
    const untimed = !hasTimes;
    for (const checked of covered) {
      const by = latest.get(idOf(keyOf(dataset, checked.values)))?.deleted_by;
      if (by !== undefined) errors.set(checked, heldBack(text('row_deleted_after_export', { by, untimed })));
      // The key of a deleted record is forgotten after a while.
      else if (latest.has(null)) errors.set(checked, heldBack(text('row_maybe_deleted_after_export', { untimed })));
    }
    return errors;
  }
}
