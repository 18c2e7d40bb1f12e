import { createEventHook } from '@vueuse/core';
import { shallowReactive } from 'vue';
import { isTerminal, type Task } from '#contract';

export const isActive = (task: Task): boolean => !isTerminal(task.status);

/** The newest version that this tab has seen of each task. */
export class TaskStore {
  private readonly tasks = shallowReactive(new Map<string, Task>());
  private readonly ownIds = shallowReactive(new Set<string>());
  private readonly changes = createEventHook<[Task]>();

  /** Hears when one of the caller's own tasks is seen to change its status. */
  readonly onStatus = this.changes.on;

  get(id: string): Task | undefined {
    return this.tasks.get(id);
  }

  /** The caller's tasks, oldest first. An admin may also look at other people's. */
  get own(): Task[] {
    return [...this.ownIds]
      .flatMap((id) => this.tasks.get(id) ?? [])
      .sort((one, other) => one.created_at.localeCompare(other.created_at));
  }

  get all(): Task[] {
    return [...this.tasks.values()];
  }

  get hasActive(): boolean {
    return this.all.some(isActive);
  }

  /** An equal version is taken: its words may be in another language, and its `poll_after_ms` may have grown. */
  accept(task: Task): void {
    const known = this.tasks.get(task.task_id);
    if (known && known.version > task.version) return;
    this.tasks.set(task.task_id, task);
    if (known && known.status !== task.status && this.ownIds.has(task.task_id)) void this.changes.trigger(task);
  }

  acceptOwn(task: Task): void {
    this.ownIds.add(task.task_id);
    this.accept(task);
  }

  clear(): void {
    this.ownIds.clear();
    this.tasks.clear();
  }

  forget(id: string): void {
    this.tasks.delete(id);
    this.ownIds.delete(id);
  }
}
