import { describe, expect, it } from 'vitest';
import {
  csv,
  csvRowsOf,
  f,
  grid,
  HEADER,
  NORTH,
  question,
  SALES,
  split as splitRows,
  xlsx,
} from '../../libs/split/src/testing/split.js';
import { contentOf, everyByteOf, split, xmlOf } from './parts.js';
import { draw, nameOf, report, SALES as REPORTED, textBox } from './report/index.js';

const lines = (rows) => rows.map((row) => row.join('|').replace(/\|+$/, ''));
const asText = (rows) => rows.map((row) => row.map((value) => String(value ?? '')));

describe.each([
  ['workbook', xlsx, (files) => grid(files['North.xlsx'])],
  ['CSV', (rows) => csv(asText(rows)), (files) => csvRowsOf(files['North.csv'])],
])('a typed figure of the whole table in a %s', (_, build, northIn) => {
  async function north(above, below) {
    const { files } = await splitRows(build([...above, HEADER, ...SALES, ...below]));
    expect(Object.keys(files)).toHaveLength(2);
    return lines(northIn(files)).filter((line) => ![...lines([HEADER, ...NORTH]), ''].includes(line));
  }

  it.each([
    ['Total: 630', 'Total: 210'],
    ['大写：陆佰叁拾元整', undefined],
    ['共6人，金额630元', '共3人，金额210元'],
    ['合计：6人', '合计：3人'],
    ['合计：6人，平均105元', undefined],
    ['汇总表：2024年', '汇总表：2024年'],
    ['6 rows selected.', '3 rows selected.'],
    ['Printed 2024-06-30 at 6:30, room 6', 'Printed 2024-06-30 at 6:30, room 6'],
    ['Totals as of: 2024-06-30', 'Totals as of: 2024-06-30'],
  ])('is worked out anew in the line %s, or else the line is left out', async (line, left) => {
    expect(await north([], [[], [line]])).toEqual(left ? [left] : []);
    expect(await north([[line], []], [])).toEqual(left ? [left] : []);
  });

  it.each([
    [['Revenue:', 630], 'Revenue:|210'],
    [['Average:', 105], 'Average:'],
    [['Rows:', 6], 'Rows:|3'],
    [['Month:', 6], 'Month:|6'],
  ])('is told by its label or its value in %j', async (row, left) => {
    expect(await north([row, []], [])).toEqual([left]);
  });

  it('is found in a last row with no word for a total', async () => {
    expect(await north([], [[null, null, 630]])).toEqual(['||210']);
    expect(await north([], [['Average', null, 105]])).toEqual(['Average']);
  });

  it('is emptied in the lines under a total', async () => {
    expect(
      await north(
        [],
        [
          [null, 'Subtotal', 630],
          [null, 'VAT', 126],
        ],
      ),
    ).toEqual(['|Subtotal|210', '|VAT']);
  });

  it('is asked about among other things beside the table', async () => {
    const side = [
      ['Total', 630],
      ['Best', 'Flo'],
    ];
    const rows = [HEADER, ...SALES].map((row, at) => [...row, null, ...(side[at] ?? [])]);
    expect(await question(build(rows), {})).toMatchObject({ option: 'surroundings' });
  });
});

it('gives each part its own totals beside the table', async () => {
  const side = [
    ['Total', 630],
    ['Average', f('AVERAGE(C2:C7)', 105)],
  ];
  const { files } = await splitRows(xlsx([HEADER, ...SALES].map((row, at) => [...row, null, ...(side[at] ?? [])])));
  expect(grid(files['South.xlsx']).map((row) => row.slice(4))).toEqual([
    ['Total', 420],
    ['Average', '=AVERAGE(C2:C4) → 140'],
    [],
    [],
  ]);
});

describe('a text that names another group’s value', () => {
  const { marker } = REPORTED.find(({ region }) => region === 'South')!;

  it.each([
    [`Call ${marker} today`, ['South.xlsx']],
    ['South is behind plan', ['South.xlsx']],
    ['Total: 1,234', []],
  ])('keeps the text box “%s” out of the other parts', async (text, holders) => {
    const { parts, warnings } = await split(report([(draft) => draw(draft, [1, 7], [2, 9], textBox(9, text))]));
    expect(Object.keys(parts).filter((name) => everyByteOf(parts[name]).includes(text))).toEqual(holders);
    expect(warnings).toContain('doubtful_left_out');
    contentOf(parts['North.xlsx']);
  });

  it('is not a longer word', async () => {
    const { parts } = await split(report([(draft) => draw(draft, [1, 7], [2, 9], textBox(9, 'Southampton'))]));
    expect(everyByteOf(parts['North.xlsx'])).toContain('Southampton');
  });

  it('keeps a defined name out, and a formula that uses it becomes its value', async () => {
    const book = report([
      (draft) => {
        draft.book.add('definedNames', nameOf('Best', `"${marker}"`), nameOf('Unit', '"each"'));
        draft.set('F2', 'Length');
        draft.set('F3', f('LEN(Best)', marker.length));
      },
    ]);
    const { parts, warnings } = await split(book);
    expect(everyByteOf(parts['North.xlsx'])).not.toMatch(new RegExp(`${marker}|Best`));
    expect(grid(parts['North.xlsx'])[2][5]).toBe(marker.length);
    expect(xmlOf(parts['North.xlsx'], 'xl/workbook.xml')).toContain(nameOf('Unit', '"each"'));
    expect(xmlOf(parts['South.xlsx'], 'xl/workbook.xml')).toContain(marker);
    expect(warnings).toContain('doubtful_left_out');
  });
});
