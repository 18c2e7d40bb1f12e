import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { startCluster } from '../support/cluster.js';
import { familyOf, whilePaused } from '../support/processes.js';
import { lacks } from '../support/programs.js';
import { formOf, lastOf, User } from '../support/user.js';
import { BY_REGION, filesIn, isRunning, orders, SPLIT_WELL, storyOf, untilReady, withJobsHeld } from './helpers.js';

const LEASE_SECONDS = 3;

describe.skipIf(lacks('postgres', 'redis'))('outages', () => {
  let cluster, user;
  let idle, minuteHasPassed;

  beforeAll(async () => {
    // With so long a lease its worker never looks at the table unasked: work can only come through Bull.
    idle = await startCluster({ env: { SHEETMILL_LEASE_SECONDS: '10000', SHEETMILL_CONCURRENCY: '1' } });
    await idle.redis.kill();
    minuteHasPassed = sleep(60_000); // while the other tests run
    cluster = await startCluster({ env: { SHEETMILL_LEASE_SECONDS: `${LEASE_SECONDS}`, SHEETMILL_CONCURRENCY: '1' } });
  });
  afterAll(() => Promise.all([cluster?.stop(), idle?.stop()]));
  beforeEach(async () => {
    user = await User.at(cluster.apis[0].url);
  });

  it('accepts, runs and streams a task while Redis is down', async ({ onTestFinished }) => {
    await cluster.redis.kill();
    onTestFinished(() => cluster.redis.start());
    const task = await user.submit('/splits', orders, BY_REGION);
    expect(await lastOf(user.events(task))).toMatchObject({ ...SPLIT_WELL, attempt: 1 });
  });

  it('accepts, runs and streams a task while Redis is frozen', async () => {
    await whilePaused([cluster.redis.pid], async () => {
      const task = await user.submit('/splits', orders, BY_REGION);
      expect(await lastOf(user.events(task))).toMatchObject({ ...SPLIT_WELL, attempt: 1 });
    });
  });

  it('answers 503 while the database is down, keeps nothing of the upload, and recovers by itself', async () => {
    const files = filesIn(cluster.dataFolder);
    await cluster.postgres.kill();
    const response = await user.upload('/splits', orders, BY_REGION);
    expect([response.status, (await response.json()).code]).toEqual([503, 'unavailable']);
    expect(response.headers.get('Retry-After')).toBe('2');
    expect(await user.refusal('GET', '/tasks')).toMatchObject({ status: 503 });
    expect((await fetch(`${user.url}/readyz`)).status).toBe(503);
    expect((await fetch(`${user.url}/healthz`)).status).toBe(200);
    expect(files).toEqual(expect.arrayContaining(filesIn(cluster.dataFolder)));

    await cluster.postgres.start();
    await untilReady(user.url);
    expect(await user.run('/splits', orders, BY_REGION)).toMatchObject(SPLIT_WELL);
  });

  it('keeps a running task and its stream through a database outage longer than the lease', async () => {
    const { task, ending } = await withJobsHeld(cluster.workers[0], async () => {
      const task = await user.wait(await user.submit('/splits', orders, BY_REGION), isRunning);
      const events = user.events(task);
      await events.next();
      await cluster.postgres.kill();
      await sleep(LEASE_SECONDS * 1500);
      return { task, ending: lastOf(events) };
    });
    await cluster.postgres.start();
    expect(await ending).toMatchObject(SPLIT_WELL);
    expect(await storyOf(cluster, task)).toEqual(['created', 'started', 'ended']);
  });

  it('answers 503 when the database falls silent without closing its connections', async () => {
    await Promise.all(Array.from({ length: 5 }, () => user.get('/tasks'))); // leaves open connections in the pool
    await whilePaused(await familyOf(cluster.postgres.pid), async () => {
      const body = formOf(orders, 'orders.xlsx', BY_REGION);
      expect(await user.refusal('POST', '/splits', { body })).toMatchObject({ status: 503 });
    });
    await untilReady(user.url);
    expect(await user.run('/splits', orders, BY_REGION)).toMatchObject(SPLIT_WELL);
  });

  it('takes work through Bull again after Redis was down for a minute', async () => {
    await minuteHasPassed;
    const patient = await User.at(idle.apis[0].url);
    await idle.redis.start();
    expect(await patient.run('/splits', orders, BY_REGION)).toMatchObject(SPLIT_WELL);
  });
});
