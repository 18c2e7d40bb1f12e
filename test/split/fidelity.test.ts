import { describe, expect, it } from 'vitest';
import { schemaErrorsOf } from '../support/office.js';
import { contentOf, split } from './parts.js';
import { FEATURES, filter, REGIONS, report, rowFormulas, SALES, table, totalBadge, totalRow } from './report/index.js';

const EVERYTHING = [...Object.values(FEATURES), filter, rowFormulas, totalRow, totalBadge];

describe('a part is the report that its author would have made from its own rows', () => {
  const alone = Object.entries({ ...FEATURES, filter, rowFormulas, totalRow, table }).map(([name, one]) => [
    name,
    [one],
  ]);

  it.each([...alone, ['everything at once', EVERYTHING]])('with %s', async (_, features) => {
    const { parts } = await split(report(features));
    expect(Object.keys(parts).sort()).toEqual(REGIONS.map((region) => `${region}.xlsx`).sort());
    for (const region of REGIONS) {
      const own = SALES.filter((sale) => sale.region === region);
      expect(contentOf(parts[`${region}.xlsx`])).toEqual(contentOf(report(features, own)));
    }
  });

  it.each(Object.entries(FEATURES))('and the comparison notices where %s is missing', (_, feature) => {
    expect(contentOf(report([feature]))).not.toEqual(contentOf(report([])));
  });

  it('also when it is cut by size', async () => {
    const { parts } = await split(report(EVERYTHING), { rows_per_file: 5 });
    const expected = [0, 5, 10].map((start) => report(EVERYTHING, SALES.slice(start, start + 5)));
    expect(Object.values(parts).map(contentOf)).toEqual(expected.map(contentOf));
  });
});

describe('the Open XML SDK finds nothing wrong', () => {
  it.each([
    ['a part with every feature', EVERYTHING, {}],
    ['a part with a table', [table], { footer: 'drop' }],
    ['a workbook with a sheet for each key', [...Object.values(FEATURES), table], { output: 'sheets' }],
  ])('in %s', async (_, features, options) => {
    const { parts } = await split(report(features), options);
    expect(await schemaErrorsOf(Object.values(parts)[0])).toEqual([]);
  });

  it('unless something is', async () => {
    const broken = ({ sheet }) => sheet.add('mergeCells', '<mergeCell/>');
    expect(await schemaErrorsOf(report([broken]))).toHaveLength(1);
  });
});
