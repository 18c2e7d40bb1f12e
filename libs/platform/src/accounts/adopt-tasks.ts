import type { Sql } from '#contract';
import { TOUCH } from '../tasks/sql.js';
import type { AccountRow } from './account-store.js';

/**
 * Gives a guest's tasks and recipes to the account that they signed in to, and returns the ids of the active ones. Where the
 * account already has an active task in the same slot, the guest's goes on as if it had been sent with `queue=true`.
 */
export async function adoptTasks(sql: Sql, guestId: string, account: AccountRow): Promise<string[]> {
  const moved = await sql.query<{ id: string; active: boolean }>(
    `UPDATE tasks SET
       owner_id = $2, owner_name = $3, ${TOUCH},
       holds_slot = holds_slot AND NOT EXISTS (
         SELECT FROM tasks own WHERE own.owner_id = $2 AND own.slot = tasks.slot AND own.holds_slot AND own.finished_at IS NULL
       ),
       idempotency_key = CASE WHEN NOT EXISTS (
         SELECT FROM tasks own WHERE own.owner_id = $2 AND own.idempotency_key = tasks.idempotency_key
       ) THEN idempotency_key END
     WHERE owner_id = $1
     RETURNING id, finished_at IS NULL AS active`,
    [guestId, account.id, account.name],
  );
  await sql.query('UPDATE record_edits SET editor_id = $2 WHERE editor_id = $1', [guestId, account.id]);
  await sql.query(
    `UPDATE recipes SET owner_id = $2, name = CASE
       WHEN EXISTS (SELECT FROM recipes own WHERE own.owner_id = $2 AND own.name = recipes.name)
       THEN left(name, 89) || ' (' || left(gen_random_uuid()::text, 8) || ')' ELSE name END
     WHERE owner_id = $1`,
    [guestId, account.id],
  );
  return moved.filter(({ active }) => active).map(({ id }) => id);
}
