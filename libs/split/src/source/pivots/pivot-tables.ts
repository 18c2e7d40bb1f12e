import {
  type Area,
  cellArea,
  child,
  childrenOf,
  isTrue,
  type Package,
  parseReference,
  type XmlElement,
} from '#workbook';
import { type FileLink, hasFile, type Links } from '../links.js';

export interface PivotTable {
  readonly name: string;
  readonly link: FileLink;
  readonly xml: XmlElement;
  /** Its header and its figures. */
  readonly area: Area;
  /** For each of the filters above it: the cell with its name, and the one with what is chosen. */
  readonly filterCells: readonly Area[];
}

export const pivotAreasOf = (pivots: readonly PivotTable[]): Area[] =>
  pivots.flatMap(({ area, filterCells }) => [area, ...filterCells]);

/** An empty row parts the filters from the table, and an empty column one stack of them from the next. */
function filterCellsOf(xml: XmlElement, { top, left }: Area): Area[] {
  const filters = childrenOf(child(xml, 'pageFields'));
  const { rowPageCount, colPageCount } = child(xml, 'location')?.attributes ?? {};
  const goesAcross = isTrue(xml.attributes.pageOverThenDown);
  const [rows, stacks] = [Number(rowPageCount) || filters.length, Number(colPageCount) || 1];
  return filters.flatMap((_, nth) => {
    const [down, across] = goesAcross ? [Math.floor(nth / stacks), nth % stacks] : [nth % rows, Math.floor(nth / rows)];
    const cell = cellArea(top - 1 - rows + down, left + 3 * across);
    return cell.top < 1 || cell.top >= top ? [] : { ...cell, right: cell.left + 1 };
  });
}

export async function readPivotTables(files: Package, links: Links): Promise<PivotTable[]> {
  const pivots: PivotTable[] = [];
  for (const link of links.values()) {
    if (link.kind !== 'pivotTable' || !hasFile(link)) continue;
    const xml = await files.xml(link.path);
    const area = parseReference(child(xml, 'location')?.attributes.ref ?? '');
    if (area) pivots.push({ name: xml.attributes.name ?? '', link, xml, area, filterCells: filterCellsOf(xml, area) });
  }
  return pivots;
}
