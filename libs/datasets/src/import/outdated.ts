/** An export that comes back must not undo what was done to its records since. Its “Updated at” tells. */
import { type Sql, text } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import { type Cell, shownText } from '#workbook';
import type { RowError } from '../ledger/ledger.js';
import { idOf, keyOf } from '../records/read-records.js';
import type { StampedValues } from '../records/write-records.js';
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

export class OutdatedRows {
  /** `own` are the imports of the same upload and their undos, whose writes are no news to the file. */
  private constructor(
    private readonly dataset: Definition,
    private readonly exportedAt: Date,
    private readonly own: string[],
  ) {}

  static async of(sql: Sql, dataset: Definition, taskId: string, exportedAt: Date): Promise<OutdatedRows> {
    const own = await sql.query<{ id: string }>(
      `WITH kin AS (SELECT id FROM tasks WHERE NOT expired AND input_key = (SELECT input_key FROM tasks WHERE id = $1))
       SELECT id FROM kin UNION SELECT id FROM tasks WHERE parent_id IN (SELECT id FROM kin)`,
      [taskId],
    );
    return new OutdatedRows(
      dataset,
      exportedAt,
      own.map(({ id }) => id),
    );
  }

  /** Why a row may not update this record. An undo moves a record's time back, so any other time counts. */
  changedSince({ seen }: CheckedRow, { stamp }: StampedValues): RowError | undefined {
    if (!seen || this.own.includes(stamp.task ?? '')) return undefined;
    const written = new Date(stamp.at!);
    if (seen.moments.some((moment) => Math.abs(moment - written.getTime()) < seen.withinMs)) return undefined;
    const at = written.toISOString().slice(0, 19).replace('T', ' ');
    return heldBack(text('row_changed_after_export', { by: stamp.by, at }));
  }

  /** Why each row may not add its record. A row that was copied to make a new record has a time too, and gets in. */
  async deletedSince(sql: Sql, rows: CheckedRow[]): Promise<Map<CheckedRow, RowError>> {
    const exported = rows.filter(({ seen }) => seen);
    const errors = new Map<CheckedRow, RowError>();
    if (exported.length === 0) return errors;
    const { dataset } = this;
    const deletions = await sql.query<{ key: string[] | null; deleted_by: string; deleted_at: Date }>(
      `(SELECT key, deleted_by, deleted_at FROM deleted_records
        WHERE dataset = $1 AND to_jsonb(key) IN (SELECT jsonb_array_elements($2::jsonb)) AND key IS NOT NULL
          AND (task_id IS NULL OR task_id <> ALL($3)))
       UNION ALL
       (SELECT key, deleted_by, deleted_at FROM deleted_records WHERE dataset = $1 AND key IS NULL AND deleted_at > $4 LIMIT 1)
       ORDER BY deleted_at`,
      [dataset.name, toJsonb(exported.map(({ values }) => keyOf(dataset, values))), this.own, this.exportedAt],
    );
    const latest = new Map(deletions.map((deletion) => [deletion.key && idOf(deletion.key), deletion]));
    for (const checked of exported) {
      const deletion = latest.get(idOf(keyOf(dataset, checked.values)));
      if (deletion) errors.set(checked, heldBack(text('row_deleted_after_export', { by: deletion.deleted_by })));
      // The key of a deleted record is forgotten after a while.
      else if (latest.has(null)) errors.set(checked, heldBack(text('row_maybe_deleted_after_export')));
    }
    return errors;
  }
}
