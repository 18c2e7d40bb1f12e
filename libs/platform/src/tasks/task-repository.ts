import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { IsNull, type Repository } from 'typeorm';
import { ACTIVE_STATUSES, type Sql, text, type TimelineEntry } from '#contract';
import { Broker } from '../broker/broker.js';
import { Database } from '../database/database.js';
import { toJsonb } from '../database/jsonb.js';
import { Installation } from '../files/installation.js';
import { log } from '../process/log.js';
import { giveWay } from './queue.js';
import { unpack } from './sql.js';
import { TaskRow } from './task-row.js';
import { Transitions } from './transitions.js';

export type NewTask = Pick<TaskRow, 'kind' | 'owner_id' | 'owner_name' | 'language' | 'options'> &
  Partial<
    Pick<
      TaskRow,
      | 'urgency'
      | 'answers'
      | 'parent_id'
      | 'file_name'
      | 'input_key'
      | 'input_bytes'
      | 'password_key'
      | 'idempotency_key'
      | 'request_digest'
    >
  >;

/** A new task, or the one that kept it from being made. */
export type Creation = { outcome: 'created' | 'slot_taken' | 'repeated'; task: TaskRow };

export type TimelineRow = Omit<TimelineEntry, 'at'> & { at: Date };

function placeOf({ kind, options }: NewTask): Pick<TaskRow, 'dataset' | 'slot' | 'holds_slot'> {
  const dataset = typeof options.dataset === 'string' ? options.dataset : null;
  return { dataset, slot: dataset === null ? kind : `${kind}:${dataset}`, holds_slot: options.queue !== true };
}

/** Tasks as their owners see and steer them. What workers do to them is in `RunRepository`. */
@Injectable()
export class TaskRepository {
  private readonly rows: Repository<TaskRow>;

  constructor(
    private readonly database: Database,
    private readonly transitions: Transitions,
    private readonly broker: Broker,
    private readonly installation: Installation,
  ) {
    this.rows = database.source.getRepository(TaskRow);
  }

  /** `alongside` commits with the new row, or not at all. */
  async create(
    draft: NewTask,
    actor: string,
    alongside?: (sql: Sql, task: TaskRow) => Promise<void>,
  ): Promise<Creation> {
    const insertWith = async (sql: Sql): Promise<TaskRow | undefined> => {
      const task = await this.insert(sql, draft, actor);
      if (task && !task.holds_slot) await giveWay(sql, task);
      if (task) await alongside?.(sql, task);
      return task;
    };
    // What stood in the way may have ended before it could be read; the next turn then gets in.
    for (;;) {
      const task = await (alongside ? this.database.transaction(insertWith) : insertWith(this.database));
      if (task) {
        log.info({ task_id: task.id, kind: task.kind, status: task.status }, 'Task created');
        this.broker.announce(task.id);
        this.installation.noteNewTask();
        return { outcome: 'created', task };
      }
      const first = await this.findRepeated(draft);
      if (first) return { outcome: 'repeated', task: first };
      const active = await this.rows.findOne({
        where: { owner_id: draft.owner_id, slot: placeOf(draft).slot, finished_at: IsNull() },
        order: { holds_slot: 'DESC', created_at: 'ASC' },
      });
      if (active) return { outcome: 'slot_taken', task: active };
    }
  }

  /** With `ownerId`, someone else's task is as good as none. */
  find(id: string, ownerId?: string): Promise<TaskRow | null> {
    return this.rows.findOneBy(ownerId === undefined ? { id } : { id, owner_id: ownerId });
  }

  async findRepeated({ owner_id, idempotency_key }: NewTask): Promise<TaskRow | null> {
    return idempotency_key ? this.rows.findOneBy({ owner_id, idempotency_key }) : null;
  }

  /** Those of the tasks whose version has passed the one given, in one query. */
  findNewer(versions: ReadonlyMap<string, number>): Promise<TaskRow[]> {
    return this.database.query<TaskRow>(
      `SELECT tasks.* FROM unnest($1::uuid[], $2::integer[]) known (id, version)
       JOIN tasks ON tasks.id = known.id AND tasks.version > known.version`,
      [[...versions.keys()], [...versions.values()]],
    );
  }

  /** The owner's active tasks, and the latest unexpired one of each kind and dataset. */
  recover(ownerId: string): Promise<TaskRow[]> {
    return this.database.query<TaskRow>(
      `SELECT * FROM tasks WHERE id = ANY (ARRAY(
         SELECT id FROM tasks WHERE owner_id = $1 AND finished_at IS NULL
         UNION
         (SELECT DISTINCT ON (slot) id FROM tasks WHERE owner_id = $1 AND NOT expired ORDER BY slot DESC, created_at DESC)
       ))
       ORDER BY created_at DESC`,
      [ownerId],
    );
  }

  timeline(id: string): Promise<TimelineRow[]> {
    return this.database.query<TimelineRow>(
      'SELECT at, event, status, attempt, actor, question, answer FROM task_events WHERE task_id = $1 ORDER BY version',
      [id],
    );
  }

  /** How full the queue is, and how much of the store the owner's files take. Retries share their input. */
  async usage(ownerId: string): Promise<{ waitingTasks: number; ownerBytes: number }> {
    const [usage] = await this.database.query<{ waitingTasks: number; ownerBytes: number }>(
      `SELECT (SELECT count(*)::integer FROM tasks WHERE finished_at IS NULL AND status = 'queued') AS "waitingTasks",
              coalesce(sum(bytes), 0) AS "ownerBytes"
       FROM (SELECT max(input_bytes) + sum(result_bytes) AS bytes FROM tasks
             WHERE owner_id = $1 AND NOT expired GROUP BY input_key) files`,
      [ownerId],
    );
    return usage;
  }

  /** Queues the task again with new options, unless its question has closed or changed since `asking` was read. */
  async answer(
    asking: TaskRow,
    set: Pick<TaskRow, 'options' | 'password_key' | 'urgency' | 'answers' | 'warnings' | 'fallback' | 'language'>,
    note: { actor: string; answer: Record<string, unknown> },
  ): Promise<TaskRow | undefined> {
    const [task] = await this.transitions.apply({
      from: ['action_required'],
      to: 'queued',
      where: ['id = $1 AND attempt = $2', asking.id, asking.attempt],
      set: { ...set, phase: text('queued') },
      note: { event: 'answered', ...note },
    });
    return task;
  }

  /** Needs no word from the worker: the fence stops its writes, and it kills the job when it hears. */
  async cancel(id: string, actor: string): Promise<TaskRow | undefined> {
    const [task] = await this.transitions.apply({
      from: ACTIVE_STATUSES,
      to: 'cancelled',
      // After its final commit a task has done all its work, and to call it cancelled would be a lie.
      where: [`id = $1 AND checkpoint -> 'state' -> 'isFinal' IS NULL`, id],
      set: { message: text('cancelled') },
      note: { event: 'ended', actor },
    });
    return task;
  }

  /** The unique indexes settle a race. The condition is for tasks in line, which hold no slot yet are active. */
  private async insert(sql: Sql, draft: NewTask, actor: string): Promise<TaskRow | undefined> {
    const place = placeOf(draft);
    const values = { ...draft, ...place, id: randomUUID() };
    const { columns, select } = unpack(values, '$1');
    const [task] = await sql.query<TaskRow>(
      `WITH line AS (
         SELECT EXISTS (SELECT FROM tasks WHERE owner_id = $2 AND slot = $3 AND finished_at IS NULL) AS busy
       ), created AS (
         INSERT INTO tasks (${columns}, phase)
         SELECT draft.*, CASE WHEN busy THEN $4::jsonb ELSE $5::jsonb END FROM (${select}) draft, line
         WHERE NOT (busy AND draft.holds_slot)
         ON CONFLICT DO NOTHING
         RETURNING *
       ), noted AS (
         INSERT INTO task_events (task_id, version, status, attempt, event, actor)
         SELECT id, version, status, attempt, 'created', $6 FROM created
       )
       SELECT * FROM created`,
      [toJsonb(values), draft.owner_id, place.slot, toJsonb(text('queued_in_line')), toJsonb(text('queued')), actor],
    );
    return task;
  }
}
