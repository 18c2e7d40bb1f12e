import type { Dataset, DatasetRecord, RecordValue } from '#contract';
import { common } from '../ui/words.js';

export function formatValue(value: RecordValue | undefined): string {
  if (typeof value === 'boolean') return value ? common.yes : common.no;
  return String(value ?? '');
}

/** Its first field, which is usually a name, and its key. */
export function recordName({ fields, key }: Dataset, record: DatasetRecord): string {
  return [...new Set([fields[0].name, ...key])].map((field) => formatValue(record[field])).join(' ');
}
