import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rowOfRecord } from '#workbook';
import { findHeader, mapTable } from './index.js';

const NAMES = ['Ann Lee', 'Bo Kim', 'Cyril Dunn', 'Di Ross', 'Ed Moss', 'Flora West', 'Gus Hale'];
const COLUMNS = {
  Id: (at) => `E-${1000 + at}`,
  Number: (at) => `${at + 1}`,
  Name: (at) => `${NAMES[at % 7]}${'abcdefg'[Math.floor(at / 7) % 7]}`,
  姓名: (at) => '王李张刘陈杨黄'[at % 7] + '伟芳军敏静强磊'[Math.floor(at / 7) % 7],
  Region: (at) => ['North', 'South', 'East'][at % 3],
  Amount: (at) => `${(at * 7919) % 9973}.${10 + (at % 89)}`,
  Date: (at) => `2026-03-${10 + (at % 19)}`,
  Mail: (at) => `user${at}@example.com`,
};
const DAMAGE = ['', '', 'x', 'n/a', 'unknown', '待定', 'to be confirmed', '#N/A', '?', '-', '12,00', '0', '31.02.'];

const tables = fc.record({
  titles: fc.shuffledSubarray(Object.keys(COLUMNS), { minLength: 2, maxLength: 6 }),
  count: fc.constantFrom(5, 6, 12, 45),
  /** Counted from the end, where a record is most like a footer. */
  damages: fc.array(fc.tuple(fc.constantFrom(0, 0, 0, 1, 1, 2, 4, 44), fc.nat(5), fc.constantFrom(...DAMAGE)), {
    maxLength: 5,
  }),
});

const sheetOf = (records) => ({
  name: 'Sheet1',
  visible: true,
  merges: async () => [],
  layout: async () => ({ declaredTables: [], pivots: [] }),
  async *rows() {
    yield { rows: records.map((fields, at) => rowOfRecord(fields, at + 1)), bytesRead: 1, bytesTotal: 1 };
  },
});

it('takes no damaged record for a note, a heading or a total: it stays data, or is a doubt', async () => {
  await fc.assert(
    fc.asyncProperty(tables, async ({ titles, count, damages }) => {
      const whole = Array.from({ length: count }, (_, at) => titles.map((title) => COLUMNS[title](at)));
      const records = structuredClone(whole);
      for (const [fromEnd, column, text] of damages)
        records[Math.max(0, count - 1 - fromEnd)][column % titles.length] = text;
      const { roleOf } = await mapTable(await findHeader(sheetOf([titles, ...records]), { header_row: 1 }));
      const hasOwnValue = (at) => records[at].some((text, column) => text === whole[at][column]);
      const lost = records.filter((_, at) => hasOwnValue(at) && !['data', 'stray', 'other'].includes(roleOf(at + 2)));
      expect(lost).toEqual([]);
    }),
    { seed: 7, numRuns: 1500 },
  );
});
