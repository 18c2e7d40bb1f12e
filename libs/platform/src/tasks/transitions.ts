import { Inject, Injectable } from '@nestjs/common';
import {
  canMove,
  isTerminal,
  KINDS_GOING_WITH_PARENT,
  type Sql,
  type Status,
  type Text,
  type TimelineEntry,
} from '#contract';
import { Broker } from '../broker/broker.js';
import { Database } from '../database/database.js';
import { toJsonb } from '../database/jsonb.js';
import { FileStore } from '../files/file-store.js';
import { Outbox } from '../outbox/outbox.js';
import { log } from '../process/log.js';
import { SETTINGS, type Settings } from '../settings.js';
import { POST_TASK_EVENTS } from '../webhooks/task-events.js';
import { fromNow, TOUCH, unpack } from './sql.js';
import type { TaskRow } from './task-row.js';

export interface Transition {
  from: readonly Status[];
  to: Status;
  /** A condition on the row, and its parameters from `$1` on. */
  where: [sql: string, ...params: unknown[]];
  set?: Partial<TaskRow>;
  /** Assignments that only SQL can work out. */
  compute?: string[];
  /** For an end: its files are kept at least so long. */
  keptUntil?: string;
  /** The entry for the task's timeline. */
  note: Pick<TimelineEntry, 'event'> & Partial<Pick<TimelineEntry, 'actor' | 'question' | 'answer'>>;
}

type Moved = TaskRow & { has_messages: boolean };

const NO_PROGRESS = { step: null, unit: null, done: 0, total: 0 };

/** The one door through which a task's status changes. The old status is checked inside the UPDATE, so a race has one winner. */
@Injectable()
export class Transitions {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    private readonly files: FileStore,
    private readonly outbox: Outbox,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** Gives the tasks that moved. `alongside` commits with the move, or not at all. */
  async apply(transition: Transition, alongside?: (sql: Sql) => Promise<void>): Promise<TaskRow[]> {
    const moved = await (alongside
      ? this.database.transaction(async (sql) => {
          const rows = await this.update(sql, transition);
          if (rows.length > 0) await alongside(sql);
          return rows;
        })
      : this.update(this.database, transition));
    if (moved.at(0)?.has_messages) this.outbox.wake();
    for (const task of moved) await this.followUp(task, transition);
    return moved;
  }

  private update(sql: Sql, { from, to, where, set, compute = [], keptUntil, note }: Transition): Promise<Moved[]> {
    if (!from.every((status) => canMove(status, to))) throw new Error(`No task moves from ${from.join()} to ${to}`);
    const [condition, ...params] = where;
    const values: Partial<TaskRow> = {
      status: to,
      question: null,
      ...(to !== 'queued' && to !== 'running' && { fallback: null }),
      eta_seconds: null,
      queue_position: null,
      ...(isTerminal(to) ? { phase: { code: `ended_${to}` } satisfies Text } : NO_PROGRESS),
      ...set,
    };
    const given = unpack(values, `$${params.push(toJsonb(values))}`);
    const assignments = [
      `(${given.columns}) = (${given.select})`,
      `${TOUCH}, status_since = clock_timestamp()`,
      `lease_until = ${to === 'running' ? fromNow(this.settings.leaseMs) : 'NULL'}`,
      ...(isTerminal(to) ? [`finished_at = clock_timestamp(), expires_at = ${this.expiry(params, keptUntil)}`] : []),
      ...compute,
    ];
    return sql.query<Moved>(
      `WITH moved AS (
         UPDATE tasks SET ${assignments.join(', ')}
         WHERE finished_at IS NULL AND status = ANY($${params.push(from)}) AND ${condition}
         RETURNING *
       ), noted AS (
         INSERT INTO task_events (task_id, version, status, attempt, event, actor, question, answer)
         SELECT moved.id, moved.version, moved.status, moved.attempt, note.event, note.actor, note.question, note.answer
         FROM moved, jsonb_populate_record(NULL::task_events, $${params.push(toJsonb(note))}::jsonb) note
       ), posted AS (${POST_TASK_EVENTS})
       SELECT *, EXISTS (SELECT FROM posted) AS has_messages FROM moved`,
      params,
    );
  }

  /** SQL for when a task that ends now expires. It adds to `params`. */
  private expiry(params: unknown[], keptUntil: string | undefined): string {
    return `greatest(${fromNow(this.settings.retentionMs)}, $${params.push(keptUntil ?? null)}::timestamptz, (
      SELECT expires_at FROM tasks parent
      WHERE parent.id = tasks.parent_id AND tasks.kind = ANY($${params.push(KINDS_GOING_WITH_PARENT)})))`;
  }

  private async followUp(task: TaskRow, { note }: Transition): Promise<void> {
    const { id, kind, status, attempt, error_code } = task;
    log.info({ task_id: id, kind, status, attempt, error_code: error_code ?? undefined }, `Task ${note.event}`);
    this.broker.publish('task', id);
    if (status === 'cancelled' || note.event === 'lost') this.broker.publish('stopped', id);
    // A worker that ends a task looks for the next itself. Any other end frees a slot that nobody is watching.
    if (status === 'queued' || status === 'cancelled' || status === 'interrupted') this.broker.announce(id);
    if (isTerminal(status) && task.password_key && !task.keeps_password) await this.files.discard(task.password_key);
  }
}
