import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { MEGABYTE } from '#platform/settings';
import { startCluster } from '../support/cluster.js';
import { lacks } from '../support/programs.js';
import { removeFolder, temporaryFolder } from '../support/project.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { BY_REGION, filesIn, halfAnUpload, isRunning, orders, SPLIT_WELL, withJobsHeld } from './helpers.js';

const PRIVATELY = ['--user', '--map-root-user', '--mount'];
const canMount = spawnSync('unshare', [...PRIVATELY, 'true']).status === 0;

/** A real file system of 8 MB. It is mounted in a namespace of its own, so it needs no root and goes with its holder. */
async function smallDisk() {
  const point = temporaryFolder('disk');
  const script = 'mount -t tmpfs -o size=8m tmpfs "$0" && echo mounted && exec cat';
  const holder = spawn('unshare', [...PRIVATELY, 'sh', '-c', script, point], { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(holder.stdout, 'data');
  const folder = `/proc/${holder.pid}/root${point}`;
  return {
    folder,
    fill() {
      const { bavail, bsize } = statfsSync(folder);
      writeFileSync(`${folder}/ballast`, Buffer.alloc(bavail * bsize));
    },
    makeRoom: () => rmSync(`${folder}/ballast`),
    async remove() {
      await once(holder.stdin.end() && holder, 'exit');
      removeFolder(point);
    },
  };
}

describe.skipIf(!canMount || lacks('postgres', 'redis'))('the disk', () => {
  let disk, cluster, user;
  beforeAll(async () => {
    disk = await smallDisk();
    cluster = await startCluster({ env: { SHEETMILL_DATA: `${disk.folder}/data`, SHEETMILL_CONCURRENCY: '1' } });
  });
  afterAll(async () => {
    await cluster?.stop();
    await disk?.remove();
  });
  beforeEach(async () => {
    user = await User.at(cluster.apis[0].url);
  });

  it('keeps nothing of an upload that is cut off halfway', async () => {
    const upload = halfAnUpload(user, randomBytes(4 * MEGABYTE));
    await until('some of it is stored', () => filesIn(disk.folder).length > 0);
    upload.cut();
    await until('none of it is left', () => filesIn(disk.folder).length === 0);
    expect(await user.items('/tasks')).toEqual([]);
  });

  it('refuses an upload that does not fit, and takes the next that does', async () => {
    const response = await user.upload('/splits', randomBytes(20 * MEGABYTE), BY_REGION);
    expect(await response.json()).toMatchObject({ status: 507, code: 'disk_full' });
    expect(filesIn(disk.folder)).toEqual([]);
    expect(await user.run('/splits', orders, BY_REGION)).toMatchObject(SPLIT_WELL);
  });

  it('ends a task that runs out of room with a message, and a retry works once there is some', async () => {
    const task = await withJobsHeld(cluster.workers[0], async () => {
      const task = await user.wait(await user.submit('/splits', orders, BY_REGION), isRunning);
      disk.fill();
      return task;
    });
    const failed = await user.wait(task);
    expect(failed).toMatchObject({ status: 'error', error_code: 'disk_full', download_url: null, attempt: 1 });
    expect(failed.message).toContain('disk is full');

    disk.makeRoom();
    expect(await user.wait(await user.act(failed, 'retry'))).toMatchObject(SPLIT_WELL);
  });
});
