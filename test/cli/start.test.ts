import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { socketPath } from '#platform/database/socket-path';
import { tryLock } from '../../apps/cli/src/folder-lock.js';
import { finishedTask } from '../accounts/people.js';
import { startCluster } from '../support/cluster.js';
import { launch, launchSheetmill, sheetmill } from '../support/command.js';
import { lacks } from '../support/programs.js';
import { removeFolder, ROOT, SHEETMILL, temporaryFolder } from '../support/project.js';
import { freePort, queryOnce, startPostgres } from '../support/services.js';
import { prepareSystem } from '../support/system.js';
import { User } from '../support/user.js';

const scratch = temporaryFolder('start');
let system;
beforeAll(async () => (system = await prepareSystem()));
afterAll(async () => {
  await system.stop();
  removeFolder(scratch);
});

describe('the supervisor', () => {
  it('starts each process again when it dies', async () => {
    await system.start();
    for (const role of ['database', 'api', 'worker']) await system.kill(role);
    await system.ready();
    expect(system.log()).toContain('The database process ended (SIGKILL), and is being started again.');
  });

  it('refuses a second start on the same data folder', async () => {
    const second = await sheetmill([], { env: { ...system.env, PORT: await freePort() } });
    expect(second).toMatchObject({ code: 78, stderr: expect.stringMatching(/^Sheetmill is already running .*\.\n$/) });
    await system.ready();
  });

  it('takes its processes along when it is killed, and then starts again', async () => {
    // This waits for every process that shares the supervisor's output.
    await system.kill('supervisor');
    await expect(system.sql('SELECT 1')).rejects.toThrow('connect');
    await system.start();
  });

  it.skipIf(process.platform === 'win32')('starts after a kill of everything, and stops on Ctrl-C', async () => {
    for (const role of ['supervisor', 'api', 'worker', 'database']) process.kill(system.pidOf(role), 'SIGSTOP');
    for (const role of ['api', 'worker', 'database']) process.kill(system.pidOf(role), 'SIGKILL');
    await system.kill('supervisor');

    const again = launchSheetmill([], { env: system.env, detached: true });
    await again.prints(`Sheetmill is ready at ${system.url}`);
    process.kill(-again.child.pid, 'SIGINT');
    expect(await again.ended).toMatchObject({ code: 0, stderr: '' });
  });

  it.skipIf(process.platform === 'win32')('stops in order when its terminal is closed', async () => {
    const running = launchSheetmill([], { env: system.env, detached: true });
    await running.prints('Sheetmill is ready');
    process.kill(-running.child.pid, 'SIGHUP');
    const { code, stdout, stderr } = await running.ended;
    expect([code, stderr, stdout.match(/"Stopping"/g)?.length]).toEqual([0, '', 2]);
  });
});

it.skipIf(lacks('postgres', 'redis'))('stops a cluster’s worker without a false alarm', async ({ onTestFinished }) => {
  const cluster = await startCluster({ env: { SHEETMILL_CONCURRENCY: '1' } });
  onTestFinished(() => cluster.stop());
  await finishedTask(await User.at(cluster.apis[0].url));
  expect(await cluster.workers[0].end('SIGTERM')).toBe(0);
  expect(cluster.workers[0].log()).not.toContain('"level":"warn"');
});

it.each(['data', '很长的名字'.repeat(10)])('never gives the folder %s to two at once', async (name) => {
  const folder = join(scratch, name);
  mkdirSync(folder);
  const locks = await Promise.all(Array.from({ length: 20 }, () => tryLock(folder, 'app')));
  expect(locks.filter(Boolean).length).toBeLessThanOrEqual(1);
  for (const lock of locks) lock?.release();

  const lock = await tryLock(folder, 'app');
  symlinkSync(folder, `${folder}-link`, 'junction');
  expect(await tryLock(`${folder}-link`, 'app')).toBeNull();
  expect(socketPath(`${folder}-link`, 'database')).toBe(socketPath(folder, 'database'));
  lock.release();
});

describe('a start that cannot work says what to do, in one sentence', () => {
  const oneSentence = (pattern) => ({ code: 78, stderr: expect.stringMatching(new RegExp(`^.*${pattern}.*\\.\\n$`)) });

  it('for a busy port', async ({ onTestFinished }) => {
    const squatter = createServer().listen(system.env.PORT, '127.0.0.1');
    onTestFinished(() => squatter.close());
    await once(squatter, 'listening');
    const refused = await sheetmill([], { env: system.env });
    expect(refused).toMatchObject(oneSentence('is in use.*set PORT'));
    expect(refused.stdout).not.toContain('#/setup');
  });

  it('for a data folder that cannot be written', async () => {
    writeFileSync(join(scratch, 'file'), '');
    const env = { SHEETMILL_DATA: join(scratch, 'file', 'data') };
    expect(await sheetmill([], { env })).toMatchObject(oneSentence('make it writable, or set SHEETMILL_DATA'));
  });

  it('for a bad setting', async () => {
    expect(await sheetmill([], { env: { PORT: 'eighty' } })).toMatchObject(oneSentence('PORT must be a port'));
  });

  it.skipIf(lacks('postgres'))('for a database server that cannot be used', async ({ onTestFinished }) => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.remove());
    const { url } = postgres;
    for (const sql of [`CREATE DATABASE western ENCODING 'WIN1252' LOCALE 'C' TEMPLATE template0`, 'CREATE USER ada'])
      await queryOnce({ connectionString: url }, sql);

    for (const [DATABASE_URL, sentence] of [
      [`${url}?ssl=true`, 'does not support SSL.*correct DATABASE_URL'],
      [`${url}-misspelt`, 'does not exist.*correct DATABASE_URL'],
      [url.replace('postgres@', 'ada@'), 'permission denied.*correct DATABASE_URL'],
      [url.replace(/postgres$/, 'western'), 'WIN1252.*created with UTF8'],
    ]) {
      const env = { DATABASE_URL, SHEETMILL_DATA: join(scratch, 'worker'), SHEETMILL_CONCURRENCY: '1' };
      expect(await sheetmill(['worker'], { env })).toMatchObject(oneSentence(sentence));
    }
  });

  it('for a worker without a database server', async () => {
    expect(await sheetmill(['worker'])).toMatchObject(oneSentence('needs DATABASE_URL'));
  });

  it.each([SHEETMILL, join(ROOT, 'scripts/start.js')])('for an old Node', async (script) => {
    const older = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.18.3" })';
    const { ended } = launch([process.execPath, '--import', older, script]);
    expect(await ended).toMatchObject(oneSentence('needs Node 20.19 or later, and this is 20.18.3'));
  });
});
