import { expect, it, vi } from 'vitest';
import { mayLengthen } from './name-example.js';

vi.mock('../ui/words.js', () => ({ common: {} }));

const column = (distinct, rows, sampled = false) => ({
  distinct,
  sampled,
  keys: Array.from({ length: distinct }, () => ({ rows: rows / distinct })),
});

it.each([
  ['one counted column', [column(4, 40)], {}, false],
  ['a column that was counted in its first rows', [column(4, 40, true)], {}, true],
  ['two columns with under ten combinations', [column(4, 40), column(2, 40)], {}, false],
  ['two columns that may have ten', [column(4, 40), column(5, 40)], {}, true],
  ['two columns in under ten rows', [column(4, 8), column(4, 8)], {}, false],
  ['a size, and counted rows', [column(4, 40)], { rows_per_file: 5 }, false],
  ['a size, and a long table', [column(4, 40, true)], { rows_per_file: 5 }, true],
  ['other sheets, which may have other keys', [column(4, 40)], { other_sheets: 'split' }, true],
  ['no number in the name', [column(4, 40, true)], { name_template: '{key}' }, false],
])('knows whether {index} can have more digits than its example, with %s', (_, columns, choices, expected) => {
  const source = { action: { columns }, picked: columns };
  expect(mayLengthen(source, { name_template: '{index}', folder_template: '', ...choices })).toBe(expected);
});
