import { isTerminal } from '#contract';
import { until } from './wait.js';

const isResting = (task) => isTerminal(task.status) || task.status === 'action_required';
const summary = ({ status, phase, error_code, message, action }) =>
  JSON.stringify({ status, phase, error_code, message, asks: action?.option });

/** A multipart upload: a list repeats its field, and anything else but text is JSON. */
export function formOf(content, name, options = {}) {
  const form = new FormData();
  form.set('file', new Blob([content]), name);
  for (const [option, value] of Object.entries(options)) {
    for (const one of [value ?? []].flat()) form.append(option, typeof one === 'string' ? one : JSON.stringify(one));
  }
  return form;
}

/** One owner, talking to the API as a script would: a guest with a cookie jar, or the holder of an API key. */
export class User {
  name;
  cookies = new Map();

  constructor(url, key) {
    this.url = url;
    this.key = key;
  }

  /** A new guest, or with `key` the key's account. */
  static async at(url, key) {
    const user = new User(url, key);
    user.name = (await user.get('/me')).name;
    return user;
  }

  /** The same owner, through another API process. */
  through(url) {
    return Object.assign(new User(url, this.key), { name: this.name, cookies: this.cookies });
  }

  get headers() {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    return { ...(cookie && { cookie }), ...(this.key && { authorization: `Bearer ${this.key}` }) };
  }

  /** `path` lies under /api/v1, unless it names that itself. Gives the response, whatever its status. */
  async request(method, path, { json, headers, ...init } = {}) {
    const address = path.includes('/api/') ? new URL(path, this.url) : `${this.url}/api/v1${path}`;
    const body = json === undefined ? {} : { 'content-type': 'application/json' };
    const response = await fetch(address, {
      method,
      body: json === undefined ? undefined : JSON.stringify(json),
      headers: { ...this.headers, ...body, ...headers },
      ...init,
    });
    for (const cookie of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(cookie);
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  /** The JSON of a successful response. */
  async json(method, path, init) {
    const response = await this.request(method, path, init);
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  }

  /** The status and problem of a refused request. */
  async refusal(method, path, init) {
    const response = await this.request(method, path, init);
    if (response.ok) throw new Error(`${method} ${path} was not refused`);
    return response.json();
  }

  get(path) {
    return this.json('GET', path);
  }

  post(path, json = {}) {
    return this.json('POST', path, { json });
  }

  /** Every item of a paged route. */
  async items(path, query = {}) {
    const items = [];
    for (let page = 1; ; page++) {
      const found = await this.get(`${path}?${new URLSearchParams({ ...query, page, page_size: 500 })}`);
      items.push(...found.items);
      if (found.items.length < 500) return items;
    }
  }

  /** Uploads a file, and gives the response. */
  upload(route, content, options, { name = 'input.xlsx', headers } = {}) {
    return this.request('POST', route, { body: formOf(content, name, options), headers });
  }

  /** Uploads a file, and gives its new task. */
  submit(route, content, options, { name = 'input.xlsx', headers } = {}) {
    return this.json('POST', route, { body: formOf(content, name, options), headers });
  }

  /** Uploads a file, and gives its task once it has ended or asks. */
  async run(route, content, options, more) {
    return this.wait(await this.submit(route, content, options, more));
  }

  /** `answer`, `cancel`, `retry` or `undo`. */
  act(task, verb, json) {
    return this.post(`/tasks/${task.task_id}/${verb}`, json);
  }

  read(task) {
    return this.get(`/tasks/${task.task_id}`);
  }

  /** The task once it passes `test`: by default, once it has ended or asks. Outlasts a restart of the API. */
  async wait(task, test = isResting) {
    let now = task;
    await until(`task ${task.task_id} to get there`, async () => {
      const response = await this.request('GET', `/tasks/${task.task_id}`).catch(() => undefined);
      if (!response || response.status >= 429) return false;
      now = await response.json();
      return !response.ok || test(now) || isTerminal(now.status);
    });
    if (!test(now)) throw new Error(`The task ended first: ${summary(now)}`);
    return now;
  }

  /** Each task that the server pushes, until it closes the stream. */
  async *events(task, init) {
    const response = await this.request('GET', `/tasks/${task.task_id}/events`, init);
    if (response.status !== 200) throw new Error(`The stream answered ${response.status}`);
    let unread = '';
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const events = (unread + chunk).split('\n\n');
      unread = events.pop();
      for (const event of events) {
        if (!event.startsWith('event: ping')) yield JSON.parse(/^data: (.*)$/m.exec(event)[1]);
      }
    }
  }

  /** The bytes at a task's or a part's `download_url`. */
  async download(source) {
    if (!source.download_url) throw new Error(`Nothing to download: ${summary(source)}`);
    const response = await this.request('GET', source.download_url);
    if (!response.ok) throw new Error(`The download answered ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  }
}
