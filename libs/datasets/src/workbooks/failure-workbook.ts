import { type Language, render, type Sql, text } from '#contract';
import type { NewRow, NewValue } from '#workbook';
import { entryIn } from '../ledger/failures.js';
import { type FailedRow, recall, recallAll, type SourceColumn } from '../ledger/ledger.js';
import { type Definition, type Field, headerKey, headersOf } from '../schema/definition.js';
import { exportMark, failureMark, isMarkedLeftOut } from './marks.js';
import { STYLES, widthFor } from './styles.js';
import { tableChunks, type TableColumn } from './write-table.js';

const FAILURES_AT_ONCE = 1000;

interface Shown {
  source: SourceColumn;
  field?: Field;
  title: string;
}

/** Where an answer tied a column to a field, or no field took it, its header changes, so that the next upload maps alike. */
function show(source: SourceColumn, { fields }: Definition, language: Language): Shown {
  const { title } = source;
  const field = fields.find(({ name }) => name === source.field);
  if (field) {
    const isKept = source.letter !== null && headersOf(field).map(headerKey).includes(headerKey(title));
    return { source, field, title: isKept ? title : field.title };
  }
  return {
    source,
    title: title && !isMarkedLeftOut(title) ? render(text('book_left_out', { title }), language) : title,
  };
}

function cellOf(failure: FailedRow, { source: { field, letter } }: Shown): NewValue {
  if (field === null) return failure.others?.[letter ?? ''] ?? null;
  return entryIn(failure.settled, field) ?? entryIn(failure.values, field) ?? null;
}

function styleOf({ errors }: FailedRow, { source, field }: Shown, value: NewValue): TableColumn['style'] | undefined {
  const isBad = errors.some((error) => error.field === source.field && (field ?? (source.title === '' && value)));
  if (isBad) return STYLES.badText;
  return typeof value === 'number' ? STYLES.plain : undefined;
}

function reasonOf({ errors }: FailedRow, shown: Shown[], language: Language): string {
  const reasons = errors.map((error) => {
    const title = shown.find(({ source }) => error.field !== null && source.field === error.field)?.title;
    return (title ? render(text('book_reason_at', { title }), language) : '') + render(error.text, language);
  });
  return reasons.join(' ');
}

/** A field that the file had no column for is shown only if a failed row has a value or an error in it. */
async function isInUse(sql: Sql, taskId: string, { letter, field }: SourceColumn): Promise<boolean> {
  if (letter !== null) return true;
  const rows = await sql.query(
    `SELECT FROM task_items WHERE task_id = $1 AND list = 'failures'
     AND (item -> 'values' ? $2 OR item -> 'errors' @> jsonb_build_array(jsonb_build_object('field', $2::text))) LIMIT 1`,
    [taskId, field],
  );
  return rows.length > 0;
}

/** A task's failed rows as they were typed, in a workbook that can be fixed and uploaded as it is. */
export async function* failureWorkbookChunks(
  sql: Sql,
  taskId: string,
  dataset: Definition,
  language: Language,
): AsyncGenerator<Uint8Array> {
  const all: Shown[] = [];
  const { columns: sourceColumns = [], exportedAt } = (await recall(sql, taskId, 'source')) ?? {};
  for (const column of sourceColumns) {
    if (await isInUse(sql, taskId, column)) all.push(show(column, dataset, language));
  }
  // Cells past the file's header stay past this one, so that their row fails again until it is mended.
  const lastTitled = all.findLastIndex(({ source }) => source.letter !== null && source.title !== '');
  const overflow = all.filter(({ title }, index) => index > lastTitled && title === '');
  const shown = all.filter((column) => !overflow.includes(column));

  const asColumn = ({ title, field }: Shown): TableColumn => ({
    title,
    width: widthFor(title, field),
    style: STYLES.text,
  });
  const ours: TableColumn[] = [
    { title: render(text('book_row'), language), width: 12, style: STYLES.rowNumber, headerStyle: STYLES.markedHeader },
    { title: render(text('book_reason'), language), width: 90, style: STYLES.reason, headerStyle: STYLES.markedHeader },
  ];

  async function* rows(): AsyncGenerator<NewRow[]> {
    for await (const { position, item } of recallAll(sql, taskId, 'failures', FAILURES_AT_ONCE)) {
      const cells = [...shown, ...overflow].map((column) => [column, cellOf(item, column)] as const);
      const values = cells.map(([, value]) => value);
      const styles = cells.map(([column, value]) => styleOf(item, column, value));
      yield [
        {
          values: values.toSpliced(shown.length, 0, position, reasonOf(item, shown, language)),
          styles: styles.toSpliced(shown.length, 0, undefined, undefined),
        },
      ];
    }
  }

  const columns = [...shown.map(asColumn), ...ours, ...overflow.map(asColumn)];
  const name = render(text('book_failures'), language);
  // Rows that were held back are held back again.
  const marks = [failureMark(taskId), ...(exportedAt ? [exportMark({ at: new Date(exportedAt), isPart: true })] : [])];
  yield* tableChunks({ name, columns, rows: rows(), keywords: marks.join(' ') });
}
