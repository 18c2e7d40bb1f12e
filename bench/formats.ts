import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { figure } from '#contract';
import { resaved } from '../test/support/office.js';
import { CACHE } from '../test/support/project.js';
import { inFolder, splitSeconds } from './split.js';
import { ordersAsXlsb } from './split/orders-xlsb.js';
import { writeOrders } from './split/orders.js';
import { medianOf, printTable } from './support/figures.js';
import { peakJobMemory, withProduct } from './support/product.js';

const ROUNDS = 3;
const PARTS = 50;
const MEBIBYTES = { goal: 600, aim: 300 };

/** With its header, the xls is full. */
const FORMATS = [
  { format: 'xls', rows: 65_535 },
  { format: 'xlsb', rows: 200_000 },
  { format: 'ods', rows: 200_000 },
  { format: 'xlsx', rows: 200_000 },
] as const;

type Format = (typeof FORMATS)[number]['format'];

const ordersAs = (format: Format, rows: number): Promise<Buffer> =>
  inFolder(async (folder) => {
    const path = join(folder, 'orders.xlsx');
    await writeOrders(path, { rows, regions: PARTS });
    if (format === 'xlsb') return ordersAsXlsb(path);
    const book = await readFile(path);
    return format === 'xlsx' ? book : (await resaved([book], format))[0];
  });

/** LibreOffice takes minutes over these, so they are kept. */
async function keptOrders(format: Format, rows: number): Promise<Buffer> {
  const path = join(CACHE, `orders-${rows}.${format}`);
  await mkdir(CACHE, { recursive: true });
  if (!existsSync(path)) await writeFile(path, await ordersAs(format, rows));
  return readFile(path);
}

export async function run(): Promise<void> {
  const results: Record<string, string>[] = [];
  for (const { format, rows } of FORMATS) {
    console.error(`Measuring ${format}…`);
    const file = await keptOrders(format, rows);
    let time = 0;
    // Each file gets a product of its own, so that the peak of memory is its own too.
    const memory = await withProduct({}, (system) =>
      peakJobMemory(system, async () => {
        time = await medianOf(ROUNDS, () => splitSeconds(system, file, { rows, regions: PARTS }));
      }),
    );
    const isUnder = (mebibytes: number): string => (memory === 0 ? '' : memory < mebibytes ? 'yes' : 'NO');
    results.push({
      File: `${format}, ${figure(rows)} rows`,
      Size: `${(file.length / 2 ** 20).toFixed(1)} MiB`,
      Time: `${time.toFixed(1)} s`,
      'Job process': memory > 0 ? `${memory} MiB` : 'unknown',
      [`Under ${MEBIBYTES.goal} MiB`]: isUnder(MEBIBYTES.goal),
      [`Under ${MEBIBYTES.aim} MiB`]: isUnder(MEBIBYTES.aim),
    });
  }
  printTable(`Splitting other formats into ${PARTS} parts, from upload to download (the median of ${ROUNDS})`, results);
}
