/** Who changed what in a record, from the undo data of imports and the notes of changes by hand. */
import type { RecordEvent, Sql } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import type { Change, Deletion } from '../ledger/ledger.js';
import { presentValue } from '../records/present.js';
import { keyOf, type StoredRecord, type Values, inPresentOrder } from '../records/read-records.js';
import type { Definition } from '../schema/definition.js';
import type { Value } from '../values/fault.js';

interface Trace extends Pick<RecordEvent, 'by' | 'change' | 'task_id'> {
  at: Date;
  /** What an update overwrote, by field name. */
  old?: Record<string, Value | null> | null;
  /** What an import deleted. */
  values?: Values;
}

function tracesByHand(sql: Sql, { name }: Definition, key: Value[]): Promise<Trace[]> {
  return sql.query(
    `SELECT edited_at AS at, edited_by AS by, CASE WHEN old IS NULL THEN 'insert' ELSE 'update' END AS change,
            NULL AS task_id, old
     FROM record_edits WHERE dataset = $1 AND key = $2
     UNION ALL
     SELECT deleted_at, deleted_by, 'delete', NULL, NULL FROM deleted_records
     WHERE dataset = $1 AND key = $2 AND task_id IS NULL`,
    [name, key],
  );
}

/** One import at a time, so that no query keeps the embedded database for long. */
async function* tracesOfImports(sql: Sql, dataset: Definition, key: Value[]): AsyncGenerator<Trace> {
  const imports = await sql.query<{ id: string; by: string; began: Date; ended: Date }>(
    `SELECT id, owner_name AS by, coalesce(finished_at, updated_at) AS ended,
            greatest(started_at, (SELECT max(at) FROM task_events WHERE task_id = id AND event = 'answered')) AS began
     FROM tasks WHERE kind = 'import' AND dataset = $1 AND NOT expired AND started_at IS NOT NULL`,
    [dataset.name],
  );
  for (const { id: task_id, by, began, ended } of imports) {
    const found = await sql.query<{ change: Change | null; fields: string[]; deletion: Deletion }>(
      `SELECT change, NULL AS fields, NULL AS deletion FROM task_items, jsonb_array_elements(item) change
       WHERE task_id = $1 AND list = 'changes' AND item @> jsonb_build_array(jsonb_build_array($2::jsonb)) AND change -> 1 = $2
       UNION ALL
       SELECT NULL, item -> 'fields', deletion FROM task_items, jsonb_array_elements(item -> 'records') deletion
       WHERE task_id = $1 AND list = 'deletions' AND deletion -> 'key' = $2`,
      [task_id, toJsonb(key)],
    );
    for (const { change, fields, deletion } of found) {
      const before = change?.[2];
      if (!change)
        yield { at: ended, by, task_id, change: 'delete', values: inPresentOrder(dataset, fields, deletion.values) };
      else if (!before) yield { at: began, by, task_id, change: 'insert' };
      else {
        // A row has no time of its own, but it was written after what it overwrote.
        const at = new Date(Math.max(began.getTime(), Date.parse(before.stamp.at!) + 10));
        yield { at, by, task_id, change: 'update', old: before.values };
      }
    }
  }
}

/** The newest first. Each new value is the old one of the next change, or else the record's own. */
export async function historyOf(sql: Sql, dataset: Definition, record: StoredRecord): Promise<RecordEvent[]> {
  const key = keyOf(dataset, record.values);
  const traces = await tracesByHand(sql, dataset, key);
  for await (const trace of tracesOfImports(sql, dataset, key)) traces.push(trace);

  /** Unknown before a deletion by hand, which keeps no values. */
  let after: Values | undefined = record.values;
  return traces
    .sort((a, b) => b.at.getTime() - a.at.getTime())
    .map(({ at, by, change, task_id, old, values }): RecordEvent => {
      const now = change === 'delete' ? [] : after;
      const before = old
        ? now && dataset.fields.map(({ name }, place) => (Object.hasOwn(old, name) ? old[name] : now[place]))
        : (values ?? []);
      after = change === 'insert' ? undefined : (values ?? (old ? before : undefined));
      const fields = dataset.fields.flatMap((field, place) => {
        const [was, is] = [before?.[place] ?? null, now?.[place] ?? null];
        return was === is ? [] : { name: field.name, old: presentValue(field, was), new: presentValue(field, is) };
      });
      return { at: at.toISOString(), by, change, task_id, fields };
    });
}
