import { type ImportOptions, JobError, type Sql, text } from '#contract';
import { entryIn } from '../ledger/failures.js';
import { recallAll } from '../ledger/ledger.js';
import { keyOf } from '../records/read-records.js';
import type { Definition } from '../schema/definition.js';
import { ValueReader } from '../values/value-reader.js';
import type { CheckedFile } from './check-file.js';
import { FirstRows } from './first-rows.js';

const FAILURES_AT_ONCE = 2000;

/** The import whose failed rows a file corrects. A failure workbook's own mark counts before the option. */
export async function correctedBy(
  sql: Sql,
  taskId: string,
  { mark }: CheckedFile,
  { corrects }: ImportOptions,
): Promise<string | undefined> {
  const isEarlierImport = async (id: string): Promise<boolean> => {
    const found = await sql.query(
      `SELECT FROM tasks task JOIN tasks earlier USING (kind, dataset)
       WHERE task.id = $1 AND earlier.id = $2 AND earlier.created_at < task.created_at`,
      [taskId, id],
    );
    return found.length > 0;
  };
  if (mark && (await isEarlierImport(mark))) return mark;
  if (corrects && !(await isEarlierImport(corrects)))
    throw new JobError('invalid_option', text('import_corrects_none'));
  return corrects;
}

async function failedRowsByKey(sql: Sql, taskId: string, { key }: Definition): Promise<FirstRows> {
  const rows = new FirstRows();
  const readers = key.map((field) => new ValueReader(field, { calendar: 'gregorian' }));
  for await (const { position, item } of recallAll(sql, taskId, 'failures', FAILURES_AT_ONCE)) {
    // Such a row's key may be another row's.
    if (item.errors.some(({ code }) => code === 'duplicate_in_file')) continue;
    const parts = readers.map((reader) =>
      reader.read(entryIn(item.settled, reader.field.name) ?? entryIn(item.values, reader.field.name) ?? ''),
    );
    if (parts.every((part) => typeof part === 'string')) rows.claim(parts.join('\0'), position);
  }
  return rows;
}

/** Gives each row its `origin` among the failures of the corrected import: by its key, where it does not name one. */
export async function tracedTo(
  sql: Sql,
  corrected: string,
  file: CheckedFile,
  dataset: Definition,
): Promise<CheckedFile> {
  const failed = await failedRowsByKey(sql, corrected, dataset);
  return {
    ...file,
    source: { ...file.source, corrects: corrected },
    async *batches() {
      for await (const batch of file.batches()) {
        for (const checked of batch) checked.origin ??= failed.holderOf(keyOf(dataset, checked.values).join('\0'));
        yield batch;
      }
    },
  };
}
