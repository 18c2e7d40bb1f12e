import { Injectable } from '@nestjs/common';
import { ACTIVE_STATUSES, type Need, needOf, text } from '#contract';
import { type AccessRequest, type Bar, barsTo, barTo } from '../accounts/bars.js';
import { Database } from '../database/database.js';
import type { TaskRow } from './task-row.js';
import { Transitions } from './transitions.js';

type OwnedTask = Pick<TaskRow, 'kind' | 'owner_id' | 'options'>;

const requestToRun = (task: OwnedTask): AccessRequest => ({ ownerId: task.owner_id, need: needOf(task) });

/** Someone who may no longer change a dataset, but may read it, still sees what their tasks did to it. */
const toSee = (need: Need): Need => (need.action === 'import' ? { ...need, action: 'read' } : need);

/** Holds each task to its owner's access as it is now, not as it was when the task was submitted. */
@Injectable()
export class OwnerAccess {
  constructor(
    private readonly database: Database,
    private readonly transitions: Transitions,
  ) {}

  barToRunning(task: OwnedTask): Promise<Bar | null> {
    return barTo(this.database, requestToRun(task));
  }

  /** Those of the tasks whose content their owners may no longer see. */
  async closedToOwners<Task extends OwnedTask>(tasks: readonly Task[]): Promise<Set<Task>> {
    const guarded = tasks.flatMap((task) => {
      const need = needOf(task);
      return need ? { task, ownerId: task.owner_id, need: toSee(need) } : [];
    });
    const bars = await barsTo(this.database, guarded);
    return new Set(guarded.filter((_, index) => bars[index]).map(({ task }) => task));
  }

  /** Cancels every active task whose owner may no longer run it. `actor` took the access away, where that is known. */
  async cancelBarred(actor?: string): Promise<void> {
    const active = await this.database.query<OwnedTask & { id: string }>(
      'SELECT id, kind, owner_id, options FROM tasks WHERE finished_at IS NULL',
    );
    const bars = await barsTo(this.database, active.map(requestToRun));
    for (const [index, bar] of bars.entries()) if (bar) await this.cancel(active[index].id, bar, actor);
  }

  async cancel(id: string, bar: Bar, actor?: string): Promise<void> {
    await this.transitions.apply({
      from: ACTIVE_STATUSES,
      to: 'cancelled',
      where: ['id = $1', id],
      set: { message: text(bar === 'disabled' ? 'cancelled_owner_disabled' : 'cancelled_access_lost') },
      note: { event: 'ended', actor },
    });
  }
}
