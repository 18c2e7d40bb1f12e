import type { Dataset, DatasetRecord, FieldType, RecordValue } from '#contract';
import { common } from '../ui/words.js';

/** Every digit, and no exponent. Without groups, since a number may be a year or someone's staff number. */
const DIGITS = new Intl.NumberFormat('en-US', { useGrouping: false, maximumSignificantDigits: 21 });

/** As people write it, and as a search and the record's form read it. */
export function formatValue(value: RecordValue | undefined, type?: FieldType): string {
  if (typeof value === 'boolean') return value ? common.yes : common.no;
  if (typeof value === 'number') return DIGITS.format(value);
  return type === 'datetime' ? (value ?? '').replace(/^([\d-]{10})T(\d\d:\d\d)(?::00$)?/, '$1 $2') : (value ?? '');
}

/** Its key, and its first other field, which is usually a name. */
export function recordName({ fields, key }: Dataset, record: DatasetRecord): string {
  const first = fields.find(({ name }) => !key.includes(name));
  const naming = fields.filter(
    (field, at) => key.includes(field.name) || (field === first && (at === 0 || field.type === 'string')),
  );
  return naming
    .map(({ name, type }) => formatValue(record[name], type))
    .join(' ')
    .trim();
}
