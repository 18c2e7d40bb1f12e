import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { entriesOf } from '../support/books/index.js';
import { describeBothWays, startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { BY_REGION, freezeJobProcess, isAlive, isRunning, jobProcesses, orders } from './helpers.js';

describeBothWays('a running task', (way) => {
  let system, user;
  beforeAll(async () => {
    system = await startSystem({ way, env: { SHEETMILL_CONCURRENCY: '1', SHEETMILL_LEASE_SECONDS: '4' } });
  });
  afterAll(() => system?.stop());
  beforeEach(async () => {
    user = await User.at(system.url);
  });

  async function frozenTask() {
    await user.run('/splits', orders(), BY_REGION); // so the job process is the one that stays
    const job = await freezeJobProcess(system);
    return { job, task: await user.wait(await user.submit('/splits', orders(), BY_REGION), isRunning) };
  }

  async function expectWhole(task, attempt) {
    const ended = await user.wait(task);
    expect(ended).toMatchObject({ status: 'success', attempt });
    expect(Object.keys(entriesOf(await user.download(ended)))).toHaveLength(4);
  }

  it('gives way to requests and to the renewal of its lease', async () => {
    await user.run('/splits', orders(), BY_REGION);
    const [job] = jobProcesses(system);
    for (const role of ['api', 'worker']) expect(getPriority(job)).toBeGreaterThan(getPriority(system.pidOf(role)));
  });

  it('finishes when the API is killed', async () => {
    const { job, task } = await frozenTask();
    await system.kill('api');
    process.kill(job, 'SIGCONT');
    await expectWhole(task, 1);
  });

  it('runs again when its worker is killed, whose job process goes too', async () => {
    const { job, task } = await frozenTask();
    await system.kill('worker');
    if (isAlive(job)) process.kill(job, 'SIGCONT');
    await expectWhole(task, 2);
    await until('the orphan has gone', () => !isAlive(job));
    const { items } = await user.get(`/tasks/${task.task_id}/timeline`);
    expect(items.map(({ event }) => event)).toEqual(['created', 'started', 'lost', 'started', 'ended']);
  });

  it('is interrupted by the third death, and can be retried', async () => {
    const { job, task } = await frozenTask();
    // As a pipe that nobody writes to, the upload holds up each later attempt.
    const [{ input_key }] = await system.sql('SELECT input_key FROM tasks WHERE id = $1', [task.task_id]);
    const upload = join(system.dataFolder, 'files', input_key);
    const content = readFileSync(upload);
    rmSync(upload);
    execFileSync('mkfifo', [upload]);
    process.kill(job, 'SIGKILL');
    // A task is running a moment before it has a process, so one kill for each attempt could miss.
    await until('the task has ended', async () => {
      const now = await user.read(task);
      for (const pid of isRunning(now) ? jobProcesses(system) : []) spawnSync('kill', ['-KILL', String(pid)]);
      return now.finished_at;
    });
    expect(await user.wait(task)).toMatchObject({ status: 'interrupted', error_code: 'worker_died', attempt: 3 });
    rmSync(upload);
    writeFileSync(upload, content);
    await expectWhole(await user.act(task, 'retry'), 1);
  });

  it('is cancelled at once, and its job is killed', async () => {
    const frozen = await frozenTask();
    let [task, cancelled] = [frozen.task, undefined];
    // A task that is cancelled before it has a process kills none. Its retry then gets the frozen one.
    for (let tries = 0; tries < 10 && isAlive(frozen.job); tries++) {
      cancelled = await user.act(task, 'cancel');
      task = await user.wait(await user.act(task, 'retry'), ({ status }) => status !== 'queued');
    }
    expect(isAlive(frozen.job)).toBe(false);
    await expectWhole(task, 1);
    expect(await user.read(cancelled)).toEqual(cancelled);
  });
});
