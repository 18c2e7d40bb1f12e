import { Inject, Injectable } from '@nestjs/common';
import { returnsBeingChecked } from '#collect';
import {
  FURTHEST_DUE_DAYS,
  isTooFarOff,
  Refusal,
  type Round,
  type RoundChange,
  roundDue,
  roundKeptUntil,
  type Sql,
  type StoredRound,
  text,
} from '#contract';
import { countRecipients, findRecipients } from '#delivery';
import { Broker, Database, findItem, SETTINGS, type Settings, type TaskRow, toJsonb } from '#platform';
import { TOUCH } from '#platform/tasks/sql';
import { withParts } from '../delivery/with-parts.js';

/** A split with `fill_in`, from its end until its files go. */
@Injectable()
export class Rounds {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** Refuses a task that collects nothing. */
  async of(task: TaskRow, sql: Sql = this.database): Promise<StoredRound> {
    const round = await findItem<StoredRound>(sql, withParts(task).id, 'round', 1);
    if (!round) throw new Refusal('wrong_status', text('no_round'));
    return round;
  }

  async requireOpen(task: TaskRow, sql?: Sql): Promise<void> {
    if ((await this.of(task, sql)).closed) throw new Refusal('wrong_status', text('round_closed'));
  }

  async describe(task: TaskRow): Promise<Round> {
    const { due_date, due_at, closed } = await this.of(task);
    // Counted first, so that a return which ends meanwhile is seen on one side or the other.
    const checking = await returnsBeingChecked(this.database, task.id);
    const { all, returned, problems } = await countRecipients(this.database, task.id);
    const missing = await findRecipients(this.database, task.id, { status: 'missing' });
    return {
      ...{ due_date, closed, returned, problems, checking },
      kept_until: withParts(task).expires_at.toISOString(),
      parts: all,
      missing: missing.map(({ number }) => number),
      remindable: missing.filter(({ email }) => email).map(({ number }) => number),
      late: due_at !== null && Date.parse(due_at) < Date.now(),
    };
  }

  /** An open round is kept until well after its due date, and a closed one for as long as any other result. */
  async change(task: TaskRow, { due_date, closed = false }: RoundChange): Promise<TaskRow> {
    if (due_date && isTooFarOff(due_date))
      throw new Refusal('invalid_request', text('due_date_too_far', { days: FURTHEST_DUE_DAYS }));
    const changed = await this.database.transaction(async (sql) => {
      await sql.query('SELECT FROM tasks WHERE id = $1 FOR UPDATE', [task.id]);
      const round: StoredRound = { ...(await this.of(task, sql)), ...(due_date && roundDue(due_date)), closed };
      await sql.query(`UPDATE task_items SET item = $2 WHERE task_id = $1 AND list = 'round'`, [
        task.id,
        toJsonb(round),
      ]);
      const asAnyResult = Date.now() + this.settings.retentionMs;
      const until = new Date(closed ? asAnyResult : Math.max(asAnyResult, Date.parse(roundKeptUntil(round.due_date))));
      return sql.query<TaskRow>(
        `UPDATE tasks SET expires_at = $2, ${TOUCH}
         WHERE (id = $1 OR (parent_id = $1 AND kind = 'return')) AND finished_at IS NOT NULL AND NOT expired RETURNING *`,
        [task.id, until],
      );
    });
    this.broker.publish('task', task.id);
    return changed.find(({ id }) => id === task.id) ?? task;
  }
}
