import type { FailedRow, RowError } from '../ledger/ledger.js';
import type { Values } from '../records/read-records.js';
import type { Definition } from '../schema/definition.js';
import { type Entry, isDoubtful } from '../values/value-reader.js';

/** A moment, in each of its readings from the earliest on, to the precision that the file has kept. One that cannot be read has none. */
export interface Seen {
  moments: number[];
  withinMs: number;
}

/** A row as the file alone can judge it. What depends on the stored records is left to its batch's plan. */
export interface CheckedRow {
  row: number;
  /** Null for a blank, and for a cell with an error. */
  values: Values;
  /** By the field's position, where what was typed is not the value. */
  typed?: Record<number, Entry>;
  others?: FailedRow['others'];
  errors?: RowError[];
  origin?: FailedRow['origin'];
  /** In an export: when its record had last been written. */
  seen?: Seen;
}

export function asFailure({ fields }: Definition, checked: CheckedRow, errors: RowError[]): FailedRow {
  const entries = fields.flatMap(({ name }, position) => {
    const entry = checked.typed?.[position] ?? checked.values[position];
    return entry === null ? [] : [[name, entry] as const];
  });
  const settled = fields.flatMap((field, position) => {
    const [typed, value] = [checked.typed?.[position] ?? checked.values[position], checked.values[position]];
    if (value === null || typeof typed !== 'string' || !isDoubtful(field, typed)) return [];
    return [[field.name, field.type.startsWith('date') ? value : Number(value)] as const];
  });
  const placeOf = ({ field }: RowError): number => fields.findIndex(({ name }) => name === field);
  return {
    values: Object.fromEntries(entries),
    settled: settled.length > 0 ? Object.fromEntries(settled) : undefined,
    others: checked.others,
    origin: checked.origin,
    errors: errors.toSorted((a, b) => placeOf(a) - placeOf(b)),
  };
}

/** Nothing, or only the running number of a form that was numbered in advance. */
export function isEmpty({ values, errors, others }: CheckedRow): boolean {
  if (errors || values.some((value) => value !== null)) return false;
  return /^\d{0,6}$/.test(Object.values(others ?? {}).join(' '));
}
