/** Makes the column of ids a hidden part of its table, so that it moves with a sort. */
import { ID_TITLE } from '#contract';
import {
  type Area,
  child,
  childrenOf,
  descendants,
  element,
  formatArea,
  isElement,
  parseReference,
  prefixOf,
  sheetQualifier,
  type XmlElement,
} from '#workbook';
import { withOneHidden } from '../plan/columns.js';

const BEFORE_FILTER = ['sheetData', 'sheetCalcPr', 'sheetProtection', 'protectedRanges', 'scenarios'];
const FILTER_NAME = '_xlnm._FilterDatabase';
const ID_WIDTH = '22';

function widen(found: XmlElement | undefined, column: number): void {
  const area = parseReference(found?.attributes.ref ?? '');
  if (found && area) found.attributes.ref = formatArea({ ...area, right: Math.max(area.right, column) });
}

export function hideColumn(sheet: XmlElement, column: number): void {
  let list = child(sheet, 'cols');
  if (!list) {
    const rowsAt = sheet.children.findIndex((node) => isElement(node, 'sheetData'));
    sheet.children.splice(rowsAt, 0, (list = element('cols')));
  }
  const ranges = withOneHidden(childrenOf(list), column);
  for (const { attributes } of ranges) attributes.width ??= ID_WIDTH;
  list.children = ranges.sort((one, other) => +one.attributes.min - +other.attributes.min);
  widen(child(sheet, 'dimension'), column);
  // On a protected sheet these two mean "not allowed", and are on unless it says otherwise.
  Object.assign(child(sheet, 'sheetProtection')?.attributes ?? {}, { sort: '0', autoFilter: '0' });
}

export function addToTable(table: XmlElement, column: number): void {
  for (const found of [table, child(table, 'autoFilter'), ...descendants(table, 'sortState')]) widen(found, column);
  const list = child(table, 'tableColumns');
  if (!list) return;
  const id = Math.max(...childrenOf(list).map(({ attributes }) => Number(attributes.id) || 0)) + 1;
  list.children.push(element(`${prefixOf(list)}tableColumn`, { id: String(id), name: ID_TITLE }));
  list.attributes.count = String(childrenOf(list).length);
}

/** Widens the sheet's filter, or gives it one over `fallback`. Tells what the filter covers now. */
export function addToFilter(sheet: XmlElement, column: number, fallback: Area | undefined): Area | undefined {
  if (fallback && !child(sheet, 'autoFilter')) {
    const after = sheet.children.findLastIndex((node) => isElement(node) && BEFORE_FILTER.includes(node.name));
    sheet.children.splice(after + 1, 0, element('autoFilter', { ref: formatArea(fallback) }));
  }
  const filter = child(sheet, 'autoFilter');
  for (const found of [filter, child(filter, 'sortState'), child(sheet, 'sortState')]) widen(found, column);
  return parseReference(filter?.attributes.ref ?? '');
}

/** LibreOffice knows a filter by this name alone. */
export function nameFilter(book: XmlElement, sheet: { name: string; index: number }, area: Area): void {
  let list = child(book, 'definedNames');
  if (!list) {
    const after = book.children.findIndex((node) => isElement(node, 'sheets'));
    book.children.splice(after + 1, 0, (list = element('definedNames')));
  }
  const localSheetId = String(sheet.index);
  const others = childrenOf(list).filter(
    ({ attributes }) => attributes.name !== FILTER_NAME || attributes.localSheetId !== localSheetId,
  );
  const formula = sheetQualifier(sheet.name) + formatArea(area).replace(/[A-Z]+|\d+/g, '$$$&');
  list.children = [...others, element('definedName', { name: FILTER_NAME, localSheetId, hidden: '1' }, [formula])];
}
