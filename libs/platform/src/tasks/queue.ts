import { Injectable } from '@nestjs/common';
import type { Priority, Sql } from '#contract';
import { Broker } from '../broker/broker.js';
import { Database } from '../database/database.js';
import { fromNow, TOUCH } from './sql.js';
import type { TaskRow } from './task-row.js';

const URGENCY = { low: 0, normal: 1, high: 2, beforeEveryone: 3 };

/** Most tasks start at once, and are spared the write. */
const WAITED_BEFORE_NUMBERED_MS = 1000;

export const urgencyOf = (priority: Priority | undefined, isByAdmin: boolean): number =>
  URGENCY[priority === 'high' && isByAdmin ? 'beforeEveryone' : (priority ?? 'normal')];

/**
 * The queued tasks, each with its `place`, and whether it `is_free` to start or waits for another in its slot.
 * Owners take turns: an owner counts as having waited only since their last task started, so no backlog can starve
 * anyone. Priority only chooses which of an owner's tasks gets the turn, unless an admin gave it.
 */
const QUEUE = `
  SELECT id, is_free, row_number() OVER (ORDER BY urgency = ${URGENCY.beforeEveryone} DESC, round, owner_since, status_since) AS place
  FROM (
    SELECT *, row_number() OVER (PARTITION BY owner_id ORDER BY is_free DESC, urgency DESC, status_since) AS round,
           greatest(min(status_since) FILTER (WHERE is_free) OVER (PARTITION BY owner_id),
                    (SELECT max(started_at) FROM tasks WHERE owner_id = active.owner_id AND NOT expired)) AS owner_since
    FROM (
      SELECT id, owner_id, status, status_since, urgency, holds_slot OR 1 = row_number() OVER (
        PARTITION BY owner_id, slot ORDER BY holds_slot DESC, attempt > 0 DESC, urgency DESC, created_at) AS is_free
      FROM tasks WHERE finished_at IS NULL
    ) active WHERE status = 'queued'
  ) waiting`;

/** The queued task whose turn it is. */
export const NEXT_IN_TURN = `
  SELECT id FROM tasks next JOIN (${QUEUE}) queue USING (id)
  WHERE is_free AND finished_at IS NULL AND status = 'queued' ORDER BY place LIMIT 1 FOR UPDATE OF next SKIP LOCKED`;

/** A task that has its slot but has not begun gives it up to a more urgent one, and waits in line. */
export async function giveWay(sql: Sql, { owner_id, slot }: Pick<TaskRow, 'owner_id' | 'slot'>): Promise<void> {
  const inSlot = 'owner_id = $1 AND slot = $2 AND finished_at IS NULL';
  await sql.query(
    `UPDATE tasks SET holds_slot = false WHERE ${inSlot} AND holds_slot AND status = 'queued' AND attempt = 0
       AND urgency < (SELECT max(urgency) FROM tasks WHERE ${inSlot})`,
    [owner_id, slot],
  );
}

/** The order of the waiting tasks, as their owners see and change it. */
@Injectable()
export class TaskQueue {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
  ) {}

  /** False if the task is running or has ended. */
  async prioritize(id: string, priority: Priority, isByAdmin: boolean): Promise<boolean> {
    const changed = await this.database.query<TaskRow>(
      `UPDATE tasks SET urgency = $2, options = options || jsonb_build_object('priority', $3::text), ${TOUCH}
       WHERE id = $1 AND status IN ('queued', 'action_required') RETURNING owner_id, slot`,
      [id, urgencyOf(priority, isByAdmin), priority],
    );
    if (changed.length === 0) return false;
    await giveWay(this.database, changed[0]);
    this.broker.publish('task', id);
    await this.renumber();
    return true;
  }

  /** Writes each waiting task's place into its row, so that streams and polls carry it like any other change. */
  async renumber(): Promise<void> {
    const moved = await this.database.query<{ id: string }>(
      `UPDATE tasks SET queue_position = moved.place, ${TOUCH} FROM (
         SELECT id, place FROM tasks waiter JOIN (${QUEUE}) queue USING (id)
         WHERE finished_at IS NULL AND status = 'queued' AND queue_position IS DISTINCT FROM place
           AND status_since < ${fromNow(-WAITED_BEFORE_NUMBERED_MS)}
         FOR UPDATE OF waiter SKIP LOCKED
       ) moved WHERE tasks.id = moved.id RETURNING tasks.id`,
    );
    for (const { id } of moved) this.broker.publish('task', id);
    // A worker that looked just then passed over the locked rows.
    if (moved.length > 0) this.broker.announce(moved[0].id);
  }
}
