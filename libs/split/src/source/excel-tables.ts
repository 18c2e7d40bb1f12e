import {
  type Area,
  child,
  childrenOf,
  decodeCellText,
  parseReference,
  type SheetEntry,
  type TableShape,
  type Workbook,
  type XmlElement,
} from '#workbook';
import { type FileLink, hasFile, type Links } from './links.js';
import type { RowMap } from './row-map.js';

/** One of Excel's tables, with a name that formulas can use. */
export interface ExcelTable extends TableShape {
  name: string;
  sheet: string;
  link: FileLink;
  xml: XmlElement;
}

export async function readTables(workbook: Workbook, sheet: SheetEntry, links: Links): Promise<ExcelTable[]> {
  const tables: ExcelTable[] = [];
  for (const link of links.values()) {
    if (link.kind !== 'table' || !hasFile(link)) continue;
    const xml = await workbook.package.xml(link.path);
    const { ref = '', name = '', displayName = name, headerRowCount = 1, totalsRowCount = 0 } = xml.attributes;
    const area = parseReference(ref);
    if (!area) continue;
    const columns = childrenOf(child(xml, 'tableColumns')).map(({ attributes }) =>
      decodeCellText(attributes.name ?? ''),
    );
    const [headerRows, totalsRows] = [Number(headerRowCount), Number(totalsRowCount)];
    tables.push({ name: displayName, sheet: sheet.name, area, headerRows, totalsRows, columns, link, xml });
  }
  return tables;
}

export const dataAreaOf = ({ area, headerRows, totalsRows }: ExcelTable): Area => ({
  ...area,
  top: area.top + headerRows,
  bottom: area.bottom - totalsRows,
});

/** What a dropped column is called, since each of a table's columns needs a name of its own. */
export function placeholderOf({ area, columns }: Pick<TableShape, 'area' | 'columns'>, column: number): string {
  let name = `Column${column - area.left + 1}`;
  while (columns.some((taken) => taken.toLowerCase() === name.toLowerCase())) name += '_';
  return name;
}

export const keepsTotalsRow = ({ area, totalsRows }: ExcelTable, rows: RowMap): boolean =>
  totalsRows > 0 && rows.holdsPlaces({ ...area, top: area.bottom });

/** A table survives where the part has its whole header and at least one of its data rows. */
export function tableAreaIn(table: ExcelTable, rows: RowMap): Area | undefined {
  const { area, headerRows } = table;
  const data = dataAreaOf(table);
  const hasHeader = headerRows === 0 || rows.holdsPlaces({ ...area, bottom: area.top });
  if (!hasHeader || !rows.area(data)) return undefined;
  return rows.area(keepsTotalsRow(table, rows) ? area : { ...area, bottom: data.bottom });
}
