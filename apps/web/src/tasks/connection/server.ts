import type { Task } from '#contract';

/** What the connection needs of the API. A promise rejects when no good answer came. */
export interface TaskServer {
  /** Null for a task that is gone, or is no longer the caller's. */
  read: (id: string) => Promise<Task | null>;
  recover: () => Promise<Task[]>;
  /** Opens a task's stream, and gives the way to close it. */
  stream: (id: string, on: { task: (task: Task) => void; ping: () => void; error: () => void }) => () => void;
}
