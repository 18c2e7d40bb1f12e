import type { DatasetRecord, RecordValue } from '#contract';
import type { Definition, Field } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import { fitsFloat } from '../values/numbers.js';
import { addressOf } from './address.js';
import { keyOf, type StoredRecord, type Values } from './read-records.js';

/** A number is a JSON number where that is exact, else text. */
export function presentValue({ type }: Field, value: Value | null): RecordValue {
  if (value === null) return null;
  if (type === 'boolean') return value === 'true';
  return (type === 'integer' || type === 'number') && fitsFloat(value) ? Number(value) : value;
}

const spelled = ({ type }: Field, value: Value): string => (type === 'datetime' ? value.replace('T', ' ') : value);

const NAME = { fields: 2, characters: 60 };

/** What tells a record to a person besides its key: its first texts, or for want of any, its first values. */
export function nameOf({ fields, key }: Definition, values: Values): string {
  const filled = fields.filter((field, at) => values[at] !== null && !key.includes(field));
  const texts = filled.filter(({ type }) => type === 'string');
  return (texts.length > 0 ? texts : filled)
    .slice(0, NAME.fields)
    .map((field) => spelled(field, values[fields.indexOf(field)]!).slice(0, NAME.characters).toWellFormed())
    .join(' · ');
}

export function presentRecord(dataset: Definition, record: StoredRecord, canDelete: boolean): DatasetRecord {
  const values = dataset.fields.map((field, index) => [field.name, presentValue(field, record.values[index])] as const);
  return {
    ...Object.fromEntries(values),
    created_by: record.created_by,
    created_at: record.created_at.toISOString(),
    updated_by: record.updated_by,
    updated_at: record.updated_at.toISOString(),
    _key: addressOf(keyOf(dataset, record.values)),
    _can_delete: canDelete,
  };
}
