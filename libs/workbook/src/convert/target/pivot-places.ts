import { formatArea, type Area } from '../../formula/references.js';
import { relationshipsPathOf } from '../../package/package.js';
import { settingsXml } from '../../write/cell-style.js';
import { document, LINKS, linksTo } from '../../write/markup.js';
import { isOnSheet } from './setup-xml.js';

/** Where a pivot table shows its figures, and how many filters stand above it. */
export interface PivotPlace {
  area: Area;
  filters?: number;
}

/** Where their entries lie. Excel would take them for damaged, so no result may keep them. */
export const PIVOT_PLACES = 'xl/pivotPlaces/';

const MOST_FILTERS = 256;

/**
 * The entries that say where a sheet's pivot tables stand, by path. They have no cache, so a split rebuilds none. But
 * it must not take their cells, which sum up everybody's rows, for typed ones.
 */
export function pivotEntries(sheetPath: string, sheet: number, places: readonly PivotPlace[]): [string, string][] {
  const tables = places
    .filter(({ area }) => isOnSheet(area))
    .map(({ area, filters = 0 }, at): [string, string] => {
      const location = settingsXml('location', { ref: formatArea(area) });
      const fields = `<pageFields>${'<pageField/>'.repeat(Math.min(filters, MOST_FILTERS))}</pageFields>`;
      const xml = document('pivotTableDefinition', [location, fields], undefined, ` name="PivotTable${at + 1}"`);
      return [`${PIVOT_PLACES}${sheet + 1}-${at + 1}.xml`, xml];
    });
  const links = linksTo(tables.map(([path]) => [`${LINKS}/pivotTable`, `/${path}`]));
  return tables.length > 0 ? [...tables, [relationshipsPathOf(sheetPath), links]] : [];
}
