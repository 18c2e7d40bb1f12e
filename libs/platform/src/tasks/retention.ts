import { Inject, Injectable } from '@nestjs/common';
import { blankedText, type Sql } from '#contract';
import { Broker } from '../broker/broker.js';
import { Database } from '../database/database.js';
import { toJsonb } from '../database/jsonb.js';
import { FileStore } from '../files/file-store.js';
import { isOurKey, resultKeyOf } from '../files/keys.js';
import { log } from '../process/log.js';
import { SETTINGS, type Settings } from '../settings.js';
import type { Attempt } from './fence.js';
import { TOUCH } from './sql.js';
import type { TaskRow } from './task-row.js';

const EXPIRED_PER_SWEEP = 200;

/** An undo reads its import's data for as long as it runs. A retry has its own copy. */
const EXPIRABLE = `finished_at IS NOT NULL AND NOT expired AND NOT EXISTS (
  SELECT FROM tasks child WHERE child.parent_id = tasks.id AND child.kind <> tasks.kind AND child.finished_at IS NULL)`;

/** Removes what came from users' files. The task's row stays as history. */
@Injectable()
export class Retention {
  constructor(
    private readonly database: Database,
    private readonly files: FileStore,
    private readonly broker: Broker,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async expireDue(): Promise<void> {
    const due = await this.database.query<{ id: string }>(
      `SELECT id FROM tasks WHERE expires_at < now() AND ${EXPIRABLE} ORDER BY expires_at LIMIT ${EXPIRED_PER_SWEEP}`,
    );
    for (const { id } of due) await this.expire(id);
  }

  /** Gives nothing for a task that is active, in use or expired already. */
  async expire(id: string, actor?: string): Promise<TaskRow | undefined> {
    const task = await this.database.transaction(async (sql) => {
      // Locked first, so that the second query sees a child that was being created meanwhile.
      await sql.query('SELECT FROM tasks WHERE id = $1 FOR UPDATE', [id]);
      const rows = await sql.query<TaskRow>(`SELECT * FROM tasks WHERE id = $1 AND ${EXPIRABLE}`, [id]);
      return rows.length > 0 ? this.strip(sql, rows[0], actor) : undefined;
    });
    if (!task) return undefined;
    log.info({ task_id: id }, 'Task expired');
    this.broker.publish('task', id);
    await this.files.discard(task.result_key);
    const sharing = await this.database.query('SELECT FROM tasks WHERE input_key = $1 AND NOT expired LIMIT 1', [
      task.input_key,
    ]);
    if (sharing.length === 0) await this.files.discard(task.input_key);
    return task;
  }

  /** Deletes files that no task owns. A young one may belong to an upload whose row is still to come. */
  async removeOrphans(): Promise<void> {
    const oldEnough = Date.now() - this.settings.orphanMs;
    const suspects = new Set<string>();
    for await (const { key, modifiedAt } of this.files.list()) {
      if (isOurKey(key) && modifiedAt.getTime() < oldEnough) suspects.add(key);
    }
    if (suspects.size === 0) return;
    const owners = await this.database.query<Attempt & { keys: (string | null)[]; running: boolean }>(
      `SELECT id, attempt, status = 'running' AS running,
              ARRAY[input_key, result_key, CASE WHEN finished_at IS NULL THEN password_key END] AS keys
       FROM tasks WHERE NOT expired`,
    );
    for (const owner of owners) {
      for (const key of owner.keys) if (key) suspects.delete(key);
      if (owner.running) suspects.delete(resultKeyOf(owner));
    }
    for (const key of suspects) await this.files.delete(key);
  }

  private async strip(sql: Sql, { id, message, warnings }: TaskRow, actor?: string): Promise<TaskRow> {
    const [task] = await sql.query<TaskRow>(
      `WITH stripped AS (
         UPDATE tasks SET expired = true, expires_at = least(expires_at, clock_timestamp()), ${TOUCH},
                          message = $2::jsonb, warnings = $3::jsonb, checkpoint = NULL, options = options - 'q'
         WHERE id = $1 RETURNING *
       ), emptied AS (
         DELETE FROM task_items WHERE task_id = $1
       ), noted AS (
         INSERT INTO task_events (task_id, version, status, attempt, event, actor)
         SELECT id, version, status, attempt, 'expired', $4 FROM stripped
       )
       SELECT * FROM stripped`,
      [id, message && toJsonb(blankedText(message)), toJsonb(warnings.map(blankedText)), actor],
    );
    return task;
  }
}
