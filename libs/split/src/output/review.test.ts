import { describe, expect, it } from 'vitest';
import { csv, f, grid, HEADER, question, SALES, split, workbook, xlsx } from '../testing/split.js';

const REPORT = [['Sales report'], HEADER, ...SALES, ['Total', null, f('SUM(C3:C8)', 630)]];
const shownIn = ({ rows }) => rows.map(({ cells }) => cells.map(({ text }) => text).filter(Boolean));
const review = (content, options = {}) => question(content, { review: true, ...options });

describe('the part that a review shows', () => {
  it.each(['North', 'South'])('is the file that %s then gets, with its own total', async (key) => {
    const { part } = await review(xlsx(REPORT), { preview_key: key });
    const { files } = await split(xlsx(REPORT), { review: true, confirm: true, preview_key: key });
    const values = grid(files[part.file]).map((row) =>
      row.flatMap((cell) => (cell === null ? [] : String(cell).replace(/.*→ /, ''))),
    );
    expect(part.key).toEqual([key]);
    expect(shownIn(part.sheets[0])).toEqual(values);
    expect(values.at(-1)).toEqual(['Total', key === 'North' ? '210' : '420']);
    expect(Object.keys(files)).toHaveLength(2);
  });

  it('is a CSV’s too', async () => {
    const { part } = await review(csv([HEADER, ...SALES, ['Total', '', 630]]), { preview_key: 'South' });
    expect(part.file).toBe('South.csv');
    expect(shownIn(part.sheets[0]).slice(1).map(String)).toEqual([
      'South,Bob,20',
      'South,Di,80',
      'South,Flo,320',
      'Total,420',
    ]);
  });

  it.each([
    [{}, ['North']],
    [{ preview_key: 'nobody' }, ['North']],
    [{ preview_key: 'SOUTH' }, ['South']],
    [{ column: ['Region', 'Customer'], preview_key: 'Di' }, ['South', 'Di']],
  ])('with %j is that of %j', async (options, key) => {
    expect((await review(xlsx(REPORT), options)).part.key).toEqual(key);
  });

  it('has each visible sheet, and of one workbook only the part’s own', async () => {
    const book = workbook([
      { name: 'Sales', rows: REPORT },
      { name: 'Help', rows: [['Ask the office']] },
    ]);
    const names = async (options) =>
      (await review(book, { other_sheets: 'keep', ...options })).part.sheets.map(({ sheet }) => sheet);
    expect(await names({})).toEqual(['Sales', 'Help']);
    expect(await names({ output: 'sheets', preview_key: 'South' })).toEqual(['South', 'Help']);
  });
});
