import type { StoredFinding } from '#collect';
import { blankedText, type Finding, type Language, type Page, type PageQuery, render, type Sql } from '#contract';
import { pageOfItems } from '#platform';
import { columnLetters } from '#workbook';

export async function pageOfFindings(
  sql: Sql,
  taskId: string,
  query: PageQuery,
  language: Language,
  quotesCells = true,
): Promise<Page<Finding>> {
  const page = await pageOfItems<StoredFinding>(sql, taskId, 'findings', query);
  const items = page.items.map(({ item: { sheet = null, row = null, column, title = null, text, problem } }) => ({
    ...{ sheet, row, title, problem },
    column: column ? columnLetters(column) : null,
    code: text.code,
    message: render(quotesCells ? text : blankedText(text), language),
  }));
  return { ...page, items };
}
