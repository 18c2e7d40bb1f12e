import { randomBytes } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { S3FileStore } from '#platform/files/s3-file-store';
import { MEGABYTE } from '#platform/settings';
import { MARK_KEY } from '#platform/files/keys';
import { startCluster } from '../support/cluster.js';
import { lacks } from '../support/programs.js';
import { startS3 } from '../support/services.js';
import { lastOf, User } from '../support/user.js';
import { until } from '../support/wait.js';
import { BY_REGION, filesIn, halfAnUpload, isRunning, orders, SPLIT_WELL, storyOf, withJobsHeld } from './helpers.js';

describe.skipIf(lacks('postgres', 'redis', 'seaweedfs'))('machines that share a bucket and no disk', () => {
  let s3, bucket, cluster, here, there;
  beforeAll(async () => {
    s3 = await startS3();
    const env = { ...s3.env, AWS_EC2_METADATA_DISABLED: 'true', SHEETMILL_CONCURRENCY: '1' };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    bucket = new S3FileStore({ url: env.SHEETMILL_S3_URL, endpoint: s3.url });
    cluster = await startCluster({ apis: 2, workers: 1, apart: true, env });
  });
  afterAll(() => Promise.all([cluster?.stop(), s3?.remove()]));
  beforeEach(async () => {
    here = await User.at(cluster.apis[0].url);
    there = here.through(cluster.apis[1].url);
  });

  async function keys() {
    const found = [];
    for await (const { key } of bucket.list()) if (key !== MARK_KEY) found.push(key);
    return found;
  }

  it('migrates once, though all start at the same moment', async () => {
    const runs = await cluster.sql('SELECT count(*)::integer AS times FROM migrations GROUP BY name');
    expect(new Set(runs.map(({ times }) => times))).toEqual(new Set([1]));
    expect(cluster.log()).not.toMatch(/"level":"(warn|error)"/);
  });

  it('streams and downloads through one API what was uploaded through the other', async () => {
    const events = await withJobsHeld(cluster.workers[0], async () => {
      const events = there.events(await here.submit('/splits', orders, BY_REGION));
      expect((await events.next()).value.status).toMatch(/queued|running/);
      return events;
    });
    const task = await lastOf(events);
    expect(task).toMatchObject(SPLIT_WELL);

    const zip = unzipSync(await there.download(task));
    for (const part of await here.items(`/tasks/${task.task_id}/parts`)) {
      expect((await here.download(part)).equals(zip[part.file])).toBe(true);
    }
    expect(Object.keys(zip)).toHaveLength(3);
    await until('no machine keeps a file', () => filesIn(cluster.dataFolder).length === 0);
  });

  it('lets one of two simultaneous uploads in', async () => {
    const task = await withJobsHeld(cluster.workers[0], async () => {
      const responses = await Promise.all([here, there].map((user) => user.upload('/splits', orders, BY_REGION)));
      expect(responses.map(({ status }) => status).sort()).toEqual([202, 409]);
      return responses.find(({ ok }) => ok).json();
    });
    expect(await there.wait(task)).toMatchObject(SPLIT_WELL);
  });

  it('keeps nothing in the bucket of an upload that is cut off halfway', async () => {
    const before = await keys();
    const upload = halfAnUpload(here, randomBytes(14 * MEGABYTE));
    await until('a part has arrived', async () => (await keys()).length > before.length);
    upload.cut();
    await expect.poll(keys).toEqual(before);
    expect(await there.items('/tasks')).toEqual([]);
  });

  it('on SIGTERM closes an API’s streams, and finishes the upload that it is receiving', async () => {
    const [api] = cluster.apis;
    const asking = await here.run('/splits', orders, {});
    const events = here.events(asking);
    await events.next();
    const uploader = await User.at(api.url);
    const before = await keys();
    const upload = halfAnUpload(uploader, randomBytes(12 * MEGABYTE));
    await until('a part has arrived', async () => (await keys()).length > before.length);

    const exit = api.end('SIGTERM');
    expect(await events.next()).toEqual({ done: true });
    const response = await upload.finish();
    expect(response.statusCode).toBe(202);
    const accepted = await json(response);
    expect(await exit).toBe(0);

    expect(await uploader.through(there.url).wait(accepted)).toMatchObject({ error_code: 'unreadable_file' });
    await there.act(asking, 'answer', BY_REGION);
    expect(await lastOf(there.events(asking))).toMatchObject(SPLIT_WELL);
    await api.start();
  });

  it('answers 503 while the bucket is down, and a running task waits for it', async () => {
    const [worker] = cluster.workers;
    const task = await withJobsHeld(worker, async () => {
      const task = await here.wait(await here.submit('/splits', orders, BY_REGION), isRunning);
      await s3.kill();
      return task;
    });
    const other = await User.at(there.url);
    for (const content of [orders, randomBytes(12 * MEGABYTE)]) {
      const response = await other.upload('/splits', content, BY_REGION);
      expect([response.status, (await response.json()).code]).toEqual([503, 'unavailable']);
    }
    await s3.start();
    expect(await there.wait(task)).toMatchObject(SPLIT_WELL);
    expect(await storyOf(cluster, task)).toEqual(['created', 'started', 'ended']);
  });
});
