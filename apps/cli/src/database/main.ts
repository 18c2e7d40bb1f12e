/** The embedded database's process: PGlite behind the bridge. Its parent starts it with an IPC channel. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { socketPath } from '#platform/database/socket-path';
import { favourMainThread } from '#platform/process/priority';
import { programFile } from '#platform/process/programs';
import { readSettings } from '#platform/settings';
import { databaseFolder } from '../data-folder.js';
import { reportFailure } from '../exit.js';
import { type Lock, tryLock } from '../folder-lock.js';
import { listenPrivately } from '../local-socket.js';
import { Backend } from './backend.js';
import { createBridge } from './bridge.js';
import { openDatabase } from './open.js';
import { tidyUp } from './upkeep.js';

const UPKEEP_INTERVAL_MS = 10_000;
const LOCK_TRIES_BEFORE_NOTICE = 30;

/** The holder is a `sheetmill sql` or `backup`, or the database of a killed supervisor, and is about to let go. */
async function waitForLock(dataFolder: string): Promise<Lock> {
  for (let tries = 1; ; tries++) {
    const lock = await tryLock(dataFolder, 'db');
    if (lock) return lock;
    if (tries === LOCK_TRIES_BEFORE_NOTICE) console.error('Waiting for another command to finish with the database.');
    await sleep(50 + Math.random() * 100);
  }
}

async function main(): Promise<void> {
  let stop = (): void => process.exit();
  process.on('message', () => stop()).on('disconnect', () => stop());
  // A signal to the whole group must leave the database up while the others finish their work.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  if (!process.connected) stop();

  const { dataFolder, leaseMs } = readSettings();
  const folder = databaseFolder(dataFolder);
  const lock = await waitForLock(dataFolder);
  if (!existsSync(folder)) {
    console.error(`Creating the database in ${dataFolder}. This happens once.`);
    await once(new Worker(programFile('create-database'), { workerData: folder }), 'exit');
  }

  const backend = new Backend(await openDatabase(folder));
  // V8 goes on optimizing PGlite on other threads, most of all under the first requests.
  favourMainThread();
  const bridge = createBridge(backend, leaseMs / 2);
  await listenPrivately(bridge, socketPath(dataFolder, 'database'));
  setInterval(() => void tidyUp(backend).catch(console.error), UPKEEP_INTERVAL_MS);

  stop = () => {
    bridge.close();
    void backend.inTurn(async (pglite) => {
      await pglite.close();
      lock.release();
      process.exit(0);
    });
  };
  process.send?.({ type: 'ready' }, () => {});
}

await main().catch((error: unknown) => process.exit(reportFailure(error)));
