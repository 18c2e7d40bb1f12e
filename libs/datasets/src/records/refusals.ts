import { text } from '#contract';
import type { RowError } from '../ledger/ledger.js';
import type { Definition } from '../schema/definition.js';
import { constraintName } from './table.js';

/** SQLSTATEs that blame the data: a bad value, a constraint, a size limit, a trigger's `RAISE`. */
const ROW_STATE = /^(22...|23...|54000|P0001)$/;

export function rowErrorOf(error: unknown, dataset: Definition): RowError | undefined {
  const { code: state = '', constraint, message } = error as Error & { code?: string; constraint?: string };
  if (!ROW_STATE.test(state)) return undefined;
  const blamed =
    constraint === constraintName(dataset)
      ? dataset.key[0]
      : dataset.fields.find((field) => constraint === constraintName(dataset, field));
  const field = blamed?.name ?? null;
  if (state === '23505') return { field, code: 'already_exists', text: text('row_value_taken') };
  if (state === '54000') return { field, code: 'too_long', text: text('row_too_large') };
  return { field, code: 'not_allowed', text: text('row_refused', { reason: message }) };
}

/**
 * Commits the rows. Where the database refuses one, it halves them until that row stands alone, and commits it
 * with its `refusal`. Each half is its own transaction, which keeps them short and the checkpoint in row order.
 */
export async function commitAroundRefusals<Row>(
  dataset: Definition,
  rows: Row[],
  commit: (rows: Row[], refusal?: RowError) => Promise<void>,
): Promise<void> {
  try {
    await commit(rows);
  } catch (error) {
    const refusal = rowErrorOf(error, dataset);
    if (!refusal) throw error;
    if (rows.length === 1) return commit(rows, refusal);
    const half = Math.ceil(rows.length / 2);
    await commitAroundRefusals(dataset, rows.slice(0, half), commit);
    await commitAroundRefusals(dataset, rows.slice(half), commit);
  }
}
