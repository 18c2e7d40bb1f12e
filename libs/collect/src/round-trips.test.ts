import fc from 'fast-check';
import { expect, it } from 'vitest';
import { split } from '../../split/src/testing/split.js';
import { combine, f, rowsOf, startRound, xlsx } from './testing/round.js';

const RUNS = { seed: 20270331, numRuns: 25 };
const HEADER = ['Team', 'Item', 'Actual', 'Request'];

// So few items and amounts that identical rows are common.
const item = fc.constantFrom('pens', 'ink', '007', '打印纸', 'a & <b>', '=1+1');
const answer = fc.oneof(fc.integer({ min: -999, max: 999 }), fc.constantFrom(0.25, 'later', ' 是 ', '=A1', true, null));
const line = fc.tuple(
  fc.constantFrom('red', 'blue', '绿'),
  item,
  fc.integer({ min: 1, max: 3 }),
  fc.option(fc.nat(5), { freq: 2 }),
);
const lines = fc.array(line, { minLength: 2, maxLength: 20 });

const sumOf = (rows) => rows.reduce((sum, row) => sum + (typeof row[3] === 'number' ? row[3] : 0), 0);
const bookOf = (rows) =>
  xlsx([['Budget'], HEADER, ...rows, ['Total', null, null, f(`SUM(D3:D${rows.length + 2})`, sumOf(rows))]]);

it('a split and a merge with nothing filled in give the source’s values', () =>
  fc.assert(
    fc.asyncProperty(lines, async (rows) => {
      const round = await startRound(bookOf(rows));
      for (const part of Object.values(round.files)) expect((await round.handIn(part)).found).toEqual([]);
      const { book, changes } = await round.merge();
      expect([rowsOf(book), changes]).toEqual([rowsOf(bookOf(rows)), []]);
    }),
    RUNS,
  ));

it('each answer lands in its own row, however the rows were sorted and deleted', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ row: line, answer, rank: fc.nat(), isDeleted: fc.nat(4).map((roll) => roll === 0) }), {
        minLength: 2,
        maxLength: 20,
      }),
      async (fates) => {
        const round = await startRound(bookOf(fates.map(({ row }) => row)));
        for (const [name, part] of Object.entries(round.files)) {
          const [title, header, ...rest] = rowsOf(part);
          const own = fates
            .filter(({ row }) => name === `${row[0]}.xlsx`)
            .map((fate, nth) => ({ ...fate, sent: rest[nth] }));
          const kept = own.filter(({ isDeleted }) => !isDeleted).sort((one, other) => one.rank - other.rank);
          if (kept.length > 0)
            await round.handIn(xlsx([title, header, ...kept.map(({ sent, answer }) => sent.with(3, answer))]));
        }
        const expected = fates.map(({ row, answer, isDeleted }) => (isDeleted ? row : row.with(3, answer)));
        expect(rowsOf((await round.merge()).book)).toEqual(rowsOf(bookOf(expected)));
      },
    ),
    RUNS,
  ));

it('a split and a combine give the source’s rows', () =>
  fc.assert(
    fc.asyncProperty(lines, async (rows) => {
      const { zip } = await split(bookOf(rows), { column: 'Team' });
      const [header, ...combined] = rowsOf((await combine({ 'parts.zip': zip })).book);
      const sorted = (some) => some.map((row) => JSON.stringify(row)).sort();
      expect(header).toEqual([...HEADER, 'Source file']);
      expect(sorted(combined)).toEqual(sorted(rows.map((row) => [...row, `${row[0]}.xlsx`])));
    }),
    RUNS,
  ));
