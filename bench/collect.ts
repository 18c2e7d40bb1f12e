import { execFile } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Task } from '#contract';
import { entriesOf, patched, SHEET_PATH, zipOf } from '../test/support/books/index.js';
import { goal, inFolder } from './split.js';
import { writeOrders } from './split/orders.js';
import { Client } from './support/client.js';
import { median, medianOf, printTable, seconds } from './support/figures.js';
import { peakJobMemory, withProduct } from './support/product.js';

const ROUNDS = 3;
const FILES = 50;
/** exceljs streams one file after the other, so its time for these is scaled up. */
const PEER_FILES = 5;
const PEER = fileURLToPath(new URL('collect/exceljs-peer.js', import.meta.url));

/** Different files of one kind, by their paths. */
async function writeReports(folder: string, rows: number): Promise<Map<string, Buffer>> {
  await mkdir(join(folder, 'reports'));
  const reports = new Map<string, Buffer>();
  for (let nth = 1; nth <= FILES; nth++) {
    const path = join(folder, 'reports', `${nth}.xlsx`);
    await writeOrders(path, { rows, regions: 5, seed: nth });
    // The streaming reader of exceljs now and then hangs on a file whose sheet comes before its strings.
    const { [SHEET_PATH]: sheet, ...others } = entriesOf(await readFile(path));
    const report = zipOf({ ...others, [SHEET_PATH]: sheet });
    await writeFile(path, report);
    reports.set(path, report);
  }
  return reports;
}

export async function runCombine(): Promise<void> {
  const rows = 20_000;
  const { ours, exceljs, memory } = await inFolder(async (folder) => {
    console.error(`Measuring a combine of ${FILES} files…`);
    const reports = await writeReports(folder, rows);
    let ours = 0;
    const memory = await withProduct({}, (system) =>
      peakJobMemory(system, async () => {
        const client = await Client.guestAt(system.url);
        ours = await medianOf(ROUNDS, () =>
          seconds(async () => {
            const task = await client.finished(await client.upload('/combines', [...reports.values()], {}));
            if (task.result?.rows !== FILES * rows) throw new Error(`Wrong result: ${task.message}`);
            await client.download(task);
          }),
        );
      }),
    );
    const peer = [PEER, join(folder, 'exceljs.xlsx'), ...[...reports.keys()].slice(0, PEER_FILES)];
    return {
      ours,
      memory,
      exceljs: (await seconds(() => promisify(execFile)(process.execPath, peer))) * (FILES / PEER_FILES),
    };
  });
  printTable(`Combining, from upload to download (the median of ${ROUNDS})`, [
    {
      Case: '50 files of 20,000 rows',
      Sheetmill: `${ours.toFixed(2)} s`,
      [`exceljs streaming, from ${PEER_FILES} files`]: `${exceljs.toFixed(1)} s`,
    },
  ]);
  printTable('Goals', [
    goal('At least 5 times faster than exceljs', exceljs / ours, (times) => times >= 5),
    goal('The job process stays under 400 MiB', memory, (mebibytes) => mebibytes < 400),
  ]);
}

/** Every row gets another quantity, from which its amount is worked out. */
const answered = (part: Buffer): Buffer =>
  patched(part, {
    [SHEET_PATH]: (xml) =>
      xml.replace(/(?<=<c r="G\d+" s="\d+"><v>)\d+(?=<)/g, (quantity) => String((Number(quantity) % 100) + 1)),
  });

export async function runMerge(): Promise<void> {
  const rows = 100_000;
  const rounds = await inFolder(async (folder) => {
    console.error(`Measuring a merge of ${FILES} returns…`);
    const path = join(folder, 'orders.xlsx');
    await writeOrders(path, { rows, regions: FILES });
    const file = await readFile(path);
    return withProduct({}, async (system) => {
      const headers = { authorization: `Bearer ${system.adminKey}` };
      const client = new Client(system.url, headers);
      const timed = async (start: () => Promise<Task>): Promise<[number, Task]> => {
        const began = performance.now();
        const task = await client.finished(await start());
        await client.download(task);
        return [(performance.now() - began) / 1000, task];
      };
      const split = (more: object): Promise<[number, Task]> =>
        timed(() => client.upload('/splits', file, { column: 'Region', ...more }));
      const [, round] = await split({ fill_in: 'Quantity' });
      const zip = await fetch(new URL(round.download_url ?? '', system.url), { headers });
      const parts = Object.values(entriesOf(Buffer.from(await zip.arrayBuffer()))).map(answered);
      const check = await seconds(async () => {
        for (const part of parts)
          await client.finished(await client.upload(`/tasks/${round.task_id}/returns`, part, {}));
      });

      const measured = [];
      // In turns, since the machine's speed drifts.
      while (measured.length < ROUNDS) {
        const [[plain], [asking]] = [await split({}), await split({ fill_in: 'Quantity' })];
        const [merge, task] = await timed(() => client.start(`/tasks/${round.task_id}/merge`, { confirm: true }));
        if (task.result?.cells !== rows || task.details.length > 0) throw new Error(`Wrong result: ${task.message}`);
        measured.push({ plain, asking, merge, check: check / FILES });
      }
      return measured;
    });
  });
  const shown = (name: keyof (typeof rounds)[0]): string =>
    `${median(rounds.map((round) => round[name])).toFixed(2)} s`;
  printTable(`Merging 50 returns into 100,000 rows, each with an answer and a formula (the median of ${ROUNDS})`, [
    {
      'Split without fill_in': shown('plain'),
      'Split with it': shown('asking'),
      'One return': shown('check'),
      Merge: shown('merge'),
    },
  ]);
  const ratio = median(rounds.map(({ merge, asking }) => merge / asking));
  printTable('Goals', [goal('At most 3 times the split that made the parts', ratio, (times) => times <= 3)]);
}
