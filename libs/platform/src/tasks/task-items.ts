import { offsetOf, type Page, type PageQuery, type Sql } from '#contract';
import { toJsonb } from '../database/jsonb.js';

export interface Numbered<Item> {
  position: number;
  item: Item;
}

/** Stores a whole list, numbered from 1. */
export async function addItems(sql: Sql, taskId: string, list: string, items: readonly object[]): Promise<void> {
  await sql.query(
    `INSERT INTO task_items (task_id, list, item, position)
     SELECT $1, $2, * FROM jsonb_array_elements($3::jsonb) WITH ORDINALITY`,
    [taskId, list, toJsonb(items)],
  );
}

export async function findItem<Item>(
  sql: Sql,
  taskId: string,
  list: string,
  position: number,
): Promise<Item | undefined> {
  const rows = await sql.query<Numbered<Item>>(
    'SELECT item FROM task_items WHERE task_id = $1 AND list = $2 AND position = $3',
    [taskId, list, position],
  );
  return rows.at(0)?.item;
}

export async function pageOfItems<Item>(
  sql: Sql,
  taskId: string,
  list: string,
  query: PageQuery,
): Promise<Page<Numbered<Item>>> {
  const ofList = 'FROM task_items WHERE task_id = $1 AND list = $2';
  const [{ total }] = await sql.query<{ total: number }>(`SELECT count(*)::integer AS total ${ofList}`, [taskId, list]);
  const items = await sql.query<Numbered<Item>>(
    `SELECT position, item ${ofList} ORDER BY position LIMIT $3 OFFSET $4`,
    [taskId, list, query.page_size, offsetOf(query)],
  );
  return { items, total, page: query.page, page_size: query.page_size };
}
