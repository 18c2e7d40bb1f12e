/** The weekly files that delete while faults strike, and the webhook that must hear of every task. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Sql, Task, WebhookEvent } from '#contract';
import { type Receiver, startReceiver } from '../support/receiver.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { differs } from './check-results.js';

const PATIENCE_MS = 300_000;
const STORED = 5000;
const CANCELLED_EVERY = 4;
const SCHEMA = {
  fields: [
    { name: 'id', type: 'integer' },
    { name: 'week', type: 'integer' },
  ],
  primaryKey: 'id',
};

/** Each record is stored with the week 1. The file lacks every seventh, changes every third, and adds a hundred. */
const FILE = Array.from({ length: STORED + 100 }, (_, id) => [id, id % 3 === 0 ? 2 : 1]).filter(([id]) => id % 7 !== 0);
const LACKING = Math.ceil(STORED / 7);

const datasetOf = (index: number): string => `register_${index}`;

export class Registers {
  private readonly imports: Promise<Task>[] = [];
  /** The receiver turns the first call of each id away, and takes the next. */
  private readonly refused = new Set<string>();
  private readonly taken = new Set<string>();
  private receiver?: Receiver;
  private urls: string[] = [];
  private turn = 0;

  constructor(private readonly adminKey: string) {}

  /** Adds the webhook and fills the datasets, before any task or fault. */
  async prepare(urls: string[], sql: Sql, count: number): Promise<void> {
    this.urls = urls;
    this.receiver = await startReceiver(({ headers: { 'webhook-id': id } }, response) => {
      response.writeHead(this.refused.has(id) ? 200 : 503).end();
      (this.refused.has(id) ? this.taken : this.refused).add(id);
    });
    await this.admin().post('/admin/webhooks', { url: this.receiver.url });
    for (let index = 0; index < count; index++) {
      await this.admin().json('PUT', `/admin/datasets/${datasetOf(index)}`, { json: SCHEMA });
      await sql.query(`INSERT INTO records_${datasetOf(index)} (id, week) SELECT generate_series(0, ${STORED - 1}), 1`);
    }
  }

  startNext(): void {
    this.imports.push(this.runImport(this.imports.length));
  }

  async finish(): Promise<void> {
    await Promise.all(this.imports);
  }

  async check(sql: Sql): Promise<string[]> {
    const faults: string[] = [];
    for (const [index, task] of (await Promise.all(this.imports)).entries()) {
      const found = await checkDeletions(sql, index, task);
      faults.push(...found.map((fault) => `weekly file ${index} (${task.task_id}): ${fault}`));
    }
    const isAllTold = async (): Promise<boolean> => (await this.checkWebhook(sql)).length === 0;
    await until('every event is delivered', isAllTold, 120_000).catch(() => undefined);
    return [...faults, ...(await this.checkWebhook(sql))];
  }

  close(): void {
    this.receiver?.close();
  }

  private async runImport(index: number): Promise<Task> {
    const insist = <Result>(what: string, request: (admin: User) => Promise<Result | undefined>): Promise<Result> =>
      until(
        what,
        () =>
          sleep(100)
            .then(() => request(this.admin()))
            .catch(() => undefined),
        PATIENCE_MS,
      );
    const options = { dataset: datasetOf(index), update_existing: true, missing: 'delete' };
    const sending = { name: 'week.csv', headers: { 'Idempotency-Key': `week-${index}` } };
    const task = await insist('a weekly file is accepted', (admin) =>
      admin.submit('/imports', ['id,week', ...FILE].join('\n'), options, sending),
    );
    return insist('a weekly file has ended', async (admin) => {
      const now = await admin.read(task);
      if (index % CANCELLED_EVERY === 1 && now.result?.total_count && !now.finished_at) await admin.act(task, 'cancel');
      return now.finished_at ? now : undefined;
    });
  }

  /** Each question and each end was delivered, under one id. Nothing else was told. */
  private async checkWebhook(sql: Sql): Promise<string[]> {
    const due = await sql.query<{ event: string }>(
      `SELECT concat_ws(' ', task_id, version, status) AS event FROM task_events
       WHERE status NOT IN ('queued', 'running') AND event <> 'expired'`,
    );
    const ids = new Map(due.map(({ event }) => [event, new Set<string>()]));
    const faults: string[] = [];
    for (const { body, headers } of this.receiver!.calls) {
      const { task_id, version, status } = (JSON.parse(body) as WebhookEvent).data;
      if (!ids.get(`${task_id} ${version} ${status}`)?.add(headers['webhook-id']))
        faults.push(`a webhook told of ${body}`);
    }
    for (const [event, [id, ...others]] of ids) {
      if (!this.taken.has(id)) faults.push(`no webhook delivered ${event}`);
      if (others.length > 0) faults.push(`${event} was told under several ids`);
    }
    return faults;
  }

  private admin(): User {
    return new User(this.urls[this.turn++ % this.urls.length], this.adminKey);
  }
}

/** The rows that it counts are written. The records that its file lacks are all deleted, each noted once, or none is. */
async function checkDeletions(sql: Sql, index: number, { task_id, status, result }: Task): Promise<string[]> {
  const { total_count = 0, deleted = 0 } = result ?? {};
  // A task whose worker died for the third time may have made its last commit.
  const hasDeleted = status === 'success' || (status === 'interrupted' && deleted > 0);
  const expected = new Map(hasDeleted ? [] : Array.from({ length: STORED }, (_, id) => [id, 1]));
  for (const [id, week] of hasDeleted ? FILE : FILE.slice(0, total_count)) expected.set(id, week);

  const name = datasetOf(index);
  const stored = await sql.query<{ id: number; week: number }>(
    `SELECT id::integer, week::integer FROM records_${name}`,
  );
  const [{ noted, undoable }] = await sql.query(
    `SELECT (SELECT count(*)::integer FROM deleted_records WHERE dataset = $1) AS noted,
            (SELECT count(*)::integer FROM task_items, jsonb_array_elements(item -> 'records')
             WHERE task_id = $2 AND list = 'deletions') AS undoable`,
    [name, task_id],
  );
  return [
    ...(status === 'error' ? ['ended as error'] : []),
    ...differs('stored records', new Map(stored.map(({ id, week }) => [id, week])), expected),
    ...differs('deleted, noted, undoable', [deleted, noted, undoable], Array(3).fill(hasDeleted ? LACKING : 0)),
  ];
}
