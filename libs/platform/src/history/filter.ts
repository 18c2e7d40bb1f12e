import type { HistoryFilter } from '#contract';
import { storable } from '../database/jsonb.js';

export interface HistoryScope extends HistoryFilter {
  /** Only this owner's tasks. */
  ownerId?: string;
  /** Not the task of this id. */
  except?: string;
}

export const DAY_MS = 86_400_000;

/** The first moment after `to`, which is a whole day or a whole millisecond. */
const after = (to: string): Date => new Date(Date.parse(to) + (to.includes('T') ? 1 : DAY_MS));

/** A condition on `tasks`, whose parameters are numbered from `$1`. */
export function conditionOf(scope: HistoryScope): { where: string; params: unknown[] } {
  const tests: [sql: string, value: string | Date | undefined][] = [
    ['owner_id = ?', scope.ownerId],
    ['id <> ?', scope.except],
    ['status = ?', scope.status],
    ['kind = ?', scope.kind],
    ['dataset = ?', scope.dataset],
    ['error_code = ?', scope.error_code],
    ['lower(owner_name) = lower(?)', scope.owner],
    ['strpos(folded_file_name, lower(?)) > 0', scope.q],
    ['created_at >= ?', scope.from && new Date(scope.from)],
    ['created_at < ?', scope.to && after(scope.to)],
  ];
  const given = tests.filter(([, value]) => value);
  return {
    where: given.map(([sql], index) => sql.replace('?', () => `$${index + 1}`)).join(' AND ') || 'true',
    params: given.map(([, value]) => (typeof value === 'string' ? storable(value) : value)),
  };
}
