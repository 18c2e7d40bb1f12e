import { describe, expect, it } from 'vitest';
import { xlsx } from '../support/books/index.js';
import { schemaErrorsOf } from '../support/office.js';
import { split, xmlOf } from './parts.js';

const HEADER = ['Region', 'Name', 'Amount'];
const stylesOf = (book) => xmlOf(book, 'xl/styles.xml');

/** The parts whose styles hold a text. */
async function holdersOf(text, rows, sheet = {}) {
  const { parts } = await split(xlsx([HEADER, ...rows], sheet));
  expect(Object.keys(parts).sort()).toEqual(['North.xlsx', 'South.xlsx']);
  return Object.keys(parts).filter((name) => stylesOf(parts[name]).includes(text));
}

describe('a number format with words in it', () => {
  const shown = (value, format = '0" bonus"') => ({ value, format });
  const north = ['North', 'Ann', shown(1)];
  const south = ['South', 'Bob', 2];

  it.each([
    ['0" bonus"', 'bonus'],
    ['"张三"0', '张三'],
    ['0\\A\\n\\n', '\\A\\n\\n'],
  ])('such as %s goes only to the part that uses it', async (format, words) => {
    expect(await holdersOf(words, [north.with(2, shown(1, format)), south])).toEqual(['North.xlsx']);
  });

  it.each([
    ['a row of each', [north, south.with(2, shown(2))], {}],
    ['the total', [north, south, ['Total', null, shown(3)]], {}],
    ['a cell merged across both', [north, south.slice(0, 2)], { merges: ['C2:C3'] }],
  ])('stays in both parts when %s uses it', async (_, rows, sheet) => {
    expect(await holdersOf('bonus', rows, sheet)).toHaveLength(2);
  });

  it('is not a date’s lone signs', async () => {
    expect(await holdersOf('年', [north.with(2, shown(45_000, 'yyyy"年"mm"月"')), south])).toHaveLength(2);
  });

  it('leaves the other formats of a part as they were, in a valid workbook', async () => {
    const source = xlsx([HEADER, north, south.with(2, shown(2, '0.0" kg"'))]);
    const { parts } = await split(source);
    expect(stylesOf(parts['South.xlsx']).match(/formatCode="[^"]*"/g)).toEqual([
      'formatCode="General"',
      'formatCode="0.0&quot; kg&quot;"',
    ]);
    expect(await schemaErrorsOf(parts['South.xlsx'])).toEqual([]);
  });
});
