import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rowsOf } from '../support/books/index.js';
import { schemaErrorsOf } from '../support/office.js';
import { contentOf, everyByteOf, split } from './parts.js';
import {
  amountOf,
  FEATURES,
  HIDING_PLACES,
  report,
  SALES,
  saleOf,
  sum,
  totalBadge,
  totalRow,
  totalsByRegion,
  TYPED_NAMES,
  WORKING_SHEETS,
} from './report/index.js';

const ALL_PLACES = Object.values(HIDING_PLACES).map(([, place]) => place);

/** The other groups' markers and prices that can be found anywhere in a part. */
function leaksIn(part, sales, isOwn) {
  const bytes = everyByteOf(part);
  const secrets = sales.filter((sale) => !isOwn(sale)).flatMap(({ marker, price }) => [marker, `>${price}<`]);
  return secrets.filter((secret) => bytes.includes(secret));
}

describe('other groups’ data is left out, with a warning, from', () => {
  it.each(Object.entries({ ...HIDING_PLACES, ...TYPED_NAMES }))('%s', async (_, [warning, place]) => {
    const isNorth = ({ region }) => region === 'North';
    const { parts, warnings } = await split(report([place]), { sheet: 'Sales' });
    expect(leaksIn(parts['North.xlsx'], SALES, isNorth)).toEqual([]);
    expect(warnings).toEqual(warning ? expect.arrayContaining([warning]) : []);
    // Nothing points to what was left out.
    contentOf(parts['North.xlsx']);
  });

  it('all of these at once, which leaves a valid workbook', async () => {
    const { parts } = await split(report(ALL_PLACES), { sheet: 'Sales' });
    expect(await schemaErrorsOf(parts['South.xlsx'])).toEqual([]);
  });
});

it('warns of nothing when nothing is left out', async () => {
  const { layout, printing, links, comments, pictures, validations, conditionalFormats } = FEATURES;
  const features = [layout, printing, links, comments, pictures, validations, conditionalFormats, totalRow];
  expect((await split(report(features))).warnings).toEqual([]);
});

describe('whatever the rows and the features', () => {
  const regions = fc.array(fc.constantFrom('North', 'South', 'East', '华东'), {
    minLength: 2,
    maxLength: 40,
    size: 'max',
  });
  const sales = regions.map((all) => all.map((region, id) => saleOf(id, region)));
  const features = fc.subarray([...Object.values(FEATURES), ...ALL_PLACES], { minLength: 10 });
  const settings = { seed: 20_260_101, numRuns: 40 };
  const options = { sheet: 'Sales' };

  it('no byte of a part holds another group’s marker, or the whole table’s total', async () => {
    const property = fc.asyncProperty(sales, features, async (all, chosen) => {
      const source = report([...chosen, totalRow, totalBadge], all);
      const { parts } = await split(source, options);
      for (const [file, part] of Object.entries(parts)) {
        const isOwn = ({ region }) => `${region}.xlsx` === file;
        expect(leaksIn(source, all, isOwn)).toHaveLength(2 * all.filter((sale) => !isOwn(sale)).length);
        expect(leaksIn(part, all, isOwn)).toEqual([]);
        expect(everyByteOf(part).includes(`>${sum(all.map(amountOf))}<`)).toBe(all.every(isOwn));
      }
    });
    await fc.assert(property, settings);
  });

  it('nor does a working copy, in its kept and recomputed sheets, its charts’ caches or its pivot caches', async () => {
    const sheets = fc.subarray(Object.values(WORKING_SHEETS), { minLength: 4 });
    const property = fc.asyncProperty(sales, sheets, async (all, chosen) => {
      const source = report(
        chosen.map(([feature]) => feature),
        all,
      );
      const sheet_roles = Object.assign({}, ...chosen.map(([, roles]) => roles));
      const { parts } = await split(source, { ...options, sheet_roles });
      const totals = totalsByRegion({ sales: all });
      for (const [file, part] of Object.entries(parts)) {
        const isOwn = ({ region }) => `${region}.xlsx` === file;
        const [own, others] = [all.filter(isOwn), all.filter((sale) => !isOwn(sale))];
        const ownTotal = sum(own.map(amountOf));
        const figures = [
          ...others.flatMap((sale) => [sale.price, amountOf(sale)]),
          ...totals.map(([, total]) => total),
          sum(all.map(amountOf)),
        ];
        const words = others.flatMap(({ marker, region }) => [marker, Buffer.from(region).toString('latin1')]);
        const secrets = [
          ...words,
          ...figures.filter((figure) => figure !== ownTotal).flatMap((figure) => [`>${figure}<`, `"${figure}"`]),
        ];
        const bytes = everyByteOf(part);
        expect(secrets.filter((secret) => bytes.includes(secret))).toEqual([]);
        // It is not safe by being empty.
        expect(bytes).toContain(`>${ownTotal}<`);
        expect(bytes.includes('pivotCacheRecords')).toBe('Pivot' in sheet_roles);
      }
    });
    await fc.assert(property, { ...settings, numRuns: 25 });
  });

  it('the parts together hold each row exactly once, in order', async () => {
    const size = fc.option(fc.integer({ min: 1, max: 15 }), { nil: undefined, freq: 2 });
    const property = fc.asyncProperty(sales, features, size, async (all, chosen, rows_per_file) => {
      const source = report(chosen, all);
      const [title, header, ...rows] = rowsOf(source).slice(0, all.length + 2);
      const groupOf = (row, at) => (rows_per_file ? Math.floor(at / rows_per_file) : row[0]);
      const expected = [...new Set(rows.map(groupOf))].map((key) => rows.filter((row, at) => groupOf(row, at) === key));

      const { parts } = await split(source, { ...options, rows_per_file });
      const found = Object.values(parts).map((part) => rowsOf(part).filter((row) => row.length > 0));
      expect(found).toHaveLength(expected.length);
      expect(found).toEqual(expect.arrayContaining(expected.map((own) => [title, header, ...own])));
    });
    await fc.assert(property, settings);
  });
});
