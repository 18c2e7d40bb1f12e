import type { RecordValue } from '#contract';
import { common } from '../ui/words.js';

export function formatValue(value: RecordValue | undefined): string {
  if (typeof value === 'boolean') return value ? common.yes : common.no;
  return String(value ?? '');
}
