import { expect, it } from 'vitest';
import { answerForColumns, leftOutOf, wishesIn } from './left-out-columns.js';

const COLUMNS = [
  { letter: 'A', value: 'Name' },
  { letter: 'B', value: 'Remark', hidden: true },
  { letter: 'C', value: '$C', hidden: true },
];

it.each([
  [{}, true, null, null],
  [{}, false, null, null],
  [{ A: true }, true, null, ['Name']],
  [{ B: false }, true, 'keep', ['$C']],
  [{ B: true }, false, null, ['Remark']],
])('sends the wishes %j so that they come back', (wishes, dropsHidden, hidden_columns, drop_columns) => {
  expect(answerForColumns(COLUMNS, wishes, dropsHidden)).toEqual({ hidden_columns, drop_columns });
  const stored = { hidden_columns: hidden_columns ?? undefined, drop_columns: drop_columns ?? undefined };
  expect(leftOutOf(COLUMNS, wishesIn(stored, COLUMNS), dropsHidden)).toEqual(leftOutOf(COLUMNS, wishes, dropsHidden));
});
