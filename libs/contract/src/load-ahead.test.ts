import { expect, it } from 'vitest';
import { loadAhead } from './load-ahead.js';

it('stays ahead by the number given, and never loads past the end', async () => {
  const started = [];
  const seen = [];
  const load = (index) => {
    started.push(index);
    return `item ${index}`;
  };
  for await (const item of loadAhead(load, { count: 4, ahead: 2 })) seen.push([item, started.join('')]);
  expect(seen).toEqual([
    ['item 0', '012'],
    ['item 1', '0123'],
    ['item 2', '0123'],
    ['item 3', '0123'],
  ]);
});

it('reports the first failure in its turn, and no later one', async () => {
  const items = loadAhead((index) => (index ? Promise.reject(new Error(`item ${index}`)) : 'first'), {
    count: 3,
    ahead: 2,
  });
  expect((await items.next()).value).toBe('first');
  await expect(items.next()).rejects.toThrow('item 1');
  expect((await items.next()).done).toBe(true);
});
