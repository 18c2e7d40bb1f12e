import { Worker } from 'node:worker_threads';
import { afterEach, expect, it, vi } from 'vitest';
import { RowStore, useKernelThreads, Workbook } from '#workbook';
import { split as splitSales } from '../../libs/split/src/testing/split.js';
import { xlsx } from '../support/books/index.js';
import { split, xmlOf } from './parts.js';
import { FEATURES, report, SALES } from './report/index.js';

const filterInUse = ({ sheet, last }) => {
  const ticks = SALES.map(({ marker }) => `<filter val="${marker}"/>`).join('');
  sheet.add(
    'autoFilter',
    `<autoFilter ref="A2:E${last}"><filterColumn colId="1"><filters>${ticks}</filters></filterColumn></autoFilter>`,
  );
};
const withEverything = report([...Object.values(FEATURES), filterInUse]);
const contentsOf = (parts) =>
  Object.entries(parts).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]);

afterEach(async () => {
  vi.restoreAllMocks();
  await useKernelThreads(0);
});

it('needs no pass over the file for filters, lists, charts, pictures or the gate', async () => {
  const streams = vi.spyOn(Workbook.prototype, 'streamOf');
  await split(report([]));
  const forBareRows = streams.mock.calls.length;
  streams.mockClear();
  await split(withEverything);
  expect(streams.mock.calls.filter(([path]) => path.endsWith('sheet1.xml'))).toHaveLength(forBareRows);
});

it('makes the same parts of a sheet whose values are too many to keep', async () => {
  const { parts } = await split(withEverything);
  const holds = vi.spyOn(RowStore.prototype, 'holds').mockReturnValue(false);
  expect(contentsOf((await split(withEverything)).parts)).toEqual(contentsOf(parts));
  expect(holds).toHaveBeenCalled();
});

it('makes the same parts on any number of threads, which index, deal and deflate', async () => {
  const rows = Array.from({ length: 30_000 }, (_, at) => [
    `Region ${at % 3}`,
    `Order ${at}`,
    ((at * 7919) % 1000) / 7,
    { formula: `C${at + 2}*2`, value: (((at * 7919) % 1000) / 7) * 2 },
  ]);
  const orders = xlsx([['Region', 'Order', 'Amount', 'Twice'], ...rows]);
  const posted = vi.spyOn(Worker.prototype, 'postMessage');
  const [digests, jobs] = [[], []];
  for (const threads of [0, 1, 3]) {
    await useKernelThreads(threads);
    posted.mockClear();
    digests.push((await splitSales(orders)).outcome.parts.map(({ sha256 }) => sha256));
    jobs.push([...new Set(posted.mock.calls.map(([{ job }]) => job))].sort());
  }
  expect(digests[0]).toHaveLength(3);
  expect(digests).toEqual([digests[0], digests[0], digests[0]]);
  expect(jobs).toEqual([[], ['deal', 'deflate', 'index'], ['deal', 'deflate', 'index']]);
});

it('deals every row of a run whose formulas need several lists', async () => {
  const terms = '+0'.repeat(500);
  const rows = Array.from({ length: 1500 }, (_, at) => [
    `Region ${at % 2}`,
    at,
    { formula: `B${at + 2}${terms}`, value: at },
  ]);
  const { parts } = await split(xlsx([['Region', 'Amount', 'Same'], ...rows]));
  const formulasOf = (part) => xmlOf(part).match(/(?<=<f>)[^<]*/g);
  const own = Array.from({ length: 750 }, (_, at) => `B${at + 2}${terms}`);
  expect(Object.values(parts).map(formulasOf)).toEqual([own, own]);
});
