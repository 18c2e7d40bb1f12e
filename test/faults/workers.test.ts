import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { uploadOf } from '../chaos/workload.js';
import { startCluster } from '../support/cluster.js';
import { whilePaused } from '../support/processes.js';
import { lacks } from '../support/programs.js';
import { lastOf, User } from '../support/user.js';
import { until } from '../support/wait.js';
import { BY_REGION, filesIn, isRunning, orders, SPLIT_WELL, storyOf, withJobsHeld } from './helpers.js';

describe.skipIf(lacks('postgres', 'redis'))('workers', () => {
  let cluster, user;
  beforeAll(async () => {
    cluster = await startCluster({ workers: 0, env: { SHEETMILL_LEASE_SECONDS: '4', SHEETMILL_CONCURRENCY: '1' } });
  });
  afterAll(() => cluster?.stop());
  beforeEach(async () => {
    user = await User.at(cluster.apis[0].url);
  });
  afterEach(() => Promise.all(cluster.workers.map((worker) => worker.end('SIGTERM'))));

  const startSplit = async () => user.wait(await user.submit('/splits', orders, BY_REGION), isRunning);
  const isDraining = (worker) => until('the worker drains', () => worker.log().includes('Stopping'));

  it('lets a paused worker change nothing when it wakes after its tasks were given away', async () => {
    const sleeper = await cluster.add('worker', { SHEETMILL_CONCURRENCY: '2' });
    const persons = uploadOf({ index: 0, kind: 'import', rows: 2000 });
    const results = () => filesIn(cluster.dataFolder).filter((file) => /results|work/.test(file));

    const ended = await withJobsHeld(sleeper, async () => {
      const load = await user.submit(persons.route, persons.content, persons.options, { name: persons.name });
      const tasks = [await startSplit(), await user.wait(load, isRunning)];
      return whilePaused([sleeper.pid], async () => {
        const successor = await cluster.add('worker');
        const ended = await Promise.all(tasks.map((task) => user.wait(task)));
        await successor.end('SIGTERM');
        return ended;
      });
    });
    expect(ended).toMatchObject([SPLIT_WELL, { status: 'success', result: { inserted: 2000, failure_count: 0 } }]);
    const zip = await user.download(ended[0]);

    // It goes back to work, and a drain waits for whatever it still had in hand.
    expect(await user.run('/splits', orders, BY_REGION)).toMatchObject(SPLIT_WELL);
    await sleeper.end('SIGTERM');
    for (const task of ended) {
      expect(await user.read(task)).toEqual(task);
      expect(await storyOf(cluster, task)).toEqual(['created', 'started', 'lost', 'started', 'ended']);
    }
    expect((await user.download(ended[0])).equals(zip)).toBe(true);
    expect(results()).toHaveLength(2);
  });

  it('gives up on a file that kills its job every time, while other tasks go on', async () => {
    await cluster.add('worker', { NODE_OPTIONS: `--import=${new URL('poison.js', import.meta.url).href}` });
    const poisoned = await user.submit('/splits', orders, BY_REGION, { name: 'poison.xlsx' });
    const bystander = await User.at(user.url);
    expect(await bystander.run('/splits', orders, BY_REGION)).toMatchObject({ ...SPLIT_WELL, attempt: 1 });
    expect(await user.wait(poisoned)).toMatchObject({ status: 'interrupted', error_code: 'worker_died', attempt: 3 });
    expect(await user.run('/splits', orders, BY_REGION)).toMatchObject(SPLIT_WELL);
  });

  it('does not let one owner’s backlog starve another', async () => {
    const backlog = [];
    for (let count = 0; count < 6; count++)
      backlog.push(await user.submit('/splits', orders, { ...BY_REGION, queue: true }));
    const other = await User.at(user.url);
    const late = await other.submit('/splits', orders, BY_REGION);
    await cluster.add('worker');

    const ended = await Promise.all([other.wait(late), ...backlog.map((task) => user.wait(task))]);
    const inOrder = ended.toSorted((a, b) => a.started_at.localeCompare(b.started_at)).map(({ task_id }) => task_id);
    expect(inOrder).toEqual(backlog.toSpliced(1, 0, late).map(({ task_id }) => task_id));
  });

  it('passes an announcement on from a full worker to an idle one', async () => {
    // With so long a lease a worker never looks at the table unasked.
    const env = { SHEETMILL_LEASE_SECONDS: '10000' };
    const full = await cluster.add('worker', env);
    const held = await withJobsHeld(full, async () => {
      const held = await startSplit();
      await cluster.add('worker', env);
      // Redis serves the worker that has waited longest, which is the full one.
      const other = await User.at(user.url);
      expect(await other.run('/splits', orders, BY_REGION)).toMatchObject(SPLIT_WELL);
      return held;
    });
    expect(await user.wait(held)).toMatchObject(SPLIT_WELL);
  });

  it('finishes a running job on SIGTERM, and takes no other', async () => {
    const worker = await cluster.add('worker', { SHEETMILL_DRAIN_SECONDS: '100' });
    const { running, waiting, exit } = await withJobsHeld(worker, async () => {
      const running = await startSplit();
      const waiting = await user.submit('/splits', orders, { ...BY_REGION, queue: true });
      const exit = worker.end('SIGTERM');
      await isDraining(worker);
      return { running, waiting, exit };
    });
    expect(await exit).toBe(0);
    expect(await user.read(running)).toMatchObject({ ...SPLIT_WELL, attempt: 1 });
    expect(await user.act(waiting, 'cancel')).toMatchObject({ attempt: 0 });
  });

  it('hands back a job that outlasts the deadline, which never counts as a death', async () => {
    let task;
    const worker = await cluster.add('worker', { SHEETMILL_DRAIN_SECONDS: '0.2' });
    await withJobsHeld(worker, async () => {
      task = await startSplit();
      expect(await worker.end('SIGTERM')).toBe(0);
    });
    expect(await user.read(task)).toMatchObject({ status: 'queued' });
    await worker.start();
    expect(await lastOf(user.events(task))).toMatchObject({ ...SPLIT_WELL, attempt: 2 });
    expect(await storyOf(cluster, task)).toEqual(['created', 'started', 'released', 'started', 'ended']);
    expect(await cluster.sql('SELECT deaths FROM tasks WHERE id = $1', [task.task_id])).toEqual([{ deaths: 0 }]);
  });
});
