/** Separate `sheetmill api` and `sheetmill worker` processes on a private PostgreSQL and Redis, with no supervisor. */
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { build, cleanEnvironment, removeFolder, SHEETMILL, temporaryFolder, UNTHROTTLED } from './project.js';
import { freePort, queryOnce, type Service, startPostgres, startRedis } from './services.js';

type Environment = Record<string, string>;

/** One API or worker. After it has ended, `start` brings it back with the same settings. */
export class Member {
  readonly url: string;
  private child?: ChildProcess;
  private output = '';

  constructor(
    readonly role: 'api' | 'worker',
    readonly env: Environment,
    private readonly command: string,
  ) {
    this.url = `http://127.0.0.1:${env.PORT}`;
  }

  get isRunning(): boolean {
    return this.child !== undefined;
  }

  get pid(): number {
    if (!this.child?.pid) throw new Error(`This ${this.role} is not running. It said:\n${this.output.slice(-2000)}`);
    return this.child.pid;
  }

  log(): string {
    return this.output;
  }

  async start(): Promise<this> {
    const env = { ...cleanEnvironment(), ...this.env };
    const child = fork(this.command, [this.role], { env, execArgv: [], silent: true });
    this.child = child;
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (this.output += String(text)));
    await new Promise((resolve, reject) => {
      child.once('message', resolve).once('exit', () => {
        this.child = undefined;
        reject(new Error(`The ${this.role} ended at its start:\n${this.output}`));
      });
    });
    return this;
  }

  /** Gives its exit code. */
  async end(signal: 'SIGTERM' | 'SIGKILL'): Promise<number | null> {
    if (!this.child) return null;
    const ended = once(this.child, 'exit');
    this.child.kill(signal);
    return (await ended)[0] as number | null;
  }
}

export interface ClusterOptions {
  apis?: number;
  workers?: number;
  env?: Environment;
  /** Each member gets a data folder of its own, as on separate machines. */
  apart?: boolean;
  /** Another copy of `bin/sheetmill.js`. */
  command?: string;
}

export class Cluster {
  readonly apis: Member[] = [];
  readonly workers: Member[] = [];
  readonly dataFolder = temporaryFolder('cluster');

  constructor(
    readonly postgres: Service,
    readonly redis: Service,
    private readonly options: ClusterOptions,
  ) {}

  get members(): Member[] {
    return [...this.apis, ...this.workers];
  }

  async add(role: Member['role'], env: Environment = {}): Promise<Member> {
    const PORT = String(await freePort());
    const settings = {
      PORT,
      SHEETMILL_DATA: this.options.apart ? join(this.dataFolder, PORT) : this.dataFolder,
      DATABASE_URL: this.postgres.url,
      REDIS_URL: this.redis.url,
      ...UNTHROTTLED,
      ...this.options.env,
      ...env,
    };
    const member = new Member(role, settings, this.options.command ?? SHEETMILL);
    (role === 'api' ? this.apis : this.workers).push(member);
    return member.start();
  }

  sql<Row = Record<string, unknown>>(sql: string, params?: unknown[]): Promise<Row[]> {
    return queryOnce({ connectionString: this.postgres.url }, sql, params);
  }

  /** The workers that hold a task now: any task, or this one. A worker's name has its process id in it. */
  async busyWorkers(taskId?: string): Promise<Member[]> {
    const holders = await this.sql<{ actor: string }>(
      `SELECT actor FROM tasks JOIN task_events events ON task_id = id AND events.attempt = tasks.attempt
       WHERE tasks.status = 'running' AND event = 'started' AND id = coalesce($1, id)`,
      [taskId],
    );
    return this.workers.filter(
      (worker) => worker.isRunning && holders.some(({ actor }) => actor.includes(`-${worker.pid}-`)),
    );
  }

  log(): string {
    return this.members.map((member) => member.log()).join('');
  }

  /** Ends everything, and deletes the data. */
  async stop(): Promise<void> {
    await Promise.all(this.members.map((member) => member.end('SIGKILL')));
    await Promise.all([this.postgres.remove(), this.redis.remove()]);
    removeFolder(this.dataFolder);
  }
}

/** All members start at once, on an empty database. */
export async function startCluster(options: ClusterOptions = {}): Promise<Cluster> {
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis(), build('server')]);
  const cluster = new Cluster(postgres, redis, options);
  const { apis = 1, workers = 1 } = options;
  const roles = [...Array<'api'>(apis).fill('api'), ...Array<'worker'>(workers).fill('worker')];
  await Promise.all(roles.map((role) => cluster.add(role))).catch(async (error: unknown) => {
    await cluster.stop();
    throw error;
  });
  return cluster;
}
