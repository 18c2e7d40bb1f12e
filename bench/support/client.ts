import { get, type IncomingMessage, request } from 'node:http';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { API_PREFIX, type Task } from '#contract';

const BOUNDARY = 'sheetmill-benchmark-boundary';

/** A lean client, since it shares the machine's cores with what it measures. */
export class Client {
  constructor(
    private readonly url: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  static async guestAt(url: string): Promise<Client> {
    const { headers } = await fetch(`${url}${API_PREFIX}/me`);
    return new Client(url, { cookie: headers.getSetCookie()[0].split(';')[0] });
  }

  async upload(route: string, files: Buffer | Buffer[], fields: Record<string, string | number>): Promise<Task> {
    const field = (name: string, more = ''): string =>
      `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${name}"${more}\r\n\r\n`;
    const start = Object.entries(fields).map(([name, value]) => `${field(name)}${value}\r\n`);
    const body = [
      Buffer.from(start.join('')),
      ...[files]
        .flat()
        .flatMap((file, nth) => [Buffer.from(field('file', `; filename="upload-${nth}"`)), file, Buffer.from('\r\n')]),
      Buffer.from(`--${BOUNDARY}--\r\n`),
    ];
    const headers = {
      ...this.headers,
      'content-type': `multipart/form-data; boundary=${BOUNDARY}`,
      'content-length': body.reduce((sum, piece) => sum + piece.length, 0),
    };
    const upload = request(`${this.url}${API_PREFIX}${route}`, { method: 'POST', headers });
    for (const piece of body) upload.write(piece);
    const [response] = (await once(upload.end(), 'response')) as [IncomingMessage];
    const task = (await json(response)) as Task;
    if (response.statusCode !== 202) throw new Error(`The upload was refused: ${JSON.stringify(task)}`);
    return task;
  }

  /** Starts a task that takes no file. */
  async start(route: string, options: object): Promise<Task> {
    const headers = { ...this.headers, 'content-type': 'application/json' };
    const body = JSON.stringify(options);
    const response = await fetch(`${this.url}${API_PREFIX}${route}`, { method: 'POST', headers, body });
    if (response.status !== 202) throw new Error(`The task was refused: ${await response.text()}`);
    return (await response.json()) as Task;
  }

  /** Follows the task's events to its success. */
  async finished({ task_id }: Task): Promise<Task> {
    const events = await this.open(`${API_PREFIX}/tasks/${task_id}/events`);
    let task: Partial<Task> = {};
    for await (const line of createInterface(events)) {
      if (line.startsWith('data: {"')) task = JSON.parse(line.slice('data: '.length)) as Partial<Task>;
      if (task.action) break;
    }
    events.destroy();
    if (task.status !== 'success') throw new Error(`The task did not succeed: ${JSON.stringify(task)}`);
    return task as Task;
  }

  async download({ download_url }: Task): Promise<void> {
    await once((await this.open(download_url ?? '')).resume(), 'end');
  }

  private async open(path: string): Promise<IncomingMessage> {
    const [response] = (await once(get(new URL(path, this.url), { headers: this.headers }), 'response')) as [
      IncomingMessage,
    ];
    if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}`);
    return response;
  }
}
