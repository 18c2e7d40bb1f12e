import { CONTINUING_KINDS, type Page, type PageQuery, type Sql } from '#contract';
import type { TaskRow } from '../tasks/task-row.js';
import { conditionOf, type HistoryScope } from './filter.js';
import { pageOfTasks } from './search.js';

export interface StoryRows {
  task: TaskRow;
  chapters: { count: number; latest: TaskRow }[];
}

const storyIdOf = ({ id, kind, parent_id }: TaskRow): string => (CONTINUING_KINDS.includes(kind) && parent_id) || id;

/** A page of one owner's stories in which a task passes the filter. The one with the newest such task comes first. */
export async function searchStories(
  sql: Sql,
  scope: HistoryScope & { ownerId: string },
  query: PageQuery,
): Promise<Page<StoryRows>> {
  const { where, params } = conditionOf(scope);
  const continues = `kind = ANY($${params.push(CONTINUING_KINDS)})`;
  // Each story is found once, by its newest task. Inside the subquery, bare column names are those of `later`.
  const isNewest = `NOT EXISTS (
    SELECT FROM tasks later
    WHERE parent_id = CASE WHEN tasks.${continues} THEN tasks.parent_id ELSE tasks.id END
      AND ${continues} AND (created_at, id) > (tasks.created_at, tasks.id) AND ${where}
  )`;
  const newest = await pageOfTasks<TaskRow>(sql, { where: `${where} AND ${isNewest}`, params }, query);

  const ids = newest.items.map(storyIdOf);
  const firsts = await sql.query<TaskRow>('SELECT * FROM tasks WHERE id = ANY($1) AND owner_id = $2', [
    ids,
    scope.ownerId,
  ]);
  const chapters = await sql.query<TaskRow & { count: number }>(
    `SELECT tasks.*, count FROM tasks JOIN (
       SELECT count(*)::int, (array_agg(id ORDER BY finished_at IS NULL DESC, created_at DESC, id DESC))[1] AS id
       FROM tasks WHERE parent_id = ANY($1) AND owner_id = $2 AND kind = ANY($3) GROUP BY parent_id, kind
     ) latest USING (id)
     ORDER BY array_position($3, kind)`,
    [ids, scope.ownerId, CONTINUING_KINDS],
  );

  const items = newest.items.map((row, index): StoryRows => {
    // An admin may have carried on someone else's task.
    const task = firsts.find(({ id }) => id === ids[index]) ?? row;
    const own = chapters.filter(
      ({ id, parent_id, count }) => parent_id === ids[index] && (id !== task.id || count > 1),
    );
    return { task, chapters: own.map(({ count, ...latest }) => ({ count, latest })) };
  });
  return { ...newest, items };
}
