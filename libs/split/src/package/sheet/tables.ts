import { attribute, childrenOf, formatArea, textOf, tokenize, type XmlElement } from '#workbook';
import type { PartSheet } from '../part.js';
import { mapRuleFormula } from '../rules/rule-formula.js';
import type { Feature } from '../source.js';
import { edit, listOf, remove, withAttributes, withText } from '../xml-edit.js';
import { autoFilterIn, sortStateIn } from './filters.js';
import { dataAreaOf, type Table, tableAreaIn, tableNameOf } from './table-shape.js';

function columnIn(column: XmlElement, table: Table, sheet: PartSheet): XmlElement {
  const data = dataAreaOf(table);
  const placement = { from: [data], to: [sheet.rows.area(data) ?? data] };
  const respelled = (found: XmlElement, formula: string | undefined): XmlElement | undefined =>
    formula === undefined ? undefined : withText(found, formula);
  const edited = edit(column, {
    calculatedColumnFormula: (found) => respelled(found, mapRuleFormula(tokenize(textOf(found)), placement, sheet)),
    totalsRowFormula: (found) => respelled(found, sheet.formulas.map(tokenize(textOf(found)))),
    xmlColumnPr: remove,
  });
  const lostItsTotal =
    column.attributes.totalsRowFunction === 'custom' && childrenOf(edited, 'totalsRowFormula').length === 0;
  return withAttributes(edited, {
    queryTableFieldId: undefined,
    uniqueName: undefined,
    ...(lostItsTotal && { totalsRowFunction: undefined }),
  });
}

/** A table that was filled by a query becomes an ordinary one. */
function tableIn(table: Table, sheet: PartSheet): XmlElement | undefined {
  const area = tableAreaIn(table, sheet.rows);
  if (!area) return undefined;
  const name = tableNameOf(table.name, sheet.copy);
  const hasTotals = table.totalsRows > 0 && sheet.rows.holds({ ...table.area, top: table.area.bottom });
  const xml = edit(table.xml, {
    autoFilter: (found) => autoFilterIn(found, sheet),
    sortState: (found) => sortStateIn(found, sheet),
    tableColumn: (found) => columnIn(found, table, sheet),
  });
  return withAttributes(xml, {
    id: ++sheet.part.tableCount,
    name,
    displayName: name,
    ref: formatArea(area),
    totalsRowCount: hasTotals ? table.totalsRows : undefined,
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
