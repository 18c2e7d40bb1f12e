import type { Sql } from '#contract';
import { barTo } from '#platform/accounts/bars';

/** Whoever writes to a dataset, in a task or by hand. */
export interface Actor {
  id: string;
  name: string;
}

/** As of now: a guest who signs in takes their tasks along. */
export async function ownerOf(sql: Sql, taskId: string): Promise<Actor> {
  return (await sql.query<Actor>('SELECT owner_id AS id, owner_name AS name FROM tasks WHERE id = $1', [taskId]))[0];
}

export const mayRead = async (sql: Sql, { id }: Actor, dataset: string): Promise<boolean> =>
  !(await barTo(sql, { ownerId: id, need: { action: 'read', dataset } }));

/** Tells by its creator whether the actor may delete a record: an admin any, and others their own. */
export async function deletionRight(sql: Sql, { id }: Actor): Promise<(creatorId: string | null) => boolean> {
  const isAdmin = !(await barTo(sql, { ownerId: id, need: { action: 'administer' } }));
  return (creatorId) => isAdmin || creatorId === id;
}
