import { type Language, render, type Sql, text } from '#contract';
import type { NewRow, NewValue } from '#workbook';
import { countRecords, databaseNow, readRecords } from '../records/read-records.js';
import { EVERY_RECORD, searchFor } from '../records/search.js';
import { type Definition, describeDataset, type Field } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import { fitsCell } from '../values/numbers.js';
import { exportMark } from '../workbooks/marks.js';
import { STYLE_OF_TYPE, STYLES, widthFor } from '../workbooks/styles.js';
import type { TableToWrite } from '../workbooks/write-table.js';

export type CountedTable = TableToWrite & { total: number };

/** Spreadsheets disagree about the days before this one, or cannot show them at all. */
const FIRST_SAFE_DAY = '1900-03-01';

/** A value that a typed cell would change stays text. Either way it imports again as the same value. */
export function storedCellOf({ type, trueValues, falseValues }: Field, value: Value | null): NewValue {
  if (value === null || type === 'string') return value;
  if (type === 'boolean') return (value === 'true' ? trueValues : falseValues)?.at(0) ?? value === 'true';
  if (type === 'integer' || type === 'number') return fitsCell(value) ? Number(value) : value;
  if (value < FIRST_SAFE_DAY || value.includes('.')) return value;
  return new Date(type === 'date' ? value : `${value}Z`);
}

export async function recordTable(
  sql: Sql,
  dataset: Definition,
  q: string | undefined,
  language: Language,
): Promise<CountedTable> {
  const { fields } = dataset;
  const search = await searchFor(sql, dataset, q);
  const audit = render(text('book_audit_header'), language).split('|');
  const columns = [
    ...fields.map((field) => ({
      title: field.title,
      width: widthFor(field.title, field),
      style: STYLE_OF_TYPE[field.type],
    })),
    ...audit.map((title, index) => ({ title, width: 20, style: index % 2 === 0 ? STYLES.text : STYLES.datetime })),
  ];

  async function* rows(): AsyncGenerator<NewRow[]> {
    for await (const records of readRecords(sql, dataset, search)) {
      yield records.map(({ values, created_by, created_at, updated_by, updated_at }) => {
        const cells = fields.map((field, position) => storedCellOf(field, values[position]));
        return { values: [...cells, created_by, created_at, updated_by, updated_at] };
      });
    }
  }

  const name = describeDataset(dataset, language).title;
  const keywords = exportMark({ at: await databaseNow(sql), isPart: search !== EVERY_RECORD });
  return { name, columns, keywords, rows: rows(), total: await countRecords(sql, dataset, search) };
}
