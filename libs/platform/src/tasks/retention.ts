import { Inject, Injectable } from '@nestjs/common';
import { blankedText, KINDS_GOING_WITH_PARENT, Refusal, type Sql, text } from '#contract';
import { Broker } from '../broker/broker.js';
import { Database } from '../database/database.js';
import { toJsonb } from '../database/jsonb.js';
import { FileStore } from '../files/file-store.js';
import { Installation } from '../files/installation.js';
import { isOurKey, resultKeyOf } from '../files/keys.js';
import { log } from '../process/log.js';
import { SETTINGS, type Settings } from '../settings.js';
import { blankedOptions } from './blanked-options.js';
import { extraFilesOf, unusedAmong } from './extra-files.js';
import type { Attempt } from './fence.js';
import { fromNow, TOUCH } from './sql.js';
import type { TaskRow } from './task-row.js';

const EXPIRED_PER_SWEEP = 200;

/** An undo reads its import's data for as long as it runs. A retry has its own copy. */
const EXPIRABLE = `finished_at IS NOT NULL AND NOT expired AND NOT EXISTS (
  SELECT FROM tasks child WHERE child.parent_id = tasks.id AND child.kind <> tasks.kind AND child.finished_at IS NULL)`;

/** Every task that has the upload of task `$1`, whose key is `$2`, and the tasks that work on their data. */
const SHARING = `
  WITH uploaders AS (SELECT id FROM tasks WHERE id = $1 OR (input_key = $2 AND NOT expired))
  SELECT * FROM tasks WHERE NOT expired AND id = ANY (ARRAY(
    SELECT id FROM uploaders
    UNION
    SELECT child.id FROM uploaders JOIN tasks child ON child.parent_id = uploaders.id
    WHERE child.input_key IS NULL OR child.finished_at IS NULL
       OR child.kind = ANY ('{${KINDS_GOING_WITH_PARENT.join()}}')
  ))`;

/** Removes what came from users' files. The task's row stays as history. */
@Injectable()
export class Retention {
  constructor(
    private readonly database: Database,
    private readonly files: FileStore,
    private readonly installation: Installation,
    private readonly broker: Broker,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async expireDue(): Promise<void> {
    const due = await this.database.query<{ id: string }>(
      `SELECT id FROM tasks WHERE expires_at < now() AND ${EXPIRABLE} ORDER BY expires_at LIMIT ${EXPIRED_PER_SWEEP}`,
    );
    for (const { id } of due) await this.expire(id);
    await this.database.query(
      `UPDATE deleted_records SET key = NULL WHERE key IS NOT NULL AND deleted_at < ${fromNow(-this.settings.retentionMs)}`,
    );
    await this.database.query(
      `UPDATE record_edits SET key = NULL, old = NULL WHERE key IS NOT NULL AND edited_at < ${fromNow(-this.settings.retentionMs)}`,
    );
  }

  /** The tasks whose files `deleteFiles` would remove, oldest first. */
  sharingFiles({ id, input_key }: TaskRow, sql: Sql = this.database): Promise<TaskRow[]> {
    return sql.query<TaskRow>(`${SHARING} ORDER BY created_at`, [id, input_key]);
  }

  /** Expires a task now, with all that share its upload, or refuses if one of them is active. */
  async deleteFiles(task: TaskRow, actor: string): Promise<TaskRow> {
    const expired = await this.database.transaction(async (sql) => {
      // Locked first, so that the second query sees a child that was being created meanwhile.
      await sql.query(`${SHARING} AND finished_at IS NOT NULL ORDER BY id FOR UPDATE`, [task.id, task.input_key]);
      const sharing = await this.sharingFiles(task, sql);
      const active = sharing.filter(({ finished_at }) => !finished_at);
      if (active.length > 0) {
        throw new Refusal('wrong_status', text(active.some(({ id }) => id === task.id) ? 'not_ended' : 'still_in_use'));
      }
      const stripped: TaskRow[] = [];
      for (const one of sharing) stripped.push(await this.strip(sql, one, actor));
      return stripped;
    });
    for (const one of expired) await this.discardFiles(one);
    return expired.find(({ id }) => id === task.id) ?? task;
  }

  /** Deletes files that no task owns. A young one may belong to an upload whose row is still to come. */
  async removeOrphans(): Promise<void> {
    const oldEnough = Date.now() - this.settings.orphanMs;
    const suspects = new Set<string>();
    for await (const { key, modifiedAt } of this.files.list()) {
      if (isOurKey(key) && modifiedAt.getTime() < oldEnough) suspects.add(key);
    }
    // After the listing, so that another database has had time to leave its mark for any file in it.
    await this.installation.confirm();
    if (suspects.size === 0) return;
    const owners = await this.database.query<Attempt & { keys: (string | null)[]; running: boolean }>(
      `SELECT id, attempt, status = 'running' AS running,
              ARRAY[input_key, result_key, CASE WHEN finished_at IS NULL OR keeps_password THEN password_key END]
                || ARRAY(SELECT key FROM task_files WHERE task_id = tasks.id) AS keys
       FROM tasks WHERE NOT expired`,
    );
    for (const owner of owners) {
      for (const key of owner.keys) if (key) suspects.delete(key);
      if (owner.running) suspects.delete(resultKeyOf(owner));
    }
    for (const key of suspects) await this.files.delete(key);
    if (suspects.size > 0) log.info({ files: suspects.size }, 'Deleted files that no task owns');
  }

  /** Leaves a task that is in use, or expired already. */
  private async expire(id: string): Promise<void> {
    const task = await this.database.transaction(async (sql) => {
      await sql.query('SELECT FROM tasks WHERE id = $1 FOR UPDATE', [id]);
      const rows = await sql.query<TaskRow>(`SELECT * FROM tasks WHERE id = $1 AND ${EXPIRABLE}`, [id]);
      return rows.length > 0 ? this.strip(sql, rows[0]) : undefined;
    });
    if (task) await this.discardFiles(task);
  }

  private async discardFiles({ id, result_key, input_key, password_key }: TaskRow): Promise<void> {
    log.info({ task_id: id }, 'Task expired');
    this.broker.publish('task', id);
    await this.files.discard(result_key);
    await this.files.discard(password_key);
    const others = await this.database.query('SELECT FROM tasks WHERE input_key = $1 AND NOT expired LIMIT 1', [
      input_key,
    ]);
    if (others.length === 0) await this.files.discard(input_key);
    const extras = (await extraFilesOf(this.database, id)).map(({ key }) => key);
    for (const key of await unusedAmong(this.database, extras)) await this.files.discard(key);
  }

  private async strip(sql: Sql, { id, kind, options, message, warnings }: TaskRow, actor?: string): Promise<TaskRow> {
    const answers = await sql.query<{ version: number; answer: TaskRow['options'] }>(
      'SELECT version, answer FROM task_events WHERE task_id = $1 AND answer IS NOT NULL',
      [id],
    );
    const [task] = await sql.query<TaskRow>(
      `WITH stripped AS (
         UPDATE tasks SET expired = true, expires_at = least(expires_at, clock_timestamp()), ${TOUCH},
                          message = $2::jsonb, warnings = $3::jsonb, options = $5::jsonb, checkpoint = NULL,
                          answers = '[]', result_name = CASE WHEN result_name IS NOT NULL THEN '…' END
         WHERE id = $1 RETURNING *
       ), emptied AS (
         DELETE FROM task_items WHERE task_id = $1
       ), unaddressed AS (
         DELETE FROM recipients WHERE task_id = $1
       ), unposted AS (
         DELETE FROM outbox USING tasks sender WHERE sender.parent_id = $1 AND sender.id = sender_id
       ), blanked AS (
         UPDATE task_events SET answer = given.answer
         FROM jsonb_to_recordset($6::jsonb) given(version integer, answer jsonb)
         WHERE task_id = $1 AND task_events.version = given.version
       ), noted AS (
         INSERT INTO task_events (task_id, version, status, attempt, event, actor)
         SELECT id, version, status, attempt, 'expired', $4 FROM stripped
       )
       SELECT * FROM stripped`,
      [
        id,
        message && toJsonb(blankedText(message)),
        toJsonb(warnings.map(blankedText)),
        actor,
        toJsonb(blankedOptions(kind, options)),
        toJsonb(answers.map(({ version, answer }) => ({ version, answer: blankedOptions(kind, answer) }))),
      ],
    );
    return task;
  }
}
