import { attribute, childrenOf, encodeCellText, formatArea, textOf, tokenize, type XmlElement } from '#workbook';
import type { PartSheet } from '../part.js';
import { mapRuleFormula } from '../rules/rule-formula.js';
import type { Feature } from '../source.js';
import { edit, listOf, remove, withAttributes, withText } from '../xml-edit.js';
import { autoFilterIn, sortStateIn } from './filters.js';
import { dataAreaOf, keepsTotalsRow, type Table, tableAreaIn } from './table-shape.js';

/** A label repeats its cell in the totals row, and may hold a figure. So it says what that cell says in the part. */
function totalsLabelIn(column: XmlElement, nth: number, table: Table, sheet: PartSheet): string | undefined {
  const label = column.attributes.totalsRowLabel as string | undefined;
  if (label === undefined || !keepsTotalsRow(table, sheet.rows)) return undefined;
  const changed = sheet.part.results.changed(sheet.index, table.area.bottom, table.area.left + nth);
  if (changed === undefined) return label;
  return typeof changed === 'string' ? encodeCellText(changed) : undefined;
}

function columnIn(column: XmlElement, nth: number, table: Table, sheet: PartSheet): XmlElement {
  const data = dataAreaOf(table);
  const placement = { from: [data], to: [sheet.rows.area(data) ?? data] };
  const respelled = (found: XmlElement, formula: string | undefined): XmlElement | undefined =>
    formula === undefined ? undefined : withText(found, formula);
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
function tableIn(table: Table, sheet: PartSheet): XmlElement | undefined {
  const area = tableAreaIn(table, sheet.rows);
  if (!area) return undefined;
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
    tableColumn: (found) => columnIn(found, nth++, table, sheet),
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

export const tables: Feature = (list, layout, { omissions }) => {
  if (layout.tables.some(({ xml }) => xml.attributes.connectionId)) omissions.note('connections_left_out');
  return (sheet) => {
    const kept = childrenOf(list, 'tablePart').filter((reference) => {
      const table = layout.tables.find(({ link }) => link.id === attribute(reference, 'id'));
      const xml = table && tableIn(table, sheet);
      if (xml) sheet.file.add('xl/tables/table#.xml', table.link).write(xml);
      return xml;
    });
    return listOf(list, kept);
  };
};
