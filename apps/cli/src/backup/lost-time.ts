/** Time has passed since a backup was made. This makes up for that, as far as a restore can. */
import { counted, type Sql } from '#contract';
import { stopRestoredSends } from '#delivery';
import type { Settings } from '#platform/settings';
import { fromNow } from '#platform/tasks/sql';
import { tableLines } from '../terminal/output.js';
import { columnsOf } from './tables.js';

const DAY_MS = 86_400_000;

/** With less than this left of a period, a person may well come too late. */
const marginOf = (periodMs: number): number => Math.min(DAY_MS, periodMs / 2);

/** Else the first sweep would delete what was just brought back. Gives sentences that say what it did. */
export async function renewDeadlines(sql: Sql, { retentionMs, answerMs }: Settings): Promise<string[]> {
  // Their recipients were told when they would end. An older backup has no links.
  if ((await columnsOf(sql, 'links')).length > 0)
    await sql.query('DELETE FROM links USING tasks WHERE tasks.id = task_id AND expires_at < now()');
  const kept = await sql.query<{ expires_at: Date }>(
    `UPDATE tasks SET expires_at = ${fromNow(retentionMs)}
     WHERE NOT expired AND expires_at < ${fromNow(marginOf(retentionMs))} RETURNING expires_at`,
  );
  const asking = await sql.query(
    `UPDATE tasks SET status_since = now()
     WHERE status = 'action_required' AND status_since < ${fromNow(marginOf(answerMs) - answerMs)} RETURNING id`,
  );
  const sentences: string[] = [];
  if (kept.length > 0) {
    const until = kept[0].expires_at.toISOString();
    sentences.push(`The files of ${counted(kept.length, 'task')} were due to expire, and are now kept until ${until}.`);
  }
  if (asking.length > 0) sentences.push(`The time to answer starts again for ${counted(asking.length, 'question')}.`);
  return sentences;
}

/** A send may have gone on since, and nobody must get their mail twice. */
export async function stopSends(sql: Sql, { retentionMs }: Settings): Promise<string[]> {
  const stopped = await stopRestoredSends(sql, retentionMs);
  return stopped > 0
    ? [`Stopped ${counted(stopped, 'unfinished send')}. The remaining recipients are marked as uncertain.`]
    : [];
}

/** A session that was ended since would work again. Nobody can tell those apart, and signing in again costs little. */
export async function endOldSessions(sql: Sql, backedUpAt: string): Promise<string[]> {
  if (Date.now() - Date.parse(backedUpAt) < DAY_MS) return [];
  const ended = await sql.query(`DELETE FROM credentials WHERE kind = 'session' RETURNING id`);
  return ended.length > 0 ? ['The backup is more than a day old, so everyone must sign in again.'] : [];
}

/** Scripts depend on keys, so they stay, for a person to judge. */
export async function listKeys(sql: Sql): Promise<string[]> {
  const keys = await sql.query<{ name: string; label: string; created_at: Date; last_used_at: Date | null }>(
    `SELECT name || CASE WHEN disabled THEN ' (disabled)' ELSE '' END AS name, label, credentials.created_at, last_used_at
     FROM credentials JOIN accounts ON accounts.id = account_id WHERE kind = 'key' ORDER BY 1, 3`,
  );
  const lines = (await sql.query('SELECT FROM accounts LIMIT 1')).map(
    () => 'Accounts, passwords and access rules are as they were then: repeat any later change that shut someone out.',
  );
  if (keys.length === 0) return lines;
  const rows = keys.map((key) => [
    key.name,
    key.label,
    key.created_at.toISOString(),
    key.last_used_at?.toISOString() ?? 'never',
  ]);
  return [
    ...lines,
    'These API keys are back, even if they were revoked since. “sheetmill users reset NAME” revokes an account’s keys.',
    ...tableLines(['account', 'key', 'created', 'last used'], rows),
  ];
}
