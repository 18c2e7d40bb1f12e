import {
  type Area,
  childrenOf,
  damaged,
  mergesIn,
  parseXml,
  type SheetEntry,
  type Workbook,
  type XmlElement,
} from '#workbook';
import { ActiveFilter } from './active-filter.js';
import { type ExcelTable, readTables } from './excel-tables.js';
import { type Links, readLinks } from './links.js';
import type { PictureCall } from './picture-calls.js';
import { type PivotTable, readPivotTables } from './pivots/pivot-tables.js';
import type { EachRow } from './scan-rows.js';
import { present } from './xml-edit.js';

/** What the survey kept of a sheet's rows. */
export interface SurveyedRows {
  readonly eachRow: EachRow;
  readonly pictureCalls: readonly PictureCall[];
}

/** A worksheet, without the XML of its rows. */
export interface SheetLayout extends SurveyedRows {
  readonly sheet: SheetEntry;
  readonly xml: XmlElement;
  readonly links: Links;
  readonly merges: Area[];
  readonly tables: ExcelTable[];
  readonly pivots: PivotTable[];
  readonly filters: ActiveFilter[];
  /** The rows under those filters. */
  readonly filtered: Area[];
}

/** There can be a merge for every row, so they stay out of the tree. */
const MERGE = /<mergeCell\s[^<>]*\/>/g;

export async function readLayout(
  workbook: Workbook,
  sheetName: string,
  { head, tail }: { head: string; tail: string },
  rows: SurveyedRows,
): Promise<SheetLayout> {
  const sheet = workbook.sheets.find(({ name }) => name === sheetName);
  if (!sheet) throw damaged(sheetName);
  const ending = tail.slice(0, tail.indexOf('>', tail.lastIndexOf('</worksheet')) + 1);
  const xml = parseXml(`${head}<sheetData/>${ending.replace(MERGE, '')}`, sheet.path);
  const links = await readLinks(workbook.package, sheet.path);
  const tables = await readTables(workbook, sheet, links);

  const pivots = await readPivotTables(workbook.package, links);
  const buttons = [xml, ...tables.map((table) => table.xml)].flatMap((owner) => childrenOf(owner, 'autoFilter'));
  const filters = present(await Promise.all(buttons.map((found) => ActiveFilter.read(found, rows.eachRow, workbook))));
  const filtered = filters.map(({ area }) => area);
  return { ...rows, sheet, xml, links, merges: mergesIn(tail), tables, pivots, filters, filtered };
}
