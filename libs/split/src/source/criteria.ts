import {
  type Cell,
  child,
  childrenOf,
  datePartsOf,
  isTrue,
  keyOf,
  localName,
  shownText,
  type XmlElement,
} from '#workbook';
import { withChildren } from './xml-edit.js';

/** What one column of a filter asks for. */
export interface Criterion {
  /** Those of its terms that a cell bears out. */
  termsOf: (cell: Cell) => XmlElement[];
  /** What may be said in a part whose rows bear out these terms, if anything. */
  within: (borneOut: Set<XmlElement>) => XmlElement | undefined;
}

const DATE_UNITS = ['year', 'month', 'day', 'hour', 'minute', 'second'] as const;

const comparable = (text: string): string => keyOf(text).toLowerCase();

/** A ticked year, month or day is known by its parts, down to the one that was ticked. */
function keyOfTick({ attributes }: XmlElement): string {
  const depth = DATE_UNITS.findIndex((unit) => unit === attributes.dateTimeGrouping) + 1;
  if (depth === 0) return comparable(attributes.val ?? '');
  return `\0${DATE_UNITS.slice(0, depth)
    .map((unit) => Number(attributes[unit]))
    .join()}`;
}

function keysOf(cell: Cell): string[] {
  const date = cell.type === 'date' ? datePartsOf(cell.value) : undefined;
  const parts = date ? DATE_UNITS.map((unit) => date[unit]) : [];
  return [comparable(shownText(cell)), ...parts.map((_, at) => `\0${parts.slice(0, at + 1).join()}`)];
}

/** A list of ticked values is cut down to the part's own. */
function ticks(list: XmlElement): Criterion {
  const all = childrenOf(list);
  const byKey = new Map(all.map((tick) => [keyOfTick(tick), tick]));
  const places = new Map(all.map((tick, at) => [tick, at]));
  return {
    termsOf: (cell) => keysOf(cell).flatMap((key) => byKey.get(key) ?? []),
    within: (borneOut) => {
      const own = [...borneOut].sort((one, other) => (places.get(one) ?? 0) - (places.get(other) ?? 0));
      return own.length > 0 || isTrue(list.attributes.blank) ? withChildren(list, own) : undefined;
    },
  };
}

/** A threshold is its author's own. A value to match, or to avoid, may be said only where a row has it. */
function conditions(list: XmlElement): Criterion {
  const terms = childrenOf(list).flatMap((term) => {
    const { operator = 'equal', val = '' } = term.attributes;
    const text = comparable(val.replace(/^\*|\*$/g, ''));
    return text && (/^(?:equal|notEqual)$/.test(operator) || Number.isNaN(Number(text))) ? { term, text } : [];
  });
  return {
    termsOf: (cell) => terms.filter(({ text }) => comparable(shownText(cell)).includes(text)).map(({ term }) => term),
    within: (borneOut) => (borneOut.size === terms.length ? list : undefined),
  };
}

/** Undefined for one that holds a figure of the whole table, as "top 10" and "above average" do, or that is unknown. */
export function criterionOf(column: XmlElement): Criterion | undefined {
  const [list, custom, [first]] = [child(column, 'filters'), child(column, 'customFilters'), childrenOf(column)];
  if (list) return ticks(list);
  if (custom) return conditions(custom);
  const kind = localName(first.name);
  const isPeriod = kind === 'dynamicFilter' && !first.attributes.type?.endsWith('Average');
  const namesNoValue = isPeriod || kind === 'colorFilter' || kind === 'iconFilter';
  return namesNoValue ? { termsOf: () => [], within: () => first } : undefined;
}
