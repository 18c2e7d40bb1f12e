import { setTimeout as sleep } from 'node:timers/promises';
import { isTerminal, type Task } from '#contract';
import type { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { type Errand, type Upload, uploadOf } from './workload.js';

const RETRY_MS = 150;
/** A task that has not ended by then counts as lost. */
const PATIENCE_MS = 300_000;

/** Without a file, the options are the body. */
type Step = Pick<Upload, 'route' | 'options'> & Partial<Upload>;

/** One owner's errand, run as a careful script would: it repeats what failed, through the next API. */
export class Visit {
  taskId?: string;
  /** Every task that its streams gave, in order of arrival. */
  readonly seen: Task[] = [];
  /** Answers that no fault excuses. */
  readonly surprises: string[] = [];
  streams = 0;
  private turn: number;
  private stream = new AbortController();
  private readonly patience = AbortSignal.timeout(PATIENCE_MS);

  constructor(
    readonly errand: Errand,
    readonly user: User,
    private readonly urls: string[],
    private readonly upload?: Step,
  ) {
    this.turn = errand.index;
  }

  async submit(): Promise<void> {
    const { route, content, options, name } = this.upload ?? uploadOf(this.errand);
    const headers = { 'Idempotency-Key': `${this.errand.kind}-${this.errand.index}` };
    const response = await this.insist([202], (user) =>
      content
        ? user.upload(route, content, { ...options, ...(!this.upload && { queue: true }) }, { name, headers })
        : user.request('POST', route, { json: options, headers }),
    );
    this.taskId = (response as Task | undefined)?.task_id;
  }

  async follow(): Promise<void> {
    while (this.taskId && !this.sawTheEnd && !this.patience.aborted) {
      this.stream = new AbortController();
      const drop = (): void => this.dropStream();
      this.patience.addEventListener('abort', drop);
      await this.readStream(this.taskId).catch(() => sleep(RETRY_MS));
      this.patience.removeEventListener('abort', drop);
    }
  }

  /** The same owner's next step with this task. */
  next(kind: Errand['kind'], upload: Step): Visit {
    return new Visit({ ...this.errand, kind, twist: undefined }, this.user, this.urls, upload);
  }

  download(download_url: string): Promise<Buffer> {
    const attempt = (): Promise<Buffer | undefined> =>
      this.nextApi()
        .download({ download_url })
        .catch(() => undefined);
    return until(`${download_url} is downloaded`, attempt, PATIENCE_MS);
  }

  dropStream(): void {
    this.stream.abort();
  }

  private get sawTheEnd(): boolean {
    return isTerminal(this.seen.at(-1)?.status ?? 'queued');
  }

  private async readStream(task_id: string): Promise<void> {
    const last = this.seen.at(-1);
    const headers: Record<string, string> = last ? { 'Last-Event-ID': String(last.version) } : {};
    let opened = false;
    for await (const task of this.nextApi().events({ task_id }, { headers, signal: this.stream.signal })) {
      if (!opened) this.streams++;
      opened = true;
      this.seen.push(task);
      if (task.status === 'action_required') await this.act('answer', { column: 'Region' });
      if (task.status === 'running' && task.step && this.errand.twist === 'cancels') await this.act('cancel', {});
    }
  }

  /** 409 means that it had been done already, or that the task has ended. */
  private act(verb: string, json: object): Promise<unknown> {
    return this.insist([200, 409], (user) => user.request('POST', `/tasks/${this.taskId}/${verb}`, { json }));
  }

  /** Repeats a request while the API is away or says that it is. */
  private async insist(expected: number[], send: (user: User) => Promise<Response>): Promise<unknown> {
    while (!this.patience.aborted) {
      const answer = await send(this.nextApi())
        .then(async (response) => ({ status: response.status, body: await response.json() }))
        .catch(() => ({ status: 503, body: undefined }));
      if (expected.includes(answer.status)) return answer.body;
      if (answer.status !== 503) this.surprises.push(`${answer.status} ${JSON.stringify(answer.body)}`);
      if (answer.status < 500) return undefined;
      await sleep(RETRY_MS);
    }
    return undefined;
  }

  private nextApi(): User {
    return this.user.through(this.urls[this.turn++ % this.urls.length]);
  }
}
