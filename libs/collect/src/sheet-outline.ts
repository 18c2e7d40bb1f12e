import { type ExcelTable, readLinks, readTables } from '#split';
import {
  type Area,
  child,
  childrenOf,
  LAST_ROW,
  parseReference,
  parseXml,
  type SheetStream,
  type XlsxSheet,
  type XmlElement,
} from '#workbook';

/** A worksheet without its rows and its merges. */
export interface SheetOutline {
  readonly xml: XmlElement;
  readonly tables: ExcelTable[];
  /** The rows under a filter that has criteria. */
  readonly filtered: Area[];
}

/** `stream` must have run to its end. */
export async function outlineOf({ workbook, entry }: XlsxSheet, { head, tail }: SheetStream): Promise<SheetOutline> {
  const ending = tail.slice(0, tail.lastIndexOf('</worksheet')).replace(/<mergeCell\s[^<>]*\/>/g, '');
  const xml = parseXml(`${head}${ending}</worksheet>`, entry.path);
  const tables = await readTables(workbook, entry, await readLinks(workbook.package, entry.path));
  const filtered = [xml, ...tables.map((table) => table.xml)].flatMap((owner) => {
    const filter = child(owner, 'autoFilter');
    const area = parseReference(filter?.attributes.ref ?? '');
    if (!area || !childrenOf(filter, 'filterColumn').some((column) => childrenOf(column).length > 0)) return [];
    return area.top === area.bottom ? { ...area, bottom: LAST_ROW } : area;
  });
  return { xml, tables, filtered };
}
