import { type Area, childrenOf, LAST_ROW, parseReference, type XmlElement } from '#workbook';
import type { PartSheet } from '../part.js';
import { listOf, present, withChildren } from '../xml-edit.js';
import { narrowed } from './ranges.js';

/** A column without criteria only hides its button. */
const hasCriteria = (column: XmlElement): boolean => childrenOf(column).length > 0;

/** The rows that a filter may have hidden. It takes in rows that were added below its range. */
export function filteredRows(filter: XmlElement): Area | undefined {
  const area = parseReference(filter.attributes.ref ?? '');
  if (!area || !childrenOf(filter, 'filterColumn').some(hasCriteria)) return undefined;
  return { ...area, top: area.top + 1, bottom: area.top === area.bottom ? LAST_ROW : area.bottom };
}

export function sortStateIn(state: XmlElement, { rows, part }: PartSheet): XmlElement | undefined {
  const conditions = childrenOf(state, 'sortCondition');
  if (conditions.some(({ attributes }) => attributes.customList)) {
    return part.source.omissions.note('sort_lists_left_out');
  }
  const kept = narrowed(withChildren(state, []), rows);
  return kept && listOf(kept, present(conditions.map((condition) => narrowed(condition, rows))));
}

/** The buttons stay. The criteria go, since they list the values that were ticked. */
export function autoFilterIn(filter: XmlElement, sheet: PartSheet): XmlElement | undefined {
  const columns = childrenOf(filter, 'filterColumn');
  if (columns.some(hasCriteria)) sheet.part.source.omissions.note('filters_cleared');
  const buttons = columns.filter((column) => !hasCriteria(column));
  const sorts = childrenOf(filter, 'sortState').map((state) => sortStateIn(state, sheet));
  return narrowed(withChildren(filter, [...buttons, ...present(sorts)]), sheet.rows);
}
