import { isTerminal, type Me, type Page, type Problem, type Task } from '#contract';
import { mustOpen } from './excel-rules/index.js';
import { until } from './wait.js';

type Content = Uint8Array | string;
type Options = Record<string, unknown>;
type Headers = Record<string, string>;
type Init = Omit<RequestInit, 'headers'> & { json?: unknown; headers?: Headers };
type Sending = { name?: string; headers?: Headers };
type TaskId = Pick<Task, 'task_id'>;

const isResting = (task: Task): boolean => isTerminal(task.status) || task.status === 'action_required';
const summary = ({ status, phase, error_code, message, action }: Partial<Task>): string =>
  JSON.stringify({ status, phase, error_code, message, asks: action?.option });

/** Every workbook that a test reads from the API, also in a zip, must keep Excel's rules. */
function checkedWhenRead(response: Response): Response {
  if (response.status !== 200) return response;
  const read = response.arrayBuffer.bind(response);
  const arrayBuffer = async (): Promise<ArrayBuffer> => {
    const bytes = await read();
    mustOpen(Buffer.from(bytes));
    return bytes;
  };
  return Object.assign(response, { arrayBuffer });
}

/** A multipart upload: a list repeats its field, and anything else but text is JSON. */
export function formOf(content: Content, name: string, options: Options = {}): FormData {
  const form = new FormData();
  form.set('file', new Blob([content]), name);
  for (const [option, value] of Object.entries(options)) {
    for (const one of [value ?? []].flat()) form.append(option, typeof one === 'string' ? one : JSON.stringify(one));
  }
  return form;
}

/** The last task that a stream gives before it closes. */
export async function lastOf(events: AsyncIterable<Task>): Promise<Task | undefined> {
  let last: Task | undefined;
  for await (const task of events) last = task;
  return last;
}

/** One owner, talking to the API as a script would: a guest with a cookie jar, or the holder of an API key. */
export class User {
  name = '';
  cookies = new Map<string, string>();

  constructor(
    readonly url: string,
    readonly key?: string,
  ) {}

  /** A new guest, or with `key` the key's account. */
  static async at(url: string, key?: string): Promise<User> {
    const user = new User(url, key);
    user.name = (await user.get<Me>('/me')).name;
    return user;
  }

  /** The same owner, through another API process. */
  through(url: string): User {
    return Object.assign(new User(url, this.key), { name: this.name, cookies: this.cookies });
  }

  get headers(): Headers {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    return { ...(cookie && { cookie }), ...(this.key && { authorization: `Bearer ${this.key}` }) };
  }

  /** `path` lies under /api/v1, unless it names that itself. Gives the response, whatever its status. */
  async request(method: string, path: string, { json, headers, ...init }: Init = {}): Promise<Response> {
    const address = path.includes('/api/') ? new URL(path, this.url) : `${this.url}/api/v1${path}`;
    const body: Headers = json === undefined ? {} : { 'content-type': 'application/json' };
    const response = await fetch(address, {
      method,
      body: json === undefined ? undefined : JSON.stringify(json),
      headers: { ...this.headers, ...body, ...headers },
      ...init,
    });
    for (const cookie of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(cookie) ?? [];
      if (name && value) this.cookies.set(name, value);
      else if (name) this.cookies.delete(name);
    }
    return checkedWhenRead(response);
  }

  /** The JSON of a successful response. */
  async json<Body>(method: string, path: string, init?: Init): Promise<Body> {
    const response = await this.request(method, path, init);
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return (response.status === 204 ? undefined : response.json()) as Promise<Body>;
  }

  /** The status and problem of a refused request. */
  async refusal(method: string, path: string, init?: Init): Promise<Problem> {
    const response = await this.request(method, path, init);
    if (response.ok) throw new Error(`${method} ${path} was not refused`);
    return response.json() as Promise<Problem>;
  }

  get<Body>(path: string): Promise<Body> {
    return this.json('GET', path);
  }

  post<Body>(path: string, json: object = {}): Promise<Body> {
    return this.json('POST', path, { json });
  }

  /** Every item of a paged route. */
  async items<Item>(path: string, query: Record<string, string> = {}): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; ; page++) {
      const found = await this.get<Page<Item>>(
        `${path}?${new URLSearchParams({ ...query, page: `${page}`, page_size: '500' })}`,
      );
      items.push(...found.items);
      if (found.items.length < 500) return items;
    }
  }

  /** Uploads a file, and gives the response. */
  upload(
    route: string,
    content: Content,
    options?: Options,
    { name = 'input.xlsx', headers }: Sending = {},
  ): Promise<Response> {
    return this.request('POST', route, { body: formOf(content, name, options), headers });
  }

  /** Uploads a file, and gives its new task. */
  submit(
    route: string,
    content: Content,
    options?: Options,
    { name = 'input.xlsx', headers }: Sending = {},
  ): Promise<Task> {
    return this.json('POST', route, { body: formOf(content, name, options), headers });
  }

  /** Uploads a file, and gives its task once it has ended or asks. */
  async run(route: string, content: Content, options?: Options, more?: Sending): Promise<Task> {
    return this.wait(await this.submit(route, content, options, more));
  }

  /** `answer`, `cancel`, `retry` or `undo`. */
  act(task: TaskId, verb: string, json?: object): Promise<Task> {
    return this.post(`/tasks/${task.task_id}/${verb}`, json);
  }

  read(task: TaskId): Promise<Task> {
    return this.get(`/tasks/${task.task_id}`);
  }

  /** The task once it passes `test`: by default, once it has ended or asks. Outlasts a restart of the API. */
  async wait(task: Task, test = isResting): Promise<Task> {
    let now = task;
    await until(`task ${task.task_id} to get there`, async () => {
      const response = await this.request('GET', `/tasks/${task.task_id}`).catch(() => undefined);
      if (!response || response.status >= 429) return false;
      now = (await response.json()) as Task;
      return !response.ok || test(now) || isTerminal(now.status);
    });
    if (!test(now)) throw new Error(`The task ended first: ${summary(now)}`);
    return now;
  }

  /** Each task that the server pushes, until it closes the stream. */
  async *events(task: TaskId, init?: Init): AsyncGenerator<Task> {
    const response = await this.request('GET', `/tasks/${task.task_id}/events`, init);
    if (response.status !== 200 || !response.body) throw new Error(`The stream answered ${response.status}`);
    let unread = '';
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const events = (unread + chunk).split('\n\n');
      unread = events.pop() ?? '';
      for (const event of events) {
        if (!event.startsWith('event: ping'))
          yield JSON.parse(event.slice(event.indexOf('data: ') + 'data: '.length)) as Task;
      }
    }
  }

  /** The bytes at a task's or a part's `download_url`. */
  async download(source: Pick<Task, 'download_url'>): Promise<Buffer> {
    if (!source.download_url) throw new Error(`Nothing to download: ${summary(source)}`);
    const response = await this.request('GET', source.download_url);
    if (!response.ok) throw new Error(`The download answered ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  }
}
