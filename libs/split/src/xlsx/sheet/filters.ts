import { childrenOf, type XmlElement } from '#workbook';
import { hasCriteria } from '../../source/active-filter.js';
import { listOf, present, withChildren } from '../../source/xml-edit.js';
import type { PackedSheet } from '../part.js';
import { narrowed } from './ranges.js';

export function sortStateIn(state: XmlElement, { rows, part }: PackedSheet): XmlElement | undefined {
  const conditions = childrenOf(state, 'sortCondition');
  if (conditions.some(({ attributes }) => attributes.customList)) {
    return part.source.omissions.note('sort_lists_left_out');
  }
  const kept = narrowed(withChildren(state, []), rows);
  return kept && listOf(kept, present(conditions.map((condition) => narrowed(condition, rows))));
}

/** The buttons always stay. */
export function autoFilterIn(filter: XmlElement, sheet: PackedSheet): XmlElement | undefined {
  const active = sheet.layout.filters.find(({ xml }) => xml === filter);
  const criteria = active?.columnsIn(sheet.rows);
  if (active && !criteria) sheet.part.source.omissions.note('filters_cleared');
  const columns = childrenOf(filter, 'filterColumn').map((column) =>
    hasCriteria(column) ? criteria?.get(column) : column,
  );
  const sorts = childrenOf(filter, 'sortState').map((state) => sortStateIn(state, sheet));
  return narrowed(withChildren(filter, present([...columns, ...sorts])), sheet.rows);
}
