import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { withUpload } from '../../../../test/support/books/index.js';
import { Spool } from './spool.js';

const LONG = 'x'.repeat(30_000);

it('keeps batches small when rows are large, and refuses more text than an upload may expand to', () =>
  withUpload('', 'input.xlsx', async ({ workFolder, limits }) => {
    const spool = new Spool({ workFolder, limits: { ...limits, expandedBytes: 4 * 2 ** 20 } });
    const addHundred = () => {
      for (let row = 1; row <= 100; row++) spool.add({ row, values: [LONG] });
      spool.endBatch();
    };
    addHundred();
    const sizes = [];
    for await (const batch of spool.read()) sizes.push(batch.length);
    expect(sizes).toEqual([34, 34, 32]);
    expect(addHundred).toThrow('limit of 4 MB');
  }));

it.each([1, 400])('gives the same rows again, whether %i of them stay in memory or go to disk', (count) =>
  withUpload('', 'input.xlsx', async (context) => {
    const spool = new Spool(context);
    const rows = Array.from({ length: count }, (_, at) => ({ row: at + 1, values: [LONG, null] }));
    for (const row of rows) spool.add(row);
    spool.endBatch();
    for (let reading = 0; reading < 2; reading++) {
      const read = [];
      for await (const batch of spool.read()) read.push(...batch);
      expect(read).toEqual(rows);
    }
    expect(readdirSync(context.workFolder).some((name) => name.startsWith('batch-'))).toBe(count > 1);
  }),
);
