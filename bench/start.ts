/** What an instance on the embedded database costs before it has done anything. Memory is read from Linux's `/proc`. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanEnvironment, removeFolder, ROOT, temporaryFolder } from '../test/support/project.js';
import { freePort } from '../test/support/services.js';
import { succeeds, until } from '../test/support/wait.js';
import { writeOrders } from './split/orders.js';
import { Client } from './support/client.js';
import { median, printTable, seconds } from './support/figures.js';
import { residentMemoryOfTree } from './support/product.js';

const ROUNDS = 3;
const SETTLING_MS = 4000;

interface Start {
  seconds: number;
  /** Either the memory once it is idle, or the seconds of a split that is sent as soon as the page answers. */
  figure: number;
}

async function measureStart(
  root: string,
  data: string,
  measure: (url: string, pid: number) => Promise<number>,
): Promise<Start> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = { ...cleanEnvironment(), PORT: String(port), SHEETMILL_DATA: data };
  const supervisor = spawn(process.execPath, [join(root, 'bin/sheetmill.js')], { env, stdio: 'ignore' });
  try {
    const taken = await seconds(() => until('the page answers', () => succeeds(fetch(url))));
    return { seconds: taken, figure: await measure(url, supervisor.pid ?? 0) };
  } finally {
    supervisor.kill();
    await once(supervisor, 'exit');
  }
}

async function idleMemory(_url: string, pid: number): Promise<number> {
  await sleep(SETTLING_MS);
  return residentMemoryOfTree(pid);
}

/** `BESIDE` names another built checkout, such as the last release's, which then takes turns with this one. */
export async function run(): Promise<void> {
  const folder = temporaryFolder('start-bench');
  await writeOrders(join(folder, 'orders.xlsx'), { rows: 1000, regions: 10 });
  const orders = await readFile(join(folder, 'orders.xlsx'));
  const firstSplit = (url: string): Promise<number> =>
    seconds(async () => {
      const client = await Client.guestAt(url);
      await client.download(await client.finished(await client.upload('/splits', orders, { column: 'Region' })));
    });

  const roots = [ROOT, process.env.BESIDE ?? []].flat();
  const checkouts = roots.map((root, at) => ({
    root,
    data: join(folder, `data-${at}`),
    idle: [] as Start[],
    busy: [] as Start[],
  }));
  try {
    for (const { root, data } of checkouts) await measureStart(root, data, firstSplit); // creates the database
    for (let round = 0; round < ROUNDS; round++) {
      for (const { root, data, idle, busy } of checkouts) {
        idle.push(await measureStart(root, data, idleMemory));
        busy.push(await measureStart(root, data, firstSplit));
      }
    }
  } finally {
    removeFolder(folder);
  }
  printTable(
    `A second start (the median of ${ROUNDS})`,
    checkouts.map(({ root, idle, busy }) => ({
      Checkout: root === ROOT ? 'This one' : root,
      'Until the page answers': `${median([...idle, ...busy].map((start) => start.seconds)).toFixed(2)} s`,
      'Then the first split': `${median(busy.map(({ figure }) => figure)).toFixed(2)} s`,
      'Idle memory': `${median(idle.map(({ figure }) => figure))} MiB`,
    })),
  );
}
