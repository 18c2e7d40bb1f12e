/** Writes a part's pivot cache anew. Of the source's XML only settings are taken, and none that holds a value. */
import { child, element, encodeCellText, serializeXml, XML_DECLARATION, type XmlElement } from '#workbook';
import { isoOf } from '../../calc/pivots/groups.js';
import type { PartCache, PartField } from '../../calc/pivots/part-cache.js';
import { ErrorValue, type Value } from '../../source/formulas/values.js';
import { present, withAttributes } from '../../source/xml-edit.js';

export const RECORDS_LINK = 'records';
const RECORDS_A_PIECE = 4_096;
const LONGEST_PLAIN_TEXT = 255;
const NEEDS_NO_ESCAPES = /^[ !#-%'-;=?-^a-~\u00a0-\ud7ff]*$/;
const LAST_DATE = 2_958_465;

/** An element with only these of a source's attributes. */
export function withOnly(
  name: string,
  source: XmlElement | undefined,
  kept: RegExp,
  children: XmlElement[] = [],
): XmlElement {
  return element(
    name,
    Object.fromEntries(Object.entries(source?.attributes ?? {}).filter(([key]) => kept.test(key))),
    children,
  );
}

export const counted = (name: string, items: XmlElement[]): XmlElement | undefined =>
  items.length > 0 ? element(name, { count: String(items.length) }, items) : undefined;

/** Gives a value's tag and its `v`. `dateShift` is undefined where numbers are no dates. */
function storedForm(value: Value, dateShift: number | undefined): [string, string?] {
  if (typeof value === 'number')
    return dateShift === undefined ? ['n', String(value)] : ['d', isoOf(value + dateShift)];
  if (typeof value === 'string') return ['s', encodeCellText(value)];
  if (value instanceof ErrorValue) return ['e', value.message];
  return value === null ? ['m'] : ['b', value ? '1' : '0'];
}

function itemXml(value: Value, dateShift: number | undefined): XmlElement {
  const [name, v] = storedForm(value, dateShift);
  return element(name, v === undefined ? {} : { v });
}

function dateShiftIn({ source, values }: PartField, { dateShift }: PartCache): number | undefined {
  const isDate = (value: Value): boolean => typeof value !== 'number' || (value >= 0 && value + dateShift < LAST_DATE);
  return source.holdsDates && values.every(isDate) ? dateShift : undefined;
}

/** Excel checks what a field says that it contains against its values. */
function sharedItemsXml(field: PartField, dateShift: number | undefined): XmlElement {
  let [least, most, areWhole, hasBlank, isLong] = [Infinity, -Infinity, true, false, false];
  const others = new Set<string>();
  for (const value of field.items?.labels ?? field.values) {
    if (typeof value === 'number') {
      if (value < least) least = value;
      if (value > most) most = value;
      areWhole &&= Number.isInteger(value) && Math.abs(value) < 2 ** 31;
    } else if (value === null) hasBlank = true;
    else others.add(typeof value);
    isLong ||= typeof value === 'string' && value.length > LONGEST_PLAIN_TEXT;
  }
  const hasNumbers = least <= most;
  const [hasDates, hasFigures] = [hasNumbers && dateShift !== undefined, hasNumbers && dateShift === undefined];
  const flag = (isSet: boolean, value: number): number | undefined => (isSet ? value : undefined);
  const items = field.items?.labels.map((value) => itemXml(value, dateShift));
  return withAttributes(element('sharedItems', {}, items), {
    containsSemiMixedTypes: flag(others.size === 0 && !hasBlank, 0),
    containsNonDate: flag(others.size === 0 && !hasFigures, 0),
    containsDate: flag(hasDates, 1),
    containsString: flag(others.size === 0, 0),
    containsBlank: flag(hasBlank, 1),
    containsMixedTypes: flag(others.size + Number(hasNumbers) > 1, 1),
    containsNumber: flag(hasFigures, 1),
    containsInteger: flag(hasFigures && areWhole, 1),
    minValue: flag(hasFigures, least),
    maxValue: flag(hasFigures, most),
    minDate: hasDates ? isoOf(least + (dateShift ?? 0)) : undefined,
    maxDate: hasDates ? isoOf(Math.floor(most) + 1 + (dateShift ?? 0)) : undefined,
    count: items?.length,
    longText: flag(isLong, 1),
  });
}

function groupXml({ source, groups }: PartField): XmlElement | undefined {
  const group = child(source.xml, 'fieldGroup');
  if (!group || !groups) return group && withOnly('fieldGroup', group, /^par$/);
  const rule = groups.limits
    ? withAttributes(withOnly('rangePr', source.grouping?.range, /^(?:auto|group)/), groups.limits)
    : counted(
        'discretePr',
        groups.ofItem.map((label) => element('x', { v: String(label) })),
      );
  const labels = counted(
    'groupItems',
    groups.labels.map((label) => itemXml(label, undefined)),
  );
  return withOnly('fieldGroup', group, /^(?:par|base)$/, present([rule, labels]));
}

export interface CachePlace {
  namespace: string;
  relationships: string;
  /** The attributes of `worksheetSource`. */
  source: Record<string, string>;
  /** The text of an attribute that somebody typed, if the part may have it. */
  typed: (attribute: string) => string | undefined;
}

export function cacheXml(cache: PartCache, { namespace, relationships, source, typed }: CachePlace): XmlElement {
  const fields = cache.fields.map((field) => {
    const { xml, isColumn } = field.source;
    const items = isColumn ? sharedItemsXml(field, dateShiftIn(field, cache)) : undefined;
    const { formula } = xml.attributes as Partial<Record<string, string>>;
    return withAttributes(
      withOnly('cacheField', xml, /^(?:numFmtId|databaseField)$/, present([items, groupXml(field)])),
      {
        name: encodeCellText(field.name),
        formula: formula && (typed(formula) ? formula : '0'),
      },
    );
  });
  const content = [
    element('cacheSource', { type: 'worksheet' }, [element('worksheetSource', source)]),
    counted('cacheFields', fields),
  ];
  const settings =
    /^(?:refreshOnLoad|refreshedDate|enableRefresh|missingItemsLimit|(?:created|refreshed|minRefreshable)Version)$/;
  return withAttributes(withOnly('pivotCacheDefinition', cache.source.xml, settings, present(content)), {
    xmlns: namespace,
    'xmlns:r': relationships,
    'r:id': RECORDS_LINK,
    recordCount: cache.records,
  });
}

/** In pieces, since a part may have a million. */
export function* recordsXml(cache: PartCache, namespace: string): Generator<string> {
  const writers = cache.fields
    .filter(({ source }) => source.isColumn)
    .map((field): ((record: number) => string) => {
      const { items, values } = field;
      const tags = items?.labels.map((_, at) => `<x v="${at}"/>`);
      if (items && tags) return (record) => tags[items.ofRecord[record]];
      const dateShift = dateShiftIn(field, cache);
      return (record) => {
        const value = values[record];
        if (value === null) return '<m/>';
        if (typeof value === 'number' && dateShift === undefined) return `<n v="${value}"/>`;
        if (typeof value === 'string' && NEEDS_NO_ESCAPES.test(value)) return `<s v="${value}"/>`;
        return serializeXml(itemXml(value, dateShift));
      };
    });
  let xml = `${XML_DECLARATION}<pivotCacheRecords xmlns="${namespace}" count="${cache.records}">`;
  for (let record = 0; record < cache.records; record++) {
    xml += '<r>';
    for (const write of writers) xml += write(record);
    xml += '</r>';
    if ((record + 1) % RECORDS_A_PIECE > 0) continue;
    yield xml;
    xml = '';
  }
  yield `${xml}</pivotCacheRecords>`;
}
