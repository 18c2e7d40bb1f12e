import { addPivots, Draft, pivotCache } from '../../test/split/report/index.js';
import type { Value } from '../../test/support/books/index.js';

const ACCOUNTS = 'Travel Software Training Rent Fleet Marketing Legal Repairs Supplies Events'.split(' ');
const RATES = Object.entries({ EUR: 1, USD: 0.92, GBP: 1.17 });
const TITLES = ['Line', 'Cost centre', 'Account', 'Currency', 'Actual', 'Request', 'Request in euros', 'Comment'];

export const BUDGET_KEY = TITLES[1];
export const BUDGET_ROLES = { Rates: 'keep', Summary: 'recompute', Pivot: 'recompute' };

/** A budget to fill in: a look-up in every row, a summary by account and by cost centre, and a pivot table over all columns. */
export function budgetOf(rows: number, centres: number): Buffer {
  const centreOf = (nth: number): string => `Centre ${String(1 + (nth % centres)).padStart(3, '0')}`;
  const lines = Array.from({ length: rows }, (_, at) => {
    const scattered = (at * 7_919) % 10_007;
    const actual = (100_000 + ((at * 104_729) % 9_000_011)) / 100;
    return [
      `L${String(at).padStart(7, '0')}`,
      centreOf(at),
      ACCOUNTS[scattered % 10],
      RATES[scattered % 3][0],
      actual,
      null,
      0,
      null,
    ];
  });
  const draft = new Draft([]);
  draft.rows.splice(0, 2, TITLES);
  for (const [at, line] of lines.entries()) {
    const formula = `F${at + 2}*VLOOKUP(D${at + 2},Rates!$A$2:$B$4,2,FALSE)`;
    draft.rows.push([...line.slice(0, 6), { formula, value: 0 }]);
  }
  draft.addSheet('Rates', [['Currency', 'Rate'], ...RATES]);

  const block = (title: string, column: string, labels: string[], top: number): Value[][] => [
    [title, 'Actual', 'Request', 'Lines'],
    ...labels.map((label, at) => {
      const where = `Sales!$${column}:$${column},A${top + 1 + at}`;
      const formulas = [`SUMIFS(Sales!$E:$E,${where})`, `SUMIFS(Sales!$G:$G,${where})`, `COUNTIFS(${where})`];
      return [label, ...formulas.map((formula) => ({ formula, value: 0 }))];
    }),
  ];
  const keys = Array.from({ length: centres }, (_, nth) => centreOf(nth));
  draft.addSheet('Summary', [
    ...block('Account', 'C', ACCOUNTS, 1),
    [],
    ...block(BUDGET_KEY, 'B', keys, ACCOUNTS.length + 3),
  ]);

  // The split never reads a cache's records, so those of the first rows, which have every item, stand for all.
  const cache = pivotCache({ source: `ref="A1:H${rows + 1}" sheet="Sales"`, table: [TITLES, ...lines.slice(0, 500)] });
  addPivots(draft, cache, { Pivot: { rows: [2], columns: [3], figures: [[4]] } });
  return draft.bytes();
}
