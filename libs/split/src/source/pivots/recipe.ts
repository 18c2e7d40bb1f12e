/** How a pivot table is made from its cache, where that is a way which the split can follow. */
import { child, childrenOf, decodeCellText, descendants, isTrue, type XmlElement } from '#workbook';
import { type CacheField, isOn, type PivotCache } from './pivot-cache.js';
import type { PivotTable } from './pivot-tables.js';

/** On an axis, in place of a field: the names of the figures, where there are several. */
export const FIGURE_NAMES = -2;
/** The same, where a format or a sort order means it. */
export const FIGURE_NAMES_UNSIGNED = String(2 ** 32 + FIGURE_NAMES);

const STATISTICS = /^(?:sum|count|countNums|average|min|max|product|stdDevp?|varp?)$/;
const SHARES = /^(?:normal|percentOf(?:Total|Row|Col))$/;

export interface Figure {
  readonly field: number;
  readonly name: string;
  readonly statistic: string;
  readonly shownAs: string;
}

export interface PivotField {
  readonly xml: XmlElement;
  /** In the order shown, each with its place in the cache. */
  readonly items: readonly XmlElement[];
  readonly hasSubtotals: boolean;
  /** Its item has a row of its own above those of the next field. */
  readonly isOutline: boolean;
  /** 1 if it rises, -1 if it falls, 0 if it is by hand. */
  readonly order: number;
  /** The figure that it is sorted by, if not by its items. */
  readonly sortedBy?: number;
  /** Only so many of its items are shown, with the largest or the smallest of a figure. */
  readonly best?: { count: number; figure: number; isTop: boolean };
}

export interface Recipe {
  readonly cache: PivotCache;
  readonly fields: readonly PivotField[];
  readonly rows: readonly number[];
  readonly columns: readonly number[];
  /** Each with the place of the one item that is chosen. */
  readonly filters: readonly { field: number; chosen: number | undefined }[];
  readonly figures: readonly Figure[];
  /** How many rows its header has, and how many columns its labels. */
  readonly headerRows: number;
  readonly labelColumns: number;
}

/** The fields whose items a pivot table lists. */
export const listedFieldsOf = ({ rows, columns, filters }: Recipe): number[] =>
  [...rows, ...columns, ...filters.map(({ field }) => field)].filter((field) => field !== FIGURE_NAMES);

/** The columns of its source that it cannot do without, counted from 0. */
export const columnsUsedBy = (recipe: Recipe): number[] =>
  [...listedFieldsOf(recipe), ...recipe.figures.map(({ field }) => field)].map(
    (field) => recipe.cache.fields[field].grouping?.base ?? field,
  );

function pivotFieldOf(xml: XmlElement, filter: XmlElement | undefined): PivotField {
  const { defaultSubtotal, outline, sortType } = xml.attributes;
  const [by, ...others] = descendants(child(xml, 'autoSortScope'), 'reference');
  const isByFigure = by?.attributes.field === FIGURE_NAMES_UNSIGNED && others.length === 0;
  const best = descendants(filter, 'top10').at(0)?.attributes;
  return {
    xml,
    items: childrenOf(child(xml, 'items')).filter(({ attributes: { t = 'data' } }) => t === 'data'),
    hasSubtotals: isOn(defaultSubtotal),
    isOutline: isOn(outline),
    order: by && !isByFigure ? 0 : sortType === 'ascending' ? 1 : sortType === 'descending' ? -1 : 0,
    sortedBy: isByFigure ? Number(child(by, 'x')?.attributes.v ?? 0) : undefined,
    best: best && { count: Number(best.val), figure: Number(filter?.attributes.iMeasureFld), isTop: isOn(best.top) },
  };
}

function canBeGrouped({ grouping }: CacheField, fields: readonly CacheField[]): boolean {
  if (!grouping) return true;
  const { groupBy = 'range', groupInterval = '1' } = grouping.range?.attributes ?? {};
  const isEven = groupBy === 'range' ? Number(groupInterval) > 0 : Number(groupInterval) === 1;
  return fields[grouping.base]?.isColumn && isEven;
}

/** Undefined for one that cannot be rebuilt. */
export function recipeOf({ xml }: PivotTable, cache: PivotCache): Recipe | undefined {
  const listOf = (name: string): XmlElement[] => childrenOf(child(xml, name));
  const figures = listOf('dataFields').map(({ attributes }): Figure => {
    const { fld, name = '', subtotal = 'sum', showDataAs = 'normal' } = attributes;
    return { field: Number(fld), name: decodeCellText(name), statistic: subtotal, shownAs: showDataAs };
  });
  const [rows, columns] = ['rowFields', 'colFields'].map((axis) =>
    listOf(axis)
      .map(({ attributes }) => Number(attributes.x))
      .filter((field) => field !== FIGURE_NAMES || figures.length > 1),
  );
  const { firstDataRow, firstDataCol } = child(xml, 'location')?.attributes ?? {};
  // LibreOffice tells that the figures' names are on the rows only by a column to spare for them.
  const areOnRows = isTrue(xml.attributes.dataOnRows) || (rows.length > 0 && Number(firstDataCol) > rows.length);
  if (figures.length > 1 && ![...rows, ...columns].includes(FIGURE_NAMES))
    (areOnRows ? rows : columns).push(FIGURE_NAMES);
  const filters = listOf('pageFields').map(({ attributes: { fld, item } }) => {
    return { field: Number(fld), chosen: item ? Number(item) : undefined };
  });
  const limits = listOf('filters');
  const fields = listOf('pivotFields').map((field, at) =>
    pivotFieldOf(
      field,
      limits.find(({ attributes }) => Number(attributes.fld) === at),
    ),
  );

  const headerRows = Math.max(columns.length, Number(firstDataRow) || 0);
  const labelColumns = Math.max(Math.min(1, rows.length), Number(firstDataCol) || 0);
  const recipe: Recipe = { cache, fields, rows, columns, filters, figures, headerRows, labelColumns };

  const listed = listedFieldsOf(recipe);
  const width = cache.source ? cache.source.area.right - cache.source.area.left + 1 : 0;
  const isKnown = (field: number): boolean => cache.fields[field]?.isColumn || !!cache.fields[field]?.grouping;
  const hasOwnSubtotals = (field: number): boolean =>
    Object.entries(fields[field].xml.attributes).some(
      ([name, value]) => /(?<!default)Subtotal$/.test(name) && isTrue(value),
    );
  const isBestOfOutermost = ({ attributes: { type, fld, iMeasureFld } }: XmlElement): boolean =>
    type === 'count' && [rows[0], columns[0]].includes(Number(fld)) && Number(iMeasureFld) in figures;
  const canBeRebuilt =
    width > 0 &&
    fields.length === cache.fields.length &&
    cache.fields.every((field, at) => field.isColumn === at < width && canBeGrouped(field, cache.fields)) &&
    cache.fields.length >= width &&
    !child(cache.xml, 'calculatedItems') &&
    listed.length + figures.length > 0 &&
    listed.every((field) => isKnown(field) && !hasOwnSubtotals(field)) &&
    figures.every(
      ({ field, statistic, shownAs }) =>
        field >= 0 && field < width && STATISTICS.test(statistic) && SHARES.test(shownAs),
    ) &&
    !descendants(child(xml, 'dataFields')).some(({ attributes }) => 'pivotShowAs' in attributes) &&
    limits.length <= 1 &&
    limits.every(isBestOfOutermost);
  return canBeRebuilt ? recipe : undefined;
}
