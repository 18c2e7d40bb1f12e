import { expect, it } from 'vitest';
import { FirstRows } from './first-rows.js';

it('tells many similar values apart, and remembers the first row of each as it grows', () => {
  const distinct = Array.from({ length: 200_000 }, (_, at) => String(at).padStart(18, '0'));
  const firstRows = new FirstRows();
  expect(distinct.filter((value, at) => firstRows.claim(value, at + 1) !== undefined)).toEqual([]);
  expect(distinct.filter((value, at) => firstRows.claim(value, 1e6) !== at + 1)).toEqual([]);
});

it('hands a value over on request', () => {
  const firstRows = new FirstRows();
  expect([firstRows.claim('a', 2), firstRows.claim('a', 5, true), firstRows.claim('a', 9)]).toEqual([undefined, 2, 5]);
});
