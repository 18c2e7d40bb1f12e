import type { Response } from 'express';
import { isTerminal } from '#contract';
import type { TaskRow } from '#platform';
import { beginEventStream, takesEvents } from '../http/event-stream.js';
import type { Viewer } from '../http/viewer.js';
import { presentTask } from './present-task.js';

const events = new WeakMap<TaskRow, Record<string, Buffer | undefined>>();

/** Made once for all who see the task alike, since a thousand may watch it. */
function eventOf(task: TaskRow, viewer: Viewer): Buffer {
  const byViewer = events.get(task) ?? {};
  events.set(task, byViewer);
  return (byViewer[viewer.language + viewer.apiPath] ??= Buffer.from(
    `id: ${task.version}\ndata: ${JSON.stringify(presentTask(task, viewer))}\n\n`,
  ));
}

/** One client's server-sent events. Each is the whole task, so a client that reads slowly just skips some. */
export class TaskStream {
  /** The latest version that was sent or is waiting to be. */
  version = 0;
  private held?: TaskRow;

  constructor(
    private readonly response: Response,
    private readonly viewer: Viewer,
    /** Any other stream is the owner's. */
    readonly isAdmins: boolean,
  ) {
    beginEventStream(response);
    response.on('drain', () => this.flush());
  }

  offer(task: TaskRow): void {
    if (task.version <= this.version) return;
    this.version = task.version;
    this.held = task;
    this.flush();
  }

  /** An event with data, since a page cannot see comment lines. */
  ping(): void {
    if (takesEvents(this.response)) this.response.write(`event: ping\nid: ${this.version}\ndata: {}\n\n`);
  }

  close(): void {
    this.response.end();
  }

  private flush(): void {
    const task = this.held;
    if (!task || !takesEvents(this.response)) return;
    this.held = undefined;
    this.response.write(eventOf(task, this.viewer));
    if (isTerminal(task.status)) this.close();
  }
}
