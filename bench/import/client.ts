import { openAsBlob } from 'node:fs';
import { basename } from 'node:path';
import { isTerminal, type Task } from '#contract';

export const PERSONS = 'intermediary_persons';

/** A guest who imports persons, as a script would. */
export class Guest {
  private constructor(
    private readonly api: string,
    private readonly headers: { cookie: string },
  ) {}

  static async at(url: string): Promise<Guest> {
    const { headers } = await fetch(`${url}/api/v1/me`);
    return new Guest(`${url}/api/v1`, { cookie: headers.getSetCookie()[0].split(';')[0] });
  }

  async upload(path: string): Promise<Task> {
    const body = new FormData();
    body.set('dataset', PERSONS);
    body.set('file', await openAsBlob(path), basename(path));
    const response = await fetch(`${this.api}/imports`, { method: 'POST', headers: this.headers, body });
    if (response.status !== 202) throw new Error(`The upload was refused: ${await response.text()}`);
    return (await response.json()) as Task;
  }

  /** Waits for the end of the task's stream, and throws unless exactly these rows got in. */
  async expectImported({ task_id }: Task, rows: number): Promise<void> {
    const events = await (await fetch(`${this.api}/tasks/${task_id}/events`, { headers: this.headers })).text();
    const task = JSON.parse(events.slice(events.lastIndexOf('\ndata: ') + '\ndata: '.length)) as Task;
    if (isTerminal(task.status) && task.result?.total_count === rows && task.result.inserted === rows) return;
    throw new Error(`The import did not add ${rows} records: ${JSON.stringify(task)}`);
  }
}
