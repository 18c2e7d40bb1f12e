import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { figure } from '#contract';
import type { System } from '../test/support/running-system.js';
import { type Orders, writeOrders } from './split/orders.js';
import { exceljsSeconds, floorSeconds } from './split/yardsticks.js';
import { Client } from './support/client.js';
import { median, medianOf, printTable, seconds } from './support/figures.js';
import { peakJobMemory, withProduct } from './support/product.js';

const ROUNDS = 3;
const SMALL_UPLOADS = 51;
const KEY = 'Region';

interface Measured {
  orders: Orders;
  ours: number;
  exceljs: number | undefined;
  floor: number;
  timesTheFloor: number;
  memory: number;
}

export async function inFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'sheetmill-bench-'));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

const nameOf = ({ rows, regions, decorated, office, names }: Orders): string =>
  [
    `${figure(rows)} rows, ${figure(regions)} parts`,
    decorated && 'total and merges',
    office && 'filter, list and worded format',
    names && `${figure(names)} names`,
  ]
    .filter(Boolean)
    .join(', ');

/** From the upload's first byte to the download's last. */
export async function splitSeconds(system: System, file: Buffer, { rows, regions }: Orders): Promise<number> {
  const client = await Client.guestAt(system.url);
  return seconds(async () => {
    const task = await client.finished(await client.upload('/splits', file, { column: KEY, max_files: regions }));
    if (task.result?.rows !== rows || task.result.files !== regions) throw new Error(`Wrong result: ${task.message}`);
    await client.download(task);
  });
}

const measured = new Map<string, Promise<Measured>>();

/** Each workbook gets a product of its own, so that the peak of memory is its own too. */
function measure(orders: Orders, { besideExceljs = false } = {}): Promise<Measured> {
  const name = nameOf(orders);
  const work = async (folder: string): Promise<Measured> => {
    console.error(`Measuring ${name}…`);
    const path = join(folder, 'orders.xlsx');
    await writeOrders(path, orders);
    const file = await readFile(path);
    const rounds: { ours: number; floor: number }[] = [];
    const memory = await withProduct({}, (system) =>
      peakJobMemory(system, async () => {
        // In turns, since the machine's speed drifts.
        while (rounds.length < ROUNDS)
          rounds.push({ ours: await splitSeconds(system, file, orders), floor: await floorSeconds(path) });
      }),
    );
    return {
      orders,
      ours: median(rounds.map(({ ours }) => ours)),
      floor: median(rounds.map(({ floor }) => floor)),
      timesTheFloor: median(rounds.map(({ ours, floor }) => ours / floor)),
      memory,
      exceljs: besideExceljs ? await exceljsSeconds(path, KEY, folder) : undefined,
    };
  };
  const result = measured.get(name) ?? inFolder(work);
  measured.set(name, result);
  return result;
}

function printSplits(results: readonly Measured[]): void {
  printTable(
    `Splitting, from upload to download (the median of ${ROUNDS})`,
    results.map(({ orders, ours, exceljs, floor, timesTheFloor, memory }) => ({
      Case: nameOf(orders),
      Sheetmill: `${ours.toFixed(2)} s`,
      'exceljs streaming': exceljs ? `${exceljs.toFixed(1)} s` : '',
      'Times faster': exceljs ? (exceljs / ours).toFixed(1) : '',
      Floor: `${floor.toFixed(2)} s`,
      'Times the floor': timesTheFloor.toFixed(1),
      'Job process': memory > 0 ? `${memory} MiB` : 'unknown',
    })),
  );
}

async function millisecondsTo202(folder: string): Promise<number> {
  const path = join(folder, 'small.xlsx');
  await writeOrders(path, { rows: 20, regions: 4 });
  const file = await readFile(path);
  return withProduct({}, async (system) => {
    const client = await Client.guestAt(system.url);
    return medianOf(SMALL_UPLOADS, async () => {
      const start = performance.now();
      const task = await client.upload('/splits', file, { column: KEY });
      const elapsed = performance.now() - start;
      await client.finished(task);
      return elapsed;
    });
  });
}

export const goal = (
  Goal: string,
  value: number | undefined,
  isMet: (value: number) => boolean,
): Record<string, string> => ({
  Goal,
  Measured: value ? value.toFixed(1) : 'unknown',
  Met: value ? (isMet(value) ? 'yes' : 'NO') : '',
});

const speedUp = ({ exceljs, ours }: Measured): number | undefined => exceljs && exceljs / ours;

export async function run(): Promise<void> {
  const result = await measure({ rows: 100_000, regions: 50 }, { besideExceljs: true });
  const accepted = await inFolder(millisecondsTo202);
  printSplits([result]);
  printTable('Goals', [
    goal('At least 7 times faster than exceljs', speedUp(result), (times) => times >= 7),
    goal('A small file is accepted (202) in under 20 ms', accepted, (milliseconds) => milliseconds < 20),
  ]);
}

export async function runMillion(): Promise<void> {
  const tenth = await measure({ rows: 100_000, regions: 50 }, { besideExceljs: true });
  const plain = await measure({ rows: 1_000_000, regions: 50 }, { besideExceljs: true });
  const office = await measure({ rows: 1_000_000, regions: 50, office: true });
  const many = await measure({ rows: 1_000_000, regions: 2000 });
  const decorated = await measure({ rows: 1_000_000, regions: 50, decorated: true });
  printSplits([tenth, plain, office, many, decorated]);
  const memory = Math.max(plain.memory, office.memory, many.memory, decorated.memory);
  printTable('Goals at 1,000,000 rows', [
    goal('At least 10 times faster than exceljs', speedUp(plain), (times) => times >= 10),
    goal('At most 3 times the floor', plain.timesTheFloor, (times) => times <= 3),
    goal('With a filter, a list and a worded format, 3.6 times', office.timesTheFloor, (times) => times <= 3.6),
    goal('The job process stays under 400 MiB', memory, (mebibytes) => mebibytes < 400),
    goal('2,000 parts take at most twice as long as 50', many.ours / plain.ours, (times) => times <= 2),
    goal('A total, merges and a rule take at most twice as long', decorated.ours / plain.ours, (times) => times <= 2),
    goal('Ten times the rows take at most 12 times as long', plain.ours / tenth.ours, (times) => times <= 12),
  ]);
}

export async function runNames(): Promise<void> {
  const plain = await measure({ rows: 20_000, regions: 2000 });
  const named = await measure({ rows: 20_000, regions: 2000, names: 4000 });
  printSplits([plain, named]);
  printTable('Goals', [
    goal('4,000 names take at most 1.3 times as long', named.ours / plain.ours, (times) => times <= 1.3),
  ]);
}
