import type { FailedRow, RowError } from '../ledger/ledger.js';
import type { Values } from '../records/read-records.js';
import type { Definition } from '../schema/definition.js';
import type { Entry } from '../values/value-reader.js';

/** A row as the file alone can judge it. What depends on the stored records is left to its batch's plan. */
export interface CheckedRow {
  row: number;
  /** Null for a blank, and for a cell with an error. */
  values: Values;
  /** By the field's position, where what was typed is not the value. */
  typed?: Record<number, Entry>;
  others?: FailedRow['others'];
  errors?: RowError[];
}

export function asFailure({ fields }: Definition, checked: CheckedRow, errors: RowError[]): FailedRow {
  const entries = fields.flatMap(({ name }, position) => {
    const entry = checked.typed?.[position] ?? checked.values[position];
    return entry === null ? [] : [[name, entry] as const];
  });
  const placeOf = ({ field }: RowError): number => fields.findIndex(({ name }) => name === field);
  return {
    values: Object.fromEntries(entries),
    others: checked.others,
    errors: errors.toSorted((a, b) => placeOf(a) - placeOf(b)),
  };
}
