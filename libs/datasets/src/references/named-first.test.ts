import { expect, it } from 'vitest';
import { define } from '../schema/definition.js';
import { rowsToRemoveFirst, rowsToWriteFirst } from './named-first.js';

const dataset = define('staff', {
  fields: [{ name: 'id' }, { name: 'boss' }],
  primaryKey: 'id',
  foreignKeys: [{ fields: 'boss', reference: { fields: 'id' } }],
});

/** Each row names the row given, or none for 0. */
async function ordersFor(bosses: number[], size) {
  const rows = bosses.map((boss, at) => ({ row: at + 1, values: [String(at + 1), boss ? String(boss) : null] }));
  const namers = new Map();
  for (const { row, values } of rows) namers.set(values[1], [...(namers.get(values[1]) ?? []), row]);
  const found = new Map(
    rows.flatMap(({ row, values: [id] }) =>
      namers.has(id) ? [[id, { row, getsIn: true, namedBy: namers.get(id) }]] : [],
    ),
  );
  async function* batches() {
    yield await Promise.resolve(rows);
  }
  const written = await rowsToWriteFirst(new Map([[dataset.references[0], found]]), batches, size);
  return {
    written: written.map((some) => some.map(({ row }) => row)),
    removed: await rowsToRemoveFirst(dataset, batches(), size),
  };
}

it('leaves a file alone whose rows name only earlier ones', async () => {
  expect(await ordersFor([0, 1, 2, 1], 2)).toEqual({ written: [], removed: [[3, 4], [2]] });
});

it('writes a named row first, after those that it names, and keeps a circle in one batch', async () => {
  expect(await ordersFor([0, 3, 1, 6, 4, 5], 1)).toEqual({
    written: [[1], [3], [4, 5, 6]],
    removed: [[2], [3], [6, 5, 4]],
  });
});

it('orders a chain as long as a file', async () => {
  const { written, removed } = await ordersFor(
    Array.from({ length: 30_000 }, (_, at) => (at + 2) % 30_001),
    2000,
  );
  expect([written.length, written[0][0], removed.length, removed[0][0]]).toEqual([15, 30_000, 15, 1]);
});
