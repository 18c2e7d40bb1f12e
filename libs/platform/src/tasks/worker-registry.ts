import { Inject, Injectable } from '@nestjs/common';
import { text } from '#contract';
import { Broker } from '../broker/broker.js';
import { Database } from '../database/database.js';
import { toJsonb } from '../database/jsonb.js';
import { SETTINGS, type Settings } from '../settings.js';
import { fromNow, TOUCH } from './sql.js';

const LEASES_BEFORE_SAYING_SO = 4;

/** Which workers are alive, so that a task which nobody will take can say so. */
@Injectable()
export class WorkerRegistry {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async checkIn(worker: string): Promise<void> {
    await this.database.query(
      `INSERT INTO workers (id, concurrency, alive_until) VALUES ($1, $2, ${fromNow(this.settings.leaseMs)})
       ON CONFLICT (id) DO UPDATE SET alive_until = excluded.alive_until`,
      [worker, this.settings.concurrency],
    );
  }

  async checkOut(worker: string): Promise<void> {
    await this.database.query('DELETE FROM workers WHERE id = $1', [worker]);
  }

  /** Forgets dead workers, and keeps the phase of queued tasks true to whether any is left. */
  async sweep(): Promise<void> {
    const changed = await this.database.query<{ id: string }>(
      `WITH forgotten AS (DELETE FROM workers WHERE alive_until < now()),
            staff AS (SELECT EXISTS (SELECT FROM workers WHERE alive_until >= now()) AS present)
       UPDATE tasks SET phase = CASE WHEN present THEN $1::jsonb ELSE $2::jsonb END, ${TOUCH}
       FROM staff
       WHERE id IN (
         SELECT id FROM tasks, staff
         WHERE finished_at IS NULL AND status = 'queued' AND present = (phase = $2::jsonb)
           AND status_since < ${fromNow(-LEASES_BEFORE_SAYING_SO * this.settings.leaseMs)}
         FOR UPDATE OF tasks SKIP LOCKED)
       RETURNING id`,
      [toJsonb(text('queued')), toJsonb(text('no_worker'))],
    );
    for (const { id } of changed) this.broker.publish('task', id);
  }
}
