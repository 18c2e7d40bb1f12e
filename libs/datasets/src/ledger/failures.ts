import { type FailurePage, type Language, type PageQuery, render, type Sql } from '#contract';
import { pageOfItems } from '#platform/tasks/task-items';
import { type Definition, describeField } from '../schema/definition.js';
import { fromFloat } from '../values/numbers.js';
import type { Entry } from '../values/value-reader.js';
import { type FailedRow, recall } from './ledger.js';

export const entryIn = (entries: FailedRow['settled'], field: string): Entry | undefined =>
  entries && Object.hasOwn(entries, field) ? entries[field] : undefined;

const asTyped = (entry: Entry | undefined): string | null =>
  typeof entry === 'number' ? fromFloat(entry) : (entry ?? null);

/** The failed rows of an import or an undo, with the columns to show them in. */
export async function pageOfFailures(
  sql: Sql,
  taskId: string,
  dataset: Definition,
  query: PageQuery,
  language: Language,
): Promise<FailurePage> {
  const page = await pageOfItems<FailedRow>(sql, taskId, 'failures', query);
  const { columns = [] } = (await recall(sql, taskId, 'source')) ?? {};
  const fields = new Map(dataset.fields.map((field) => [field.name, describeField(field, language)]));
  const names = columns.flatMap(({ field }) => field ?? []);
  return {
    ...page,
    columns: columns.map(({ title, letter, field }) => ({ title, letter, field: fields.get(field ?? '') ?? null })),
    items: page.items.map(({ position, item }) => ({
      row: position,
      values: Object.fromEntries(names.map((name) => [name, asTyped(entryIn(item.values, name))])),
      others: item.others ?? {},
      errors: item.errors.map(({ field, code, text }) => ({ field, code, message: render(text, language) })),
    })),
  };
}
