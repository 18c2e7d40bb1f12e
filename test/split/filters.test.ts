import { expect, it } from 'vitest';
import { rowsOf } from '../support/books/index.js';
import { split, xmlOf } from './parts.js';
import { amountOf, report, SALES, sum } from './report/index.js';

const filtered = (column, criterion, isShown) => (draft) => {
  const { sheet, sales, last } = draft;
  sheet.add(
    'autoFilter',
    `<autoFilter ref="A2:F${last}"><filterColumn colId="${column}">${criterion}</filterColumn></autoFilter>`,
  );
  draft.set('F2', 'Day');
  for (const sale of sales) {
    draft.set(`F${sale.row}`, new Date(Date.UTC(2025, sale.id, 9)));
    if (!isShown(sale)) draft.attributes.set(String(sale.row), ' hidden="1"');
  }
  draft.set(`A${last + 1}`, 'Total');
  draft.set(`E${last + 1}`, { formula: `SUBTOTAL(9,E3:E${last})`, value: sum(sales.filter(isShown).map(amountOf)) });
};

const ticked = (ids) => `<filters>${ids.map((id) => `<filter val="${SALES[id].marker}"/>`).join('')}</filters>`;
const months = (ids) =>
  `<filters>${ids.map((id) => `<dateGroupItem year="2025" month="${id + 1}" dateTimeGrouping="month"/>`).join('')}</filters>`;
const custom = (operator, value) =>
  `<customFilters><customFilter operator="${operator}" val="${value}"/></customFilters>`;
const ALL = [0, 3, 6, 9];

it.each([
  ['ticked values are cut down to its own', 1, ticked([0, 1, 6]), [0, 1, 6], ticked([0, 6]), [0, 6]],
  ['so are ticked months', 5, months([2, 3]), [2, 3], months([3]), [3]],
  ['a threshold stays', 2, custom('greaterThan', 5), [5, 6], custom('greaterThan', 5), [6]],
  ['a filter that would hide all its rows is cleared', 1, ticked([1, 2]), [1, 2], undefined, ALL],
  ['a top ten is cleared', 4, '<top10 val="2" filterVal="420396"/>', [5, 6], undefined, ALL],
  ['another’s name to avoid is cleared', 1, custom('notEqual', SALES[1].marker), [0, 2, ...ALL], undefined, ALL],
])('in a part, %s', async (_, column, criterion, shown, ownCriterion, ownShown) => {
  const { parts } = await split(report([filtered(column, criterion, ({ id }) => shown.includes(id))]));
  const part = parts['North.xlsx'];
  expect(/<filterColumn[^>]*>(.*)<\/filterColumn>/.exec(xmlOf(part))?.[1]).toBe(ownCriterion);
  expect(xmlOf(part)).toContain('<autoFilter ref="A2:F6"');
  const hidden = Array.from(xmlOf(part).matchAll(/<row r="(\d+)"[^>]* hidden="1"/g), ([, row]) => ALL[Number(row) - 3]);
  expect(hidden).toEqual(ALL.filter((id) => !ownShown.includes(id)));
  expect(rowsOf(part)[6][4]).toBe(sum(ownShown.map((id) => amountOf(SALES[id]))));
});
