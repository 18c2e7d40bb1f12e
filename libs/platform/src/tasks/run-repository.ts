import { Inject, Injectable } from '@nestjs/common';
import { type JobOutcome, type Question, type Sql, type Status, text, type Text } from '#contract';
import { Broker } from '../broker/broker.js';
import { Database } from '../database/database.js';
import { toJsonb } from '../database/jsonb.js';
import { SETTINGS, type Settings } from '../settings.js';
import { reopened, takingBack } from './answers.js';
import { type Attempt, FENCE } from './fence.js';
import { addParts } from './parts.js';
import { NEXT_IN_TURN } from './queue.js';
import { fromNow, isUniqueViolation, TOUCH, unpack } from './sql.js';
import { addItems } from './task-items.js';
import type { Fallback, TaskRow } from './task-row.js';
import { type Transition, Transitions } from './transitions.js';

const DEATHS_ALLOWED = 3;

export type SavedProgress = Pick<TaskRow, 'step' | 'phase' | 'unit' | 'done' | 'total' | 'eta_seconds'>;

export type Ending = { status: Extract<Status, 'success' | 'partial_success' | 'error'>; message: Text } & Partial<
  Pick<
    TaskRow,
    | 'warnings'
    | 'error_code'
    | 'result'
    | 'result_key'
    | 'result_name'
    | 'result_bytes'
    | 'step'
    | 'unit'
    | 'done'
    | 'total'
  >
>;

const fenced = ({ id, attempt }: Attempt): Pick<Transition, 'from' | 'where'> => ({
  from: ['running'],
  where: [`id = $1 AND ${FENCE}`, id, attempt],
});

/** Tasks as workers run them. After the claim, every write names its attempt and says whether that still counts. */
@Injectable()
export class RunRepository {
  constructor(
    private readonly database: Database,
    private readonly transitions: Transitions,
    private readonly broker: Broker,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async claim(worker: string): Promise<TaskRow | undefined> {
    try {
      const [task] = await this.transitions.apply({
        from: ['queued'],
        to: 'running',
        where: [`id = (${NEXT_IN_TURN})`],
        set: { holds_slot: true, phase: text('starting'), warnings: [] },
        compute: ['attempt = attempt + 1', 'started_at = coalesce(started_at, clock_timestamp())'],
        note: { event: 'started', actor: worker },
      });
      return task;
    } catch (error) {
      if (!isUniqueViolation(error)) throw error;
      return this.claim(worker); // another task took that slot at the same moment
    }
  }

  async renew({ id, attempt }: Attempt): Promise<boolean> {
    const renewed = await this.database.query(
      `UPDATE tasks SET lease_until = ${fromNow(this.settings.leaseMs)} WHERE id = $1 AND ${FENCE} RETURNING id`,
      [id, attempt],
    );
    return renewed.length > 0;
  }

  async saveProgress({ id, attempt }: Attempt, progress: SavedProgress): Promise<void> {
    const { columns, select } = unpack(progress, '$3');
    const saved = await this.database.query(
      `UPDATE tasks SET (${columns}) = (${select}), ${TOUCH} WHERE id = $1 AND ${FENCE} RETURNING id`,
      [id, attempt, toJsonb(progress)],
    );
    if (saved.length > 0) this.broker.publish('task', id);
  }

  async ask(
    run: Attempt & Pick<TaskRow, 'answers' | 'fallback'>,
    asked: Question,
    warnings: TaskRow['warnings'],
  ): Promise<void> {
    const aids = run.fallback?.aids;
    const question = aids?.slip ? { ...asked, ...aids } : asked;
    await this.transitions.apply({
      ...fenced(run),
      to: 'action_required',
      set: { ...reopened(run.answers, question), warnings, phase: text('awaiting_answer') },
      note: { event: 'asked', question: question.option },
    });
  }

  /** Takes the latest answer back. */
  async fallBack(run: Attempt & Pick<TaskRow, 'options'>, fallback: Fallback): Promise<void> {
    const { question, aids, ...before } = fallback;
    await this.transitions.apply(
      question
        ? {
            ...fenced(run),
            to: 'action_required',
            set: { ...before, question: { ...question, ...aids }, phase: text('awaiting_answer') },
            // The timeline names no question, since the job has put no new one.
            note: { event: 'asked' },
          }
        : {
            ...fenced(run),
            to: 'queued',
            set: { ...before, fallback, phase: text('queued') },
            note: { event: 'answered', answer: takingBack(run.options, before.options) },
          },
    );
  }

  async end(
    run: Attempt,
    { status, ...set }: Ending,
    { parts = [], lists = {}, kept }: Pick<JobOutcome, 'parts' | 'lists' | 'kept'> = {},
  ): Promise<boolean> {
    const store = async (sql: Sql): Promise<void> => {
      if (parts.length > 0) await addParts(sql, run.id, parts);
      for (const [list, items] of Object.entries(lists)) await addItems(sql, run.id, list, items);
    };
    const ended = await this.transitions.apply(
      {
        ...fenced(run),
        to: status,
        set: { ...set, keeps_password: kept?.keepsPassword ?? false },
        keptUntil: kept?.until,
        note: { event: 'ended' },
      },
      parts.length + Object.keys(lists).length > 0 ? store : undefined,
    );
    return ended.length > 0;
  }

  /** Hands the task back when its worker stops gracefully, which is no death. */
  async release(run: Attempt): Promise<void> {
    await this.transitions.apply({
      ...fenced(run),
      to: 'queued',
      set: { phase: text('queued_again') },
      note: { event: 'released' },
    });
  }

  async lose(run: Attempt): Promise<void> {
    await this.countDeath(fenced(run).where);
  }

  /** A frozen job may hold its row in a transaction, so locked rows wait for the next sweep. */
  async loseExpired(before: Date): Promise<void> {
    await this.countDeath([
      `id IN (SELECT id FROM tasks WHERE finished_at IS NULL AND lease_until < $1 FOR UPDATE SKIP LOCKED)`,
      before,
    ]);
  }

  /** Which of these attempts may still write. */
  async stillRunning(ids: readonly string[]): Promise<Attempt[]> {
    return this.database.query<Attempt>(`SELECT id, attempt FROM tasks WHERE id = ANY($1) AND status = 'running'`, [
      ids,
    ]);
  }

  private async countDeath([condition, ...params]: Transition['where']): Promise<void> {
    const death = {
      from: ['running'],
      compute: ['deaths = deaths + 1'],
      note: { event: 'lost' },
    } satisfies Partial<Transition>;
    await this.transitions.apply({
      ...death,
      to: 'interrupted',
      where: [`deaths + 1 >= ${DEATHS_ALLOWED} AND ${condition}`, ...params],
      set: { error_code: 'worker_died', message: text('worker_died', { deaths: DEATHS_ALLOWED }) },
    });
    await this.transitions.apply({
      ...death,
      to: 'queued',
      where: [`deaths + 1 < ${DEATHS_ALLOWED} AND ${condition}`, ...params],
      set: { phase: text('queued_again') },
    });
  }
}
