import { type Fix, text } from '#contract';
import { columnLetters, type Input, isBlank, type Row, shownText } from '#workbook';
import type { SourceColumn } from '../ledger/ledger.js';
import type { Definition } from '../schema/definition.js';
import { entryOf } from '../values/entry.js';
import { Fault } from '../values/fault.js';
import { clean } from '../values/text.js';
import { type Conventions, type Entry, ValueReader } from '../values/value-reader.js';
import type { CheckedRow } from './checked-row.js';
import type { Mapping } from './mapping.js';

const fixEntry = (value: Fix['values'][string]): Entry => (typeof value === 'number' ? value : String(value ?? ''));

/** Reads a sheet's rows as a dataset's values. */
export class RowChecker {
  readonly readers: ValueReader[];
  /** The columns without a header in which a row had something. */
  readonly untitled = new Set<number>();
  private readonly date1904: boolean;
  /** By column: whether it has a header, and whether its cells are a field's or our own. */
  private readonly kinds: ('read' | 'unmatched' | undefined)[] = [];
  /** Where a cell past the last header is the sign of a stray separator, not of a note beside the table. */
  readonly lastColumn: number;

  constructor(
    private readonly dataset: Definition,
    private readonly mapping: Mapping,
    input: Input,
    conventions: Conventions,
  ) {
    this.readers = dataset.fields.map((field) => new ValueReader(field, conventions));
    this.date1904 = input.workbook?.date1904 ?? false;
    for (const found of [...mapping.columns, ...mapping.ours]) if (found) this.kinds[found.column] = 'read';
    for (const { column } of mapping.unmatched) this.kinds[column] = 'unmatched';
    this.lastColumn = input.format === 'csv' || mapping.ours.length > 0 ? this.kinds.length - 1 : Infinity;
  }

  check({ number, cells }: Row, fix?: Fix['values']): CheckedRow {
    const checked: CheckedRow = { row: number, values: [] };
    for (const [position, reader] of this.readers.entries()) {
      const { field } = reader;
      const column = this.mapping.columns[position]?.column ?? 0;
      const isFixed = fix !== undefined && Object.hasOwn(fix, field.name);
      const entry = isFixed
        ? fixEntry(fix[field.name])
        : entryOf(column ? cells[column - 1] : undefined, field, this.date1904);
      const value = entry === '' ? null : reader.read(entry);
      checked.values.push(value instanceof Fault ? null : value);
      if (value instanceof Fault) (checked.errors ??= []).push({ field: field.name, ...value });
      if (value !== null && entry !== value) (checked.typed ??= {})[position] = entry;
    }

    const origin = this.mapping.origin && shownText(cells[this.mapping.origin.column - 1]).trim();
    if (origin && /^[1-9]\d{0,8}$/.test(origin)) checked.origin = Number(origin);

    let overflows = false;
    for (let column = 1; column <= cells.length; column++) {
      if (this.kinds[column] === 'read' || isBlank(cells[column - 1])) continue;
      const shown = shownText(cells[column - 1]);
      if (clean(shown) === '') continue;
      (checked.others ??= {})[columnLetters(column)] = shown;
      if (!this.kinds[column]) this.untitled.add(column);
      overflows ||= column > this.lastColumn;
    }
    // Whoever fixed the row has seen its extra cells.
    if (overflows && !fix)
      (checked.errors ??= []).push({ field: null, code: 'invalid_format', text: text('row_overflows') });
    return checked;
  }

  /** The columns without a header whose cells were passed over, rather than failing their rows. */
  get ignoredLetters(): string[] {
    return [...this.untitled].filter((column) => column <= this.lastColumn).map(columnLetters);
  }

  /** The file's columns in order, then the fields that it lacks but a fix may give. */
  get sourceColumns(): SourceColumn[] {
    const { columns, unmatched } = this.mapping;
    const placed = [
      ...this.dataset.fields.map(({ name, title }, position) => ({
        title,
        column: Infinity,
        ...columns[position],
        field: name,
      })),
      ...unmatched.map((column) => ({ ...column, field: null })),
      ...Array.from(this.untitled, (column) => ({ title: '', column, field: null })),
    ];
    return placed
      .sort((a, b) => a.column - b.column || 0)
      .map(({ title, column, field }) => ({
        title,
        letter: column === Infinity ? null : columnLetters(column),
        field,
      }));
  }
}
