import { Injectable } from '@nestjs/common';
import { isTerminal, text } from '#contract';
import { OwnerAccess, type TaskRow } from '#platform';
import type { Caller } from '../identity/index.js';
import type { ShownTask } from './present-task.js';

/** What is left of a task for an owner who may no longer see what it holds: that it exists, and how it stands. */
const withheld = (row: TaskRow): ShownTask => ({
  ...row,
  withheld: true,
  phase: isTerminal(row.status) ? row.phase : text('task_withheld'),
  message: text('task_withheld'),
  options: row.dataset === null ? {} : { dataset: row.dataset },
  ...{ question: null, answers: [], warnings: [], error_code: null, result: null, result_key: null },
  ...{ step: null, unit: null, done: 0, total: 0, eta_seconds: null },
});

/** Tasks as a caller may see them now. The caller is an admin, or their owner. */
@Injectable()
export class TaskSight {
  constructor(private readonly access: OwnerAccess) {}

  async ofOwners(rows: TaskRow[]): Promise<ShownTask[]> {
    const closed = await this.access.closedToOwners(rows);
    return rows.map((row) => (closed.has(row) ? withheld(row) : row));
  }

  async all({ role }: Caller, rows: TaskRow[]): Promise<ShownTask[]> {
    return role === 'admin' ? rows : this.ofOwners(rows);
  }

  async one(caller: Caller, row: TaskRow): Promise<ShownTask> {
    return (await this.all(caller, [row]))[0];
  }
}
