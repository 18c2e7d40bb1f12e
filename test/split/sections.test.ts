import { describe, expect, it } from 'vitest';
import { csv, csvRowsOf, questionOf, rowsOf, xlsx } from '../support/books/index.js';
import { split } from './parts.js';

const HEAD = ['Region', 'Rep', 'Item', 'Amount'];
/** No row holds a section's `chief` or `remark`, so only their place tells whose they are. */
const SECTIONS = [
  { region: 'North', chief: 'Gwen Tamm', remark: 'strike ahead', reps: ['Annika', 'Boris'], amount: 1101 },
  { region: 'South', chief: 'Hugo Saar', remark: 'cash missing', reps: ['Dilys', 'Edgar'], amount: 7104 },
  { region: 'West', chief: 'Iris Kask', remark: 'lease ending', reps: ['Flora', 'Quentin'], amount: 4312 },
].map(({ reps, amount, ...section }) => ({
  ...section,
  rows: reps.map((rep, at) => [section.region, rep, 'Pumps', amount + 113 * at]),
  subtotal: ['Subtotal', null, null, 2 * amount + 113],
}));

describe.each([
  ['xlsx', xlsx, rowsOf],
  ['csv', (rows) => csv(rows.map((row) => (row.length > 0 ? row : ['']))), csvRowsOf],
])('in sections saved as %s', (extension, saved, read) => {
  const splitRows = (rows) => split(saved(rows), {}, `sales.${extension}`);

  async function readersOf(rows, field) {
    const { parts } = await splitRows(rows);
    const textOf = ({ region }) => read(parts[`${region}.${extension}`]).flat().join('\n');
    return SECTIONS.map((own) => SECTIONS.flatMap((each) => (textOf(each).includes(own[field]) ? each.region : [])));
  }

  it('each line of a title goes to its own section', async () => {
    const all = SECTIONS.flatMap(({ region, chief, rows }) => [[region], [`Chief: ${chief}`], HEAD, ...rows, []]);
    expect(await readersOf(all, 'chief')).toEqual([['North'], ['South'], ['West']]);
  });

  it.each([
    ['a title of its own', [], ({ region, rows, remark }) => [[region], HEAD, ...rows, [`Note: ${remark}`], []]],
    ['the same title, as slips have', [], ({ rows, remark }) => [['Pay'], HEAD, ...rows, [`Note: ${remark}`], []]],
    ['only a subtotal', [HEAD], ({ rows, subtotal, remark }) => [...rows, subtotal, [`Note: ${remark}`]]],
    ['no label on the remark', [], ({ rows, remark }) => [['Pay'], HEAD, ...rows, [remark], []]],
    [
      'a band, and no empty row',
      [HEAD],
      ({ chief, rows, subtotal, remark }) => [[`Chief: ${chief}`], ...rows, subtotal, [`Note: ${remark}`]],
    ],
  ])('a remark goes to the section that it closes, with %s', async (_, top, rowsOfSection) => {
    const all = [...top, ...SECTIONS.flatMap((section) => rowsOfSection(section))];
    expect(await readersOf(all, 'remark')).toEqual([['North'], ['South'], ['West']]);
  });

  it('a note under a subtotal goes to that group', async () => {
    const [north, south, west] = SECTIONS.map(({ rows, subtotal }) => [...rows, subtotal]);
    const all = [HEAD, ...north, ...south, ['Note: cash missing'], ...west];
    expect(await readersOf(all, 'remark')).toEqual([[], ['South'], []]);
  });

  it('the last record’s remark is asked about with those of the others', async () => {
    const all = [HEAD, ...SECTIONS.flatMap(({ rows, remark }) => [...rows, [null, null, `it is said: ${remark}`]])];
    expect(await questionOf(splitRows(all))).toMatchObject({ option: 'surroundings' });
    const { parts } = await split(saved(all), { surroundings: 'drop' }, `sales.${extension}`);
    expect(read(parts[`North.${extension}`]).flat().join()).not.toContain('lease ending');
  });
});
