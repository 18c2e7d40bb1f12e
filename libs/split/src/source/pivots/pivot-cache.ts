/** What a pivot cache says of its fields. Its records are never read: a part's are made from the part's cells. */
import {
  attribute,
  child,
  childrenOf,
  DAYS_FROM_1900_TO_1904,
  decodeCellText,
  isTrue,
  localName,
  parseReference,
  type Token,
  type Workbook,
  type XmlElement,
} from '#workbook';
import type { NameIndex } from '../defined-names.js';
import type { Read } from '../formulas/reads.js';
import { ErrorValue, type Value } from '../formulas/values.js';
import { type FileLink, linkOfKind, readLinks } from '../links.js';
import type { PivotTable } from './pivot-tables.js';

export interface Grouping {
  /** The field whose values are grouped. It may be the very one. */
  readonly base: number;
  /** By dates or by steps. Without it, items were put together by hand. */
  readonly range?: XmlElement;
  readonly labels: readonly Value[];
  /** By hand: the label of each of the base's items. */
  readonly labelOfItem: readonly number[];
}

export interface CacheField {
  readonly xml: XmlElement;
  readonly name: string;
  /** It is a column of the source, and neither calculated nor a group. */
  readonly isColumn: boolean;
  readonly holdsDates: boolean;
  readonly items: readonly Value[];
  readonly grouping?: Grouping;
}

export interface PivotCache {
  readonly link: FileLink;
  readonly xml: XmlElement;
  readonly fields: readonly CacheField[];
  /** The cells, with their header. Undefined where the source is not in this workbook. */
  readonly source: Read | undefined;
  /** The table or the defined name by which it finds them. */
  readonly sourceName?: Extract<Token, { kind: 'name' }>;
}

export const dateShiftOf = ({ date1904 }: Workbook): number => (date1904 ? DAYS_FROM_1900_TO_1904 : 0);

/** For a setting that is on unless it is turned off. */
export const isOn = (setting: string | undefined): boolean => setting === undefined || isTrue(setting);

/** Of a date and time as a cache spells them, in the 1900 system. */
export const serialOfMoment = (iso: string): number => Date.parse(`${iso}Z`) / 86_400_000 + 25_569;

function itemOf({ name, attributes: { v = '' } }: XmlElement, dateShift: number): Value {
  const kind = localName(name);
  if (kind === 'n') return Number(v);
  if (kind === 'd') return serialOfMoment(v) - dateShift;
  if (kind === 'b') return isTrue(v);
  return kind === 'm' ? null : kind === 'e' ? new ErrorValue(v) : decodeCellText(v);
}

function fieldOf(xml: XmlElement, at: number, dateShift: number): CacheField {
  const itemsIn = (list: XmlElement | undefined): Value[] => childrenOf(list).map((item) => itemOf(item, dateShift));
  const [shared, group] = [child(xml, 'sharedItems'), child(xml, 'fieldGroup')];
  const labels = child(group, 'groupItems');
  return {
    xml,
    name: decodeCellText(xml.attributes.name ?? ''),
    isColumn: isOn(xml.attributes.databaseField) && !('formula' in xml.attributes),
    holdsDates: isTrue(shared?.attributes.containsDate) && !isTrue(shared?.attributes.containsNumber),
    items: itemsIn(shared),
    grouping: labels && {
      base: Number(group?.attributes.base ?? at),
      range: child(group, 'rangePr'),
      labels: itemsIn(labels),
      labelOfItem: childrenOf(child(group, 'discretePr')).map(({ attributes }) => Number(attributes.v)),
    },
  };
}

/** A name that grows with its rows, by OFFSET or INDEX, is taken to reach from its first cell to `lastRow`. */
export const TO_LAST_ROW = Infinity;

export function sourceOf(xml: XmlElement, names: NameIndex): Pick<PivotCache, 'source' | 'sourceName'> {
  const place = child(xml, 'cacheSource', 'worksheetSource');
  if (!place || attribute(place, 'id') || child(xml, 'cacheSource')?.attributes.type !== 'worksheet')
    return { source: undefined };
  const { ref = '', sheet = '', name = '' } = place.attributes;
  const area = name ? undefined : parseReference(ref);
  if (area) return { source: { sheet: decodeCellText(sheet).toLowerCase(), area } };

  const bare = name.replace(/\[#All\]$/i, '');
  const sourceName = { kind: 'name', name: bare, text: bare } as const;
  const table = names.table(sourceName.name);
  if (table) {
    const withoutTotals = { ...table.area, bottom: table.area.bottom - table.totalsRows };
    return { source: { sheet: table.sheet.toLowerCase(), area: withoutTotals }, sourceName };
  }
  const tokens = names.find(name, decodeCellText(sheet))?.tokens ?? [];
  const first = tokens.find((token) => token.kind === 'reference');
  const formula = tokens.map((token) => (token === first ? '@' : token.text)).join('');
  if (!first?.qualifier || first.qualifier.foreign || !/^@$|^OFFSET\(@, *0?, *0?,|^@:INDEX\(/i.test(formula))
    return { source: undefined };
  const width = childrenOf(child(xml, 'cacheFields')).filter(({ attributes }) => isOn(attributes.databaseField)).length;
  const { top, left } = first.reference;
  const cells = tokens.length === 1 ? first.reference : { top, left, bottom: TO_LAST_ROW, right: left + width - 1 };
  return { source: { sheet: first.qualifier.sheet.toLowerCase(), area: cells }, sourceName };
}

export const cacheLinkOf = async ({ package: files }: Workbook, { link }: PivotTable): Promise<FileLink | undefined> =>
  linkOfKind(await readLinks(files, link.path), 'pivotCacheDefinition');

export async function readPivotCache(workbook: Workbook, link: FileLink, names: NameIndex): Promise<PivotCache> {
  const xml = await workbook.package.xml(link.path);
  const fields = childrenOf(child(xml, 'cacheFields')).map((field, at) => fieldOf(field, at, dateShiftOf(workbook)));
  return { link, xml, fields, ...sourceOf(xml, names) };
}
