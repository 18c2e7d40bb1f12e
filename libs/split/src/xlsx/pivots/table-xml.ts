/** Writes a rebuilt pivot table's definition. Whatever names the source's items by their places is made anew, or goes. */
import {
  type Area,
  child,
  childrenOf,
  descendants,
  element,
  encodeCellText,
  formatArea,
  isTrue,
  localName,
  type XmlElement,
} from '#workbook';
import { type Axis, canCollapse, type Line } from '../../calc/pivots/lines.js';
import type { RebuiltPivot } from '../../calc/pivots/rebuild.js';
import { FIGURE_NAMES, FIGURE_NAMES_UNSIGNED } from '../../source/pivots/recipe.js';
import { TYPED_INTO_TABLE } from '../../source/pivots/words.js';
import { present, withAttributes } from '../../source/xml-edit.js';
import { counted, withOnly } from './cache-xml.js';

const X14 = 'http://schemas.microsoft.com/office/spreadsheetml/2009/9/main';
const TABLE_SETTINGS =
  /^(?:apply\w+|show\w+|\w+Version|\w+GrandTotals|(?:outline|compact)(?:Data)?|data(?:OnRows|Position)|page(?:Wrap|OverThenDown)|autoFormatId|useAutoFormatting|preserveFormatting|\w+PrintTitles|indent|gridDropZones|multipleFieldFilters|customListSort|enable\w+|chartFormat)$/;
const FIELD_SETTINGS =
  /^(?:axis|dataField|compact|outline|numFmtId|subtotalTop|defaultSubtotal|insert\w+|multipleItemSelectionAllowed|dragTo\w+|dragOff|showDropDowns|includeNewItemsInFilter|sortType|measureFilter)$/;

/** A copy in the default namespace, for settings that hold no words. */
const plain = (source: XmlElement): XmlElement =>
  withOnly(
    localName(source.name),
    source,
    /^(?!xmlns|name$|description$|stringValue)\w+$/,
    childrenOf(source)
      .filter(({ name }) => localName(name) !== 'extLst')
      .map(plain),
  );

/** A format stays where it is for a whole field or a figure, and goes where it is for single items. */
const namesNoItem = (format: XmlElement): boolean =>
  descendants(format, 'reference').every(
    (found) => found.attributes.field === FIGURE_NAMES_UNSIGNED || !child(found, 'x'),
  );

function typedAttribute(pivot: RebuiltPivot, attribute: string | undefined): string | undefined {
  return pivot.typed(attribute) && attribute;
}

function fieldXml(pivot: RebuiltPivot, field: number): XmlElement {
  const { recipe, tally, cache } = pivot;
  const { xml, hasSubtotals, sortedBy, order } = recipe.fields[field];
  const collapses = canCollapse(recipe.rows, field) || canCollapse(recipe.columns, field);
  const listing = tally.listings.get(field);
  const items =
    listing?.items.map(({ member, isHidden, xml: was }) =>
      withAttributes(element('item'), {
        n: typedAttribute(pivot, was?.attributes.n),
        h: isHidden ? 1 : undefined,
        sd: collapses ? was?.attributes.sd : undefined,
        x: member,
      }),
    ) ?? cache.fields[field].groups?.labels.map((_, x) => element('item', { x: String(x) }));
  const scope = sortedBy === undefined ? undefined : child(xml, 'autoSortScope');
  const repeats = descendants(xml).some(({ attributes }) => isTrue(attributes.fillDownLabels));
  const repeating = element('ext', { uri: '{2946ED86-A175-432a-8AC1-64E0C546D7DE}', 'xmlns:x14': X14 }, [
    element('x14:pivotField', { fillDownLabels: '1' }),
  ]);
  const content = [
    items && counted('items', hasSubtotals ? [...items, element('item', { t: 'default' })] : items),
    scope && plain(scope),
    repeats ? element('extLst', {}, [repeating]) : undefined,
  ];
  return withAttributes(withOnly('pivotField', xml, FIELD_SETTINGS, present(content)), {
    name: typedAttribute(pivot, xml.attributes.name),
    showAll: 0,
    ...(!listing && { axis: undefined }),
    ...(order === 0 && { sortType: undefined }),
  });
}

function lineXml({ kind, path, repeated, figure }: Line): XmlElement {
  const places = path.slice(repeated).map((place) => element('x', place > 0 ? { v: String(place) } : {}));
  return withAttributes(element('i', {}, places), {
    t: kind === 'data' ? undefined : kind,
    r: repeated || undefined,
    i: figure || undefined,
  });
}

export interface PivotPlace {
  namespace: string;
  name: string;
  cacheId: number;
  /** In the part's rows. */
  area: Area;
}

export function pivotXml(pivot: RebuiltPivot, { namespace, name, cacheId, area }: PivotPlace): XmlElement {
  const { source, recipe, lines, tally } = pivot;
  const listOf = (list: string): XmlElement[] => childrenOf(child(source.xml, list));
  const axisXml = (axis: Axis, prefix: string): (XmlElement | undefined)[] => [
    counted(
      `${prefix}Fields`,
      recipe[axis].map((field) => element('field', { x: String(field) })),
    ),
    counted(`${prefix}Items`, lines[axis].map(lineXml)),
  ];
  const location = withAttributes(withOnly('location', child(source.xml, 'location'), /^first|PageCount$/), {
    ref: formatArea(area),
    firstDataRow: recipe.headerRows,
    firstDataCol: recipe.labelColumns,
  });
  const filters = recipe.filters.map(({ field }) =>
    withAttributes(element('pageField'), { fld: field, item: tally.listing(field).chosen, hier: -1 }),
  );
  const figures = listOf('dataFields').map((figure, at) =>
    withAttributes(withOnly('dataField', figure, /^(?:fld|subtotal|showDataAs|numFmtId)$/), {
      name: encodeCellText(pivot.figureNames[at]),
      baseField: 0,
      baseItem: 0,
    }),
  );
  const style = child(source.xml, 'pivotTableStyleInfo');
  const content = [
    location,
    counted(
      'pivotFields',
      recipe.fields.map((_, field) => fieldXml(pivot, field)),
    ),
    ...axisXml('rows', 'row'),
    ...axisXml('columns', 'col'),
    counted('pageFields', filters),
    counted('dataFields', figures),
    counted('formats', listOf('formats').filter(namesNoItem).map(plain)),
    style && withOnly('pivotTableStyleInfo', style, /^(?:name|show\w+)$/),
    // A "top 10" also stores the figure at which the whole table's ended.
    counted(
      'filters',
      listOf('filters').map((filter) => withoutThreshold(plain(filter))),
    ),
    hidesRowOfNames(pivot) ? element('extLst', {}, [HIDING_ROW_OF_NAMES]) : undefined,
  ];
  const typed = TYPED_INTO_TABLE.map((key) => [key, typedAttribute(pivot, source.xml.attributes[key])] as const);
  return withAttributes(withOnly('pivotTableDefinition', source.xml, TABLE_SETTINGS, present(content)), {
    ...Object.fromEntries(typed),
    xmlns: namespace,
    name: encodeCellText(name),
    cacheId,
    dataOnRows: recipe.rows.includes(FIGURE_NAMES) ? 1 : undefined,
    dataCaption: typedAttribute(pivot, source.xml.attributes.dataCaption) ?? 'Values',
    ...(![...recipe.rows, ...recipe.columns].includes(FIGURE_NAMES) && { dataPosition: undefined }),
  });
}

const HIDING_ROW_OF_NAMES = element('ext', { uri: '{962EF5D1-5CA2-4c93-8EF4-DBF5C05439D2}', 'xmlns:x14': X14 }, [
  element('x14:pivotTableDefinition', { hideValuesRow: '1' }),
]);

const hidesRowOfNames = ({ source }: RebuiltPivot): boolean =>
  descendants(child(source.xml, 'extLst')).some(({ attributes }) => isTrue(attributes.hideValuesRow));

function withoutThreshold(filter: XmlElement): XmlElement {
  const own = 'filterVal' in filter.attributes ? withAttributes(filter, { filterVal: filter.attributes.val }) : filter;
  return { ...own, children: childrenOf(own).map(withoutThreshold) };
}
