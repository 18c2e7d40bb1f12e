/** A split's recipients, as their sender sees them. */
import {
  type Board,
  type BoardFilter,
  type BoardQuery,
  type BoardView,
  type Language,
  type MailStatus,
  offsetOf,
  type Recipient,
  render,
  type ReturnState,
  type Sql,
  type StoredPart,
  type Text,
} from '#contract';
import { storable } from '#platform/database/jsonb';
import { IS_UNDER_WAY } from '#platform/outbox/messages';

export interface RecipientRow {
  number: number;
  part: StoredPart;
  name: string | null;
  email: string | null;
  fields: Record<string, string>;
  status: MailStatus;
  reason: Text | null;
  /** The mail that gave it that status, and its send. */
  mail_id: string | null;
  send_id: string | null;
  /** The mail's send is alive and at it, so its outcome is only awaited. */
  is_going_out: boolean;
  links: number;
  sent_at: Date | null;
  opened_at: Date | null;
  returned_at: Date | null;
  return_status: ReturnState | null;
  return_id: string | null;
}

/** By part, what came back of task `$1`. A file that was refused is a problem of the link that it came through. */
const RETURNS = `(
  SELECT coalesce(result->>'part', options->>'part')::integer AS returned_part,
         max(created_at) FILTER (WHERE status <> 'error') AS returned_at,
         (array_agg(id ORDER BY created_at DESC))[1] AS return_id,
         (array_agg(status ORDER BY created_at DESC))[1] = 'success' AS is_clean
  FROM tasks WHERE parent_id = $1 AND kind = 'return' AND status IN ('success', 'partial_success', 'error') AND NOT expired
  GROUP BY 1
) returns`;

/** No row for a split that collects nothing. */
const ROUND = `(
  SELECT coalesce((item->>'due_at')::timestamptz < now(), false) AS is_overdue
  FROM task_items WHERE task_id = $1 AND list = 'round'
) round`;

/** The recipients of task `$1`. */
const BOARD = `(
  SELECT number, item AS part, name, email, fields, mail_id, sender_id AS send_id, sent_at, opened_at, returned_at, return_id, is_overdue,
         CASE WHEN is_clean THEN 'returned' WHEN NOT is_clean THEN 'problems'
              WHEN is_overdue THEN 'late' WHEN NOT is_overdue THEN 'missing' END AS return_status,
         CASE WHEN mail_id IS NULL OR is_going_out THEN 'waiting' WHEN status = 'delivered' THEN 'sent' ELSE status END AS status,
         CASE WHEN is_claimed AND NOT is_going_out THEN '{"code": "mail_unanswered"}' ELSE reply END AS reason, is_going_out,
         (SELECT count(*)::integer FROM links WHERE task_id = $1 AND links.number = recipients.number) AS links
  FROM recipients JOIN task_items ON task_items.task_id = $1 AND list = 'parts' AND position = number
  LEFT JOIN outbox ON outbox.id = mail_id CROSS JOIN LATERAL (SELECT ${IS_UNDER_WAY} IS TRUE AS is_going_out) mail
  LEFT JOIN ${RETURNS} ON returned_part = number LEFT JOIN ${ROUND} ON true
  WHERE recipients.task_id = $1
) board`;

const VIEWS: Record<BoardView, string> = {
  waiting: `status = 'waiting'`,
  sent: `status = 'sent'`,
  failed: `status = 'failed'`,
  uncertain: `status = 'uncertain'`,
  opened: 'opened_at IS NOT NULL',
  unopened: 'opened_at IS NULL',
  returned: 'returned_at IS NOT NULL',
  problems: `return_status = 'problems'`,
  missing: 'returned_at IS NULL AND return_status IS NOT NULL',
  late: 'returned_at IS NULL AND is_overdue',
};

const SEARCHED = `concat_ws(E'\\n', name, email, part->>'file', (SELECT string_agg(value, ' - ') FROM jsonb_array_elements_text(part->'key')))`;

type Selection = BoardFilter & { numbers?: readonly number[] };

function selecting(taskId: string, { q, status, numbers }: Selection): { from: string; params: unknown[] } {
  const params: unknown[] = [taskId];
  const conditions = [
    status ? VIEWS[status] : 'true',
    ...(q ? [`strpos(lower(${SEARCHED}), lower($${params.push(storable(q))})) > 0`] : []),
    ...(numbers ? [`number = ANY($${params.push(numbers)})`] : []),
  ];
  return { from: `FROM ${BOARD} WHERE ${conditions.join(' AND ')}`, params };
}

/** In the parts' order. */
export function findRecipients(sql: Sql, taskId: string, selection: Selection = {}): Promise<RecipientRow[]> {
  const { from, params } = selecting(taskId, selection);
  return sql.query(`SELECT * ${from} ORDER BY number`, params);
}

export async function countRecipients(sql: Sql, taskId: string): Promise<Board['counts']> {
  const counts = Object.entries({ ...VIEWS, all: 'true', addressed: 'email IS NOT NULL' }).map(
    ([name, condition]) => `(count(*) FILTER (WHERE ${condition}))::integer AS "${name}"`,
  );
  const [row] = await sql.query<Board['counts']>(`SELECT ${counts.join(', ')} FROM ${BOARD}`, [taskId]);
  return row;
}

export const presentRecipient = (row: RecipientRow, language: Language): Recipient => ({
  number: row.number,
  key: row.part.key,
  file: row.part.file,
  name: row.name,
  email: row.email,
  status: row.status,
  reason: row.reason && render(row.reason, language),
  links: row.links,
  sent_at: row.sent_at?.toISOString() ?? null,
  opened_at: row.opened_at?.toISOString() ?? null,
  returned_at: row.returned_at?.toISOString() ?? null,
  return_status: row.return_status,
  return_id: row.return_id,
});

export async function pageOfRecipients(
  sql: Sql,
  taskId: string,
  query: BoardQuery,
  language: Language,
): Promise<Board> {
  const { page, page_size } = query;
  const { from, params } = selecting(taskId, query);
  const [{ total }] = await sql.query<{ total: number }>(`SELECT count(*)::integer AS total ${from}`, params);
  const rows = await sql.query<RecipientRow>(
    `SELECT * ${from} ORDER BY number LIMIT $${params.length + 1} OFFSET $${params.length + 2}`,
    [...params, page_size, offsetOf(query)],
  );
  const items = rows.map((row) => presentRecipient(row, language));
  return { items, total, page, page_size, counts: await countRecipients(sql, taskId) };
}

/**
 * Gives a part another address, whose owner has had no mail. The links that were mailed to the old one stop working,
 * and whoever opened one was not this recipient. False while the part's mail is going out. `sql` is a transaction.
 */
export async function changeAddress(sql: Sql, taskId: string, number: number, email: string): Promise<boolean> {
  // Locked first, so that the second query sees a mail that was being begun meanwhile.
  await sql.query('SELECT FROM recipients WHERE task_id = $1 AND number = $2 FOR UPDATE', [taskId, number]);
  const changed = await sql.query(
    `WITH old AS (
       SELECT email IS NULL OR lower(email) <> lower($3) AS differs FROM recipients
       WHERE task_id = $1 AND number = $2 AND NOT EXISTS (SELECT FROM outbox WHERE id = mail_id AND ${IS_UNDER_WAY})
     ), revoked AS (
       DELETE FROM links USING old WHERE task_id = $1 AND number = $2 AND mailed AND differs RETURNING digest
     )
     UPDATE recipients SET email = $3, mail_id = CASE WHEN NOT differs THEN mail_id END,
                           sent_at = CASE WHEN NOT differs THEN sent_at END,
                           opened_at = CASE WHEN NOT EXISTS (SELECT FROM revoked) THEN opened_at END
     FROM old WHERE task_id = $1 AND number = $2 RETURNING number`,
    [taskId, number, email],
  );
  return changed.length > 0;
}
