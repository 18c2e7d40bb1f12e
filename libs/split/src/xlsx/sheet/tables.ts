import {
  attribute,
  childrenOf,
  descendants,
  element,
  encodeCellText,
  formatArea,
  textOf,
  tokenize,
  type XmlElement,
} from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import { literalsIn } from '../../privacy/literals.js';
import { dataAreaOf, type ExcelTable, keepsTotalsRow, placeholderOf, tableAreaIn } from '../../source/excel-tables.js';
import { edit, listOf, remove, withAttributes, withText } from '../../source/xml-edit.js';
import type { Feature, PackedSheet } from '../part.js';
import { mapRuleFormula } from '../rules/rule-formula.js';
import { autoFilterIn, sortStateIn } from './filters.js';

/** A label repeats its cell in the totals row, and may hold a figure. So it says what that cell says in the part. */
function totalsLabelIn(column: XmlElement, nth: number, table: ExcelTable, sheet: PackedSheet): string | undefined {
  const label = column.attributes.totalsRowLabel as string | undefined;
  if (label === undefined || !keepsTotalsRow(table, sheet.rows)) return undefined;
  const changed = sheet.part.results.changed(sheet.index, table.area.bottom, table.area.left + nth);
  if (changed === undefined) return label;
  return typeof changed === 'string' ? encodeCellText(changed) : undefined;
}

/** By element: what was typed into the formulas that a table keeps for its new rows and its totals. */
type Literals = ReadonlyMap<XmlElement, CommonItem>;

function columnIn(
  column: XmlElement,
  nth: number,
  table: ExcelTable,
  sheet: PackedSheet,
  literals: Literals,
): XmlElement {
  const data = dataAreaOf(table);
  const dropped = table.columns.filter((_, at) => sheet.rows.isEmptied(data.top, table.area.left + at));
  if (dropped.includes(table.columns[nth]))
    return element(column.name, { id: column.attributes.id, name: placeholderOf(table, table.area.left + nth) });
  const readsDropped = (formula: string): boolean =>
    dropped.some((name) =>
      formula
        .replaceAll("'", '')
        .toLowerCase()
        .includes(`${name.replaceAll("'", '').toLowerCase()}]`),
    );
  const placement = { from: [data], to: [sheet.rows.area(data) ?? data] };
  const respelled = (found: XmlElement, formula: string | undefined): XmlElement | undefined =>
    formula === undefined || readsDropped(formula) || !sheet.part.admits(literals.get(found))
      ? undefined
      : withText(found, formula);
  const edited = edit(column, {
    calculatedColumnFormula: (found) => respelled(found, mapRuleFormula(tokenize(textOf(found)), placement, sheet)),
    totalsRowFormula: (found) =>
      keepsTotalsRow(table, sheet.rows) ? respelled(found, sheet.formulas.map(tokenize(textOf(found)))) : undefined,
    xmlColumnPr: remove,
  });
  const lostItsTotal =
    column.attributes.totalsRowFunction === 'custom' && childrenOf(edited, 'totalsRowFormula').length === 0;
  return withAttributes(edited, {
    queryTableFieldId: undefined,
    uniqueName: undefined,
    totalsRowLabel: totalsLabelIn(column, nth, table, sheet),
    ...(lostItsTotal && { totalsRowFunction: undefined }),
  });
}

/** A table that was filled by a query becomes an ordinary one. */
function tableIn(table: ExcelTable, sheet: PackedSheet, literals: Literals): XmlElement | undefined {
  const area = tableAreaIn(table, sheet.rows);
  if (!area || !sheet.part.hasTitles(table, sheet.index)) return undefined;
  const name = sheet.part.source.names.tableName(table.name, sheet.copy);
  const totalsRows = keepsTotalsRow(table, sheet.rows) ? table.totalsRows : 0;
  const filtered = formatArea({ ...area, bottom: area.bottom - totalsRows });
  let nth = 0;
  const xml = edit(table.xml, {
    autoFilter: (found) => {
      const filter = autoFilterIn(found, sheet);
      return filter && withAttributes(filter, { ref: filtered });
    },
    sortState: (found) => sortStateIn(found, sheet),
    tableColumn: (found) => columnIn(found, nth++, table, sheet, literals),
  });
  return withAttributes(xml, {
    id: ++sheet.part.tableCount,
    name,
    displayName: name,
    ref: formatArea(area),
    totalsRowCount: totalsRows || undefined,
    tableType: undefined,
    connectionId: undefined,
  });
}

export const tables: Feature = (list, layout, { omissions, common }) => {
  const altTexts = layout.tables.map(({ xml, area }) => {
    const { altText, altTextSummary } = descendants(xml, 'table').at(0)?.attributes ?? {};
    const text = [xml.attributes.comment, altText, altTextSummary].filter(Boolean).join('\n');
    return common.addOn(layout, [area], { place: 'alt_text', text });
  });
  const literals = new Map<XmlElement, CommonItem>();
  for (const { xml, area, name } of layout.tables) {
    common.tableNames.set(name, common.addOn(layout, [area], { place: 'name', text: '', settings: name }));
    for (const found of [...descendants(xml, 'calculatedColumnFormula'), ...descendants(xml, 'totalsRowFormula')]) {
      const settings = literalsIn(tokenize(textOf(found)));
      literals.set(found, common.addOn(layout, [area], { place: 'formula', text: '', settings }));
    }
  }
  if (layout.tables.some(({ xml }) => xml.attributes.connectionId)) omissions.note('connections_left_out');
  return (sheet) => {
    const kept = childrenOf(list, 'tablePart').filter((reference) => {
      const table = layout.tables.find(({ link }) => link.id === attribute(reference, 'id'));
      const xml = table && tableIn(table, sheet, literals);
      if (!xml) return false;
      const isTold = sheet.part.admits(altTexts[layout.tables.indexOf(table)]);
      const told = isTold ? xml : withAttributes(edit(xml, { extLst: remove }), { comment: undefined });
      sheet.file.add('xl/tables/table#.xml', table.link).write(told);
      return true;
    });
    return listOf(list, kept);
  };
};
