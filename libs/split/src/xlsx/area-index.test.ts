import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LAST_ROW } from '#workbook';
import { RowMap } from '../source/row-map.js';
import { AreaIndex } from './area-index.js';

const row = fc.integer({ min: 1, max: 300 });
const area = fc
  .tuple(row, fc.constantFrom(0, 0, 1, 2, 7, 8, 100, LAST_ROW), fc.integer({ min: 1, max: 3 }))
  .map(([top, more, left]) => ({ top, left, bottom: Math.min(top + more, LAST_ROW), right: left }));
const rows = fc.uniqueArray(fc.integer({ min: 20, max: 250 })).map(
  (kept) =>
    new RowMap({
      first: 20,
      last: 250,
      rows: kept.sort((one, other) => one - other),
      pinned: [{ top: 30, left: 3, bottom: 90, right: 3 }],
    }),
);

it('finds what trying every area would', () => {
  const items = fc.array(fc.array(area, { maxLength: 3 }), { maxLength: 80, size: 'max' });
  const property = fc.property(items, rows, (all, map) => {
    const expected = all.map((item) => ({ item, areas: item.flatMap((one) => map.area(one) ?? []) }));
    expect(new AreaIndex(all, (item) => item).within(map)).toEqual(expected.filter(({ areas }) => areas.length > 0));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it('tries only the areas near a part’s rows', () => {
  const all = Array.from({ length: 10_000 }, (_, at) => ({ top: at + 2, left: 1, bottom: at + 2, right: 2 }));
  const map = new RowMap({ first: 2, last: 10_001, rows: [500, 7000] });
  const tried = [];
  map.area = (one) => void tried.push(one.top);
  new AreaIndex(all, (one) => [one]).within(map);
  expect(tried).toEqual([2, 500, 7000, 10_001]);
});
