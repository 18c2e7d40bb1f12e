import { element, encodeCellText, formatArea, type XmlElement } from '#workbook';
import type { PartCache } from '../../calc/pivots/part-cache.js';
import type { RebuiltPivot } from '../../calc/pivots/rebuild.js';
import { distinctNames } from '../../plan/names.js';
import { TO_LAST_ROW } from '../../source/pivots/pivot-cache.js';
import type { PackageFile } from '../part-package.js';
import type { PackedSheet, Part } from '../part.js';
import { cacheXml, RECORDS_LINK, recordsXml } from './cache-xml.js';
import { pivotXml } from './table-xml.js';

const PIVOT_TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml.pivot';

/** The names of a sheet's pivot tables in its part. One that the gate doubts gets a name that says nothing. */
export function pivotNamesOf(pivots: readonly RebuiltPivot[]): string[] {
  const wishes = pivots.map((pivot, at) => pivot.typed(pivot.source.name) ?? `PivotTable${at + 1}`);
  return distinctNames(wishes, { legal: (wish) => wish, fits: ({ length }) => length <= 255 });
}

/** By the table or name that the source gives, where the part has it, so that a refresh takes in new rows. */
function sourceIn({ source: cache, records }: PartCache, { formulas, part }: PackedSheet): Record<string, string> {
  const { source, sourceName } = cache;
  const sheet = source && formulas.sheet(source.sheet);
  if (!sheet) throw new Error('A pivot table was rebuilt from a sheet that its part lacks');
  const { names } = part.source;
  const isOfWorkbook =
    !!sourceName &&
    (!!names.table(sourceName.name) ||
      (!!names.find(sourceName.name, undefined) && part.copiesOf(source.sheet).length === 1));
  const name = isOfWorkbook && formulas.map([sourceName]);
  if (name) return { name };
  const top = sheet.rows.countUpTo(source.area.top);
  const bottom =
    source.area.bottom === TO_LAST_ROW ? top + records : (sheet.rows.area(source.area)?.bottom ?? top + records);
  return { ref: formatArea({ ...source.area, top, bottom }), sheet: encodeCellText(sheet.name) };
}

/** Adds a part's pivot tables and their caches to it. Gives the workbook's list of the caches. */
export function attachPivots(
  part: Part,
  book: PackageFile,
  namespace: string,
  relationships: string,
): XmlElement | undefined {
  const kindOf = (name: string): { type: string; contentType: string } => ({
    type: `${relationships}/pivot${name}`,
    contentType: `${PIVOT_TYPES}${name}+xml`,
  });
  const caches = new Map<PartCache, { cacheId: number; file: PackageFile }>();
  const addCache = (pivot: RebuiltPivot, sheet: PackedSheet): { cacheId: number; file: PackageFile } => {
    const { cache } = pivot;
    const cacheId = caches.size + 1;
    const file = book.add('xl/pivotCache/pivotCacheDefinition#.xml', {
      ...kindOf('CacheDefinition'),
      id: `cache${cacheId}`,
    });
    file.write(
      cacheXml(cache, {
        namespace,
        relationships,
        source: sourceIn(cache, sheet),
        typed: (words) => pivot.typed(words),
      }),
    );
    file
      .add('xl/pivotCache/pivotCacheRecords#.xml', { ...kindOf('CacheRecords'), id: RECORDS_LINK })
      .writePieces(recordsXml(cache, namespace));
    caches.set(cache, { cacheId, file });
    return { cacheId, file };
  };

  for (const sheet of part.sheets) {
    const pivots = part.results.pivotsOn(sheet.index);
    const names = pivotNamesOf(pivots);
    for (const [at, pivot] of pivots.entries()) {
      const { cacheId, file: cache } = caches.get(pivot.cache) ?? addCache(pivot, sheet);
      const file = sheet.file.add('xl/pivotTables/pivotTable#.xml', { ...kindOf('Table'), id: pivot.source.link.id });
      file.linkTo(cache, 'cache', kindOf('CacheDefinition').type);
      file.write(
        pivotXml(pivot, { namespace, name: names[at], cacheId, area: sheet.rows.area(pivot.area) ?? pivot.area }),
      );
    }
  }
  const listed = [...caches.values()].map(({ cacheId }) =>
    element('pivotCache', { cacheId: String(cacheId), 'r:id': `cache${cacheId}` }),
  );
  return listed.length > 0 ? element('pivotCaches', {}, listed) : undefined;
}
