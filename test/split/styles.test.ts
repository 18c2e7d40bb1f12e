import { describe, expect, it } from 'vitest';
import { patched, SHEET_PATH, workbook, xlsx } from '../support/books/index.js';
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

  it('stays with a row that has it as a whole', async () => {
    const source = patched(xlsx([HEADER, north, south]), {
      [SHEET_PATH]: (xml) => xml.replace('<row r="3"', '$& s="1" customFormat="1"'),
    });
    expect(stylesOf((await split(source)).parts['South.xlsx'])).toContain('bonus');
  });

  it.each([
    ['drop', [['North', 'Ann', 1], south], false],
    ['drop', [south], false],
    ['keep', [south], true],
  ])('follows the only sheet that uses it (%s, %j)', async (other_sheets, rows, isKept) => {
    const source = workbook([
      { name: 'Data', rows: [HEADER, ...rows] },
      { name: 'Other', rows: [[shown(1)]] },
    ]);
    const { parts } = await split(source, { sheet: 'Data', other_sheets });
    expect(stylesOf(parts['South.xlsx']).includes('bonus')).toBe(isKept);
  });

  it('stays with a drop-down list that moves to a hidden sheet', async () => {
    const rule =
      '<dataValidation type="list" sqref="D2:D3"><formula1>OFFSET(Other!$A$1,0,0,2,1)</formula1></dataValidation>';
    const source = workbook([
      { name: 'Data', rows: [HEADER, ['North', 'Ann', 1], south] },
      { name: 'Other', rows: [[shown(10)], [shown(20)]] },
    ]);
    const listed = patched(source, {
      [SHEET_PATH]: (xml) => xml.replace('</sheetData>', `$&<dataValidations>${rule}</dataValidations>`),
    });
    expect(stylesOf((await split(listed, { sheet: 'Data' })).parts['South.xlsx'])).toContain('bonus');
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

describe('a named style', () => {
  /** North's amount has the style of this name. No cell has `House style`. */
  function styledAs(name) {
    const named = [`name="Normal" builtinId="0"`, `name="${name}"`, `name="House style"`];
    const list = named.map((attributes, id) => `<cellStyle ${attributes} xfId="${id}"/>`).join('');
    return patched(xlsx([HEADER, ['North', 'Ann', { value: 1, format: '0.0' }], ['South', 'Bob', 2]]), {
      'xl/styles.xml': (xml) =>
        xml
          .replace('<xf/>', '<xf/><xf/><xf/>')
          .replace('xfId="0"/></cellXfs>', `xfId="1"/></cellXfs><cellStyles count="3">${list}</cellStyles>`),
    });
  }
  const namesIn = (part) => Array.from(stylesOf(part).matchAll(/<cellStyle name="([^"]*)"/g), ([, name]) => name);

  it.each(['Ann’s bonus', '张三', 'Normal_Ann'])('such as %s goes only to the part that uses it', async (name) => {
    const { parts } = await split(styledAs(name));
    expect(namesIn(parts['North.xlsx'])).toEqual(['Normal', name, 'House style']);
    expect(namesIn(parts['South.xlsx'])).toEqual(['Normal', 'House style']);
    expect(await schemaErrorsOf(parts['South.xlsx'])).toEqual([]);
  });

  it('stays everywhere if it is a numbered copy of a built-in one', async () => {
    const { parts } = await split(styledAs('Normal 2 3'));
    expect(namesIn(parts['South.xlsx'])).toEqual(['Normal', 'Normal 2 3', 'House style']);
  });
});
