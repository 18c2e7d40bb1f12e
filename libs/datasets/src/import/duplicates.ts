import { text, textByLanguage } from '#contract';
import type { RowError } from '../ledger/ledger.js';
import { type Definition, type Field, labelsOf } from '../schema/definition.js';
import type { CheckedRow } from './checked-row.js';
import { FirstRows } from './first-rows.js';

interface Uniqueness {
  fields: Field[];
  positions: number[];
  firstRows: FirstRows;
}

function repeats({ fields }: Uniqueness, row: number): RowError {
  const words =
    fields.length === 1
      ? text('row_repeats', { row })
      : textByLanguage((language) => text('row_repeats_key', { row, fields: labelsOf(fields, language) }));
  return { field: fields[0].name, code: 'duplicate_in_file', text: words };
}

/** Of two rows with one key or unique value the first counts, unless the later one got in before this retry. */
export class Duplicates {
  /** Rows that a fix gave the value of a later row that is in already. This shows only after they were checked. */
  readonly overruled = new Map<number, RowError>();
  private readonly rules: Uniqueness[];

  constructor({ fields, key }: Definition) {
    const unique = fields.filter(({ constraints }) => constraints.unique).map((field) => [field]);
    this.rules = [key, ...unique].map((parts) => ({
      fields: parts,
      positions: parts.map((field) => fields.indexOf(field)),
      firstRows: new FirstRows(),
    }));
  }

  /** The key of every row so far. */
  get keys(): FirstRows {
    return this.rules[0].firstRows;
  }

  check(checked: CheckedRow, gotIn: boolean): void {
    for (const rule of this.rules) {
      const parts = rule.positions.map((position) => checked.values[position]);
      if (parts.includes(null)) continue;
      const earlier = rule.firstRows.claim(parts.join('\0'), checked.row, gotIn);
      if (earlier === undefined) continue;
      if (gotIn) this.overruled.set(earlier, repeats(rule, checked.row));
      else (checked.errors ??= []).push(repeats(rule, earlier));
      // A row that repeats a key is the same record, so its other values repeat too.
      if (rule === this.rules[0] && !gotIn) return;
    }
  }
}
