import type { HeaderChoice, Language, ListName, Sql } from '#contract';
import { failureWorkbookChunks, listingWorkbookChunks, requireDataset, withHeaders } from '#datasets';

/** Which workbook to build, in words that can be handed to another process. */
export interface WorkbookOrder extends HeaderChoice {
  task: { id: string; hasEnded: boolean };
  dataset: string;
  list: ListName | 'failures';
  language: Language;
}

export async function* chunksFor(
  sql: Sql,
  { task, list, language, ...order }: WorkbookOrder,
): AsyncGenerator<Uint8Array> {
  const dataset = await requireDataset(sql, order.dataset);
  yield* list === 'failures'
    ? failureWorkbookChunks(sql, task.id, withHeaders(dataset, order.headers, language), language)
    : listingWorkbookChunks(sql, task, dataset, list, language);
}
