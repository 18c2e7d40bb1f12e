/** A link opens one part. Its token is shown once, and only the token's digest is kept. */
import type { Sql, StoredPart } from '#contract';
import { digestOf, randomToken } from '#platform/accounts/secrets';
import type { TaskRow } from '#platform/tasks/task-row';

/** A link that works. */
export interface OpenLink {
  /** Tells this link from the part's other ones. */
  digest: string;
  /** The split. */
  task: TaskRow & { result_key: string; expires_at: Date };
  number: number;
  part: StoredPart;
}

/** After `#`, which a browser sends to no server and so to no log. */
export const linkUrl = (pageUrl: string, token: string): string => `${pageUrl}/#/link/${token}`;

/** Gives a new token for each of the parts. Earlier ones keep working. */
export async function createLinks(
  sql: Sql,
  taskId: string,
  numbers: readonly number[],
  { mailed = false, tokens = numbers.map(randomToken) } = {},
): Promise<string[]> {
  await sql.query(
    `INSERT INTO links (task_id, mailed, number, digest) SELECT $1, $2, * FROM unnest($3::integer[], $4::text[])`,
    [taskId, mailed, numbers, tokens.map(digestOf)],
  );
  return tokens;
}

export async function revokeLinks(sql: Sql, taskId: string, number: number): Promise<void> {
  await sql.query('DELETE FROM links WHERE task_id = $1 AND number = $2', [taskId, number]);
}

/** A link lives exactly as long as its task's files, and its owner's account. */
const WORKING = `links JOIN tasks ON tasks.id = links.task_id AND NOT expired AND expires_at > clock_timestamp()
  AND NOT EXISTS (SELECT FROM accounts WHERE accounts.id::text = owner_id AND disabled)`;

/** Their digests. */
export const workingLinks = async (sql: Sql): Promise<string[]> =>
  (await sql.query<{ digest: string }>(`SELECT digest FROM ${WORKING}`)).map(({ digest }) => digest);

/** Gives how many others there were. */
export const keepOnlyLinks = async (sql: Sql, digests: readonly string[]): Promise<number> =>
  (
    await sql.query(
      'DELETE FROM links WHERE NOT EXISTS (SELECT FROM unnest($1::text[]) kept WHERE kept = digest) RETURNING number',
      [digests],
    )
  ).length;

/** Asked anew for each request. */
export async function findLink(sql: Sql, token: string): Promise<OpenLink | undefined> {
  const digest = digestOf(token);
  const rows = await sql.query<OpenLink['task'] & Pick<OpenLink, 'number' | 'part'>>(
    `SELECT tasks.*, number, item AS part FROM ${WORKING}
     JOIN task_items ON task_items.task_id = tasks.id AND list = 'parts' AND position = number
     WHERE digest = $1`,
    [digest],
  );
  return rows.map(({ number, part, ...task }) => ({ digest, task, number, part })).at(0);
}

export async function noteOpened(sql: Sql, { task, number }: OpenLink): Promise<void> {
  await sql.query(
    'UPDATE recipients SET opened_at = clock_timestamp() WHERE task_id = $1 AND number = $2 AND opened_at IS NULL',
    [task.id, number],
  );
}
