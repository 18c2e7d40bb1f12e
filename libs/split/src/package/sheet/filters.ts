import { childrenOf, type XmlElement } from '#workbook';
import type { PartSheet } from '../part.js';
import { listOf, present, withChildren } from '../xml-edit.js';
import { hasCriteria } from './active-filter.js';
import { narrowed } from './ranges.js';

export function sortStateIn(state: XmlElement, { rows, part }: PartSheet): XmlElement | undefined {
  const conditions = childrenOf(state, 'sortCondition');
  if (conditions.some(({ attributes }) => attributes.customList)) {
    return part.source.omissions.note('sort_lists_left_out');
  }
  const kept = narrowed(withChildren(state, []), rows);
  return kept && listOf(kept, present(conditions.map((condition) => narrowed(condition, rows))));
}

/** The buttons always stay. */
export function autoFilterIn(filter: XmlElement, sheet: PartSheet): XmlElement | undefined {
  const active = sheet.layout.filters.find(({ xml }) => xml === filter);
  const criteria = active?.columnsIn(sheet.rows);
  if (active && !criteria) sheet.part.source.omissions.note('filters_cleared');
  const columns = childrenOf(filter, 'filterColumn').map((column) =>
    hasCriteria(column) ? criteria?.get(column) : column,
  );
  const sorts = childrenOf(filter, 'sortState').map((state) => sortStateIn(state, sheet));
  return narrowed(withChildren(filter, present([...columns, ...sorts])), sheet.rows);
}
