import { offsetOf, type Page, type PageQuery, type Sql } from '#contract';
import { conditionOf, type HistoryScope } from './filter.js';

/** Counting a million matches would take longer than finding a page of them. */
const COUNTED_AT_MOST = 10_000;

/** A page of rows of `tasks`, newest first. */
export const searchHistory = <Row>(sql: Sql, scope: HistoryScope, query: PageQuery): Promise<Page<Row>> =>
  pageOfTasks(sql, conditionOf(scope), query);

export async function pageOfTasks<Row>(
  sql: Sql,
  { where, params }: ReturnType<typeof conditionOf>,
  query: PageQuery,
): Promise<Page<Row>> {
  const { page, page_size } = query;
  const counted = Math.max(COUNTED_AT_MOST, page * page_size);
  // One walk along an index gives both the count and the page.
  const [{ found, ids }] = await sql.query<{ found: number; ids: string[] }>(
    `WITH matches AS MATERIALIZED (
       SELECT id, created_at FROM tasks WHERE ${where} ORDER BY created_at DESC, id DESC LIMIT ${counted + 1}
     )
     SELECT (SELECT count(*)::int FROM matches) AS found,
       ARRAY(
         SELECT id::text FROM matches ORDER BY created_at DESC, matches.id DESC
         LIMIT ${page_size} OFFSET ${offsetOf(query)}
       ) AS ids`,
    params,
  );
  const items = await sql.query<Row>('SELECT * FROM tasks WHERE id = ANY($1) ORDER BY created_at DESC, id DESC', [ids]);
  return { items, total: Math.min(found, counted), ...(found > counted && { total_capped: true }), page, page_size };
}
