/** A whole Sheetmill, started as `sheetmill` starts it. Free of Vitest, so that benchmarks can use it too. */
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { connectionConfig } from '#platform/database/connection';
import { seedDataFolder } from './embedded-template.js';
import { build, cleanEnvironment, removeFolder, SHEETMILL, temporaryFolder, UNTHROTTLED } from './project.js';
import { freePort, queryOnce, type Service, startPostgres, startRedis } from './services.js';
import { until } from './wait.js';

export type Way = 'embedded' | 'server';
export type Role = 'supervisor' | 'database' | 'api' | 'worker';

export interface SystemOptions {
  /** `server` brings a private PostgreSQL and Redis, unless `env` names others. Default `embedded`. */
  way?: Way;
  env?: Record<string, string>;
}

const ADMIN_KEY = 'admin-key-only-for-tests-0123456789';

export class System {
  readonly url: string;
  readonly adminKey: string;
  readonly dataFolder: string;
  private supervisor?: ChildProcess;
  private readonly pids = new Map<Role, number | undefined>();
  private output = '';

  constructor(
    /** Its settings. A change takes effect at the next `start`. */
    readonly env: Record<string, string>,
    private readonly folder: string,
    readonly postgres?: Service,
    readonly redis?: Service,
  ) {
    this.url = `http://127.0.0.1:${env.PORT}`;
    this.adminKey = env.SHEETMILL_ADMIN_KEY;
    this.dataFolder = env.SHEETMILL_DATA;
  }

  /** Waits until it is ready. After `halt`, or a kill of the supervisor, it starts again on the same port and data. */
  async start(): Promise<void> {
    const supervisor = fork(SHEETMILL, { env: { ...cleanEnvironment(), ...this.env }, execArgv: [], silent: true });
    this.supervisor = supervisor;
    this.pids.set('supervisor', supervisor.pid);
    for (const stream of [supervisor.stdout, supervisor.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    }
    await new Promise<void>((resolve, reject) => {
      supervisor.on('message', ({ type, role, pid }: { type: string; role: Role; pid: number }) => {
        if (type === 'started') this.pids.set(role, pid);
        if (type === 'ready') resolve();
      });
      // Its children share its output, so this comes only when they too have ended.
      supervisor.on('close', () => {
        if (this.supervisor === supervisor) this.supervisor = undefined;
        reject(new Error(`Sheetmill ended at its start:\n${this.output}`));
      });
    });
  }

  sql<Row = Record<string, unknown>>(sql: string, params?: unknown[]): Promise<Row[]> {
    return queryOnce(
      connectionConfig({ databaseUrl: this.env.DATABASE_URL, dataFolder: this.dataFolder }),
      sql,
      params,
    );
  }

  pidOf(role: Role): number {
    const pid = (role === 'database' ? this.postgres?.pid : undefined) ?? this.pids.get(role);
    if (pid === undefined) throw new Error(`There is no ${role} process`);
    return pid;
  }

  /** Crashes a process, and returns once its successor has been started. The supervisor gets none. */
  async kill(role: Role): Promise<void> {
    if (role === 'database' && this.postgres) {
      await this.postgres.kill();
      await this.postgres.start();
      return;
    }
    const pid = this.pidOf(role);
    process.kill(pid, 'SIGKILL');
    await until(`the ${role} is gone`, () => (role === 'supervisor' ? !this.supervisor : this.pidOf(role) !== pid));
  }

  /** Waits until an upload would be accepted, as after a kill of the API or the database. */
  async ready(): Promise<void> {
    await until('Sheetmill is ready', async () => (await fetch(`${this.url}/readyz`).catch(() => null))?.ok);
  }

  /** Stops Sheetmill as Ctrl-C does, and keeps its data and servers. */
  async halt(): Promise<void> {
    if (!this.supervisor) return;
    const closed = once(this.supervisor, 'close');
    this.supervisor.send({ type: 'stop', now: true }, () => {});
    await closed;
  }

  /** Ends everything, and deletes the data. */
  async stop(): Promise<void> {
    await this.halt();
    await Promise.all([this.postgres?.remove(), this.redis?.remove()]);
    removeFolder(this.folder);
  }

  /** All that its processes have printed. */
  log(): string {
    return this.output;
  }
}

/** Gives a system its folder and servers, without starting it. */
export async function prepareSystem({ way = 'embedded', env = {} }: SystemOptions = {}): Promise<System> {
  const folder = temporaryFolder('system');
  const [postgres, redis] = await Promise.all([
    way === 'server' && env.DATABASE_URL === undefined ? startPostgres() : undefined,
    way === 'server' && env.REDIS_URL === undefined ? startRedis() : undefined,
    build('server'),
  ]);
  const settings: Record<string, string> = {
    PORT: String(await freePort()),
    SHEETMILL_DATA: join(folder, 'data'),
    SHEETMILL_ADMIN_KEY: ADMIN_KEY,
    ...UNTHROTTLED,
    ...(postgres && { DATABASE_URL: postgres.url }),
    ...(redis && { REDIS_URL: redis.url }),
    ...env,
  };
  if (!settings.DATABASE_URL) await seedDataFolder(settings.SHEETMILL_DATA);
  return new System(settings, folder, postgres, redis);
}

export async function startSystem(options?: SystemOptions): Promise<System> {
  const system = await prepareSystem(options);
  await system.start().catch(async (error: unknown) => {
    await system.stop();
    throw error;
  });
  return system;
}
