/** A pivot cache over one part's rows. */
import { keyOf } from '#workbook';
import { ErrorValue, folded, type Value } from '../../source/formulas/values.js';
import type { CacheField, PivotCache } from '../../source/pivots/pivot-cache.js';
import { type Groups, groupsOf } from './groups.js';

/** A field's distinct values, or its groups, and which of them each record has. */
export interface Members {
  readonly labels: readonly Value[];
  readonly ofRecord: Int32Array;
}

export interface PartField {
  readonly source: CacheField;
  readonly name: string;
  /** By record. Empty for a field that is no column. */
  readonly values: readonly Value[];
  /** Only for a column that some pivot table lists or groups. */
  readonly items?: Members;
  readonly groups?: Groups & Members;
}

export interface PartCache {
  readonly source: PivotCache;
  readonly fields: readonly PartField[];
  readonly records: number;
  readonly dateShift: number;
  /** The columns that the part cannot fill: their title has changed, or a formula in them has no value. */
  readonly unusable: ReadonlySet<number>;
}

/** A pivot table takes two values for one item if this is the same. */
export const itemKeyOf = (value: Value): Value => (value instanceof ErrorValue ? `\0${value.message}` : folded(value));

function membersOf(values: readonly Value[]): Members {
  const labels: Value[] = [];
  const [byValue, byKey] = [new Map<Value, number>(), new Map<Value, number>()];
  const ofRecord = new Int32Array(values.length);
  for (let record = 0; record < values.length; record++) {
    const value = values[record];
    let place = byValue.get(value);
    if (place === undefined) {
      place = byKey.get(itemKeyOf(value)) ?? labels.push(value) - 1;
      byKey.set(itemKeyOf(value), place);
      byValue.set(value, place);
    }
    ofRecord[record] = place;
  }
  return { labels, ofRecord };
}

/** Excel numbers a title that comes twice, and writes one that is a date or a number as it is shown. */
function isTitleOf({ name }: CacheField, title: Value): boolean {
  if (typeof title !== 'string') return title !== null;
  const [own, wanted] = [name, title].map((text) => keyOf(text).replace(/\s+/g, ' ').toLowerCase());
  return own.startsWith(wanted) && /^\d*$/.test(own.slice(wanted.length));
}

export interface CacheInput {
  /** Each column's title and values, or undefined for the values where some are not known. */
  columns: readonly { title: Value; values: readonly Value[] | undefined }[];
  /** The fields whose items some pivot table lists. */
  listed: ReadonlySet<number>;
  admits: (words: string) => boolean;
  dateShift: number;
}

export function partCacheOf(source: PivotCache, { columns, listed, admits, dateShift }: CacheInput): PartCache {
  const records = Math.max(0, ...columns.map(({ values }) => values?.length ?? 0));
  const bases = new Set(source.fields.map(({ grouping }) => grouping?.base));
  const unusable = new Set<number>();
  const taken = new Set<string>();
  const plain = source.fields.map((field, at): PartField => {
    const { title = null, values } = columns[at] ?? {};
    const keepsName = field.isColumn ? isTitleOf(field, title) : admits(field.name);
    if (field.isColumn && (!keepsName || !values)) unusable.add(at);
    let name = keepsName ? field.name : typeof title === 'string' && title !== '' ? title : `Field${at + 1}`;
    while (taken.size === taken.add(name.toLowerCase()).size) name += '2';
    if (!field.isColumn) return { source: field, name, values: [] };
    const known = values ?? new Array<Value>(records).fill(null);
    return {
      source: field,
      name,
      values: known,
      items: listed.has(at) || bases.has(at) ? membersOf(known) : undefined,
    };
  });
  const fields = plain.map((field): PartField => {
    const { grouping } = field.source;
    const base = grouping && plain[grouping.base];
    if (!grouping || !base?.items) return field;
    const groups = groupsOf(grouping, base.items.labels, {
      sourceItems: base.source.items,
      keyOf: itemKeyOf,
      admits,
      dateShift,
    });
    return { ...field, groups: { ...groups, ofRecord: base.items.ofRecord.map((item) => groups.ofItem[item]) } };
  });
  return { source, fields, records, dateShift, unusable };
}
