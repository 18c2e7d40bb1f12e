import { type Fix, text } from '#contract';
import type { Table } from '#table';
import { columnLetters, type Input, isBlank, type Row, shownText } from '#workbook';
import type { SourceColumn } from '../ledger/ledger.js';
import type { Definition, Field } from '../schema/definition.js';
import { ConvertedDates, withDayAndMonthSwapped } from '../values/converted-dates.js';
import { entryOf } from '../values/entry.js';
import { Fault, type Value } from '../values/fault.js';
import { clean } from '../values/text.js';
import { type Conventions, type Entry, ValueReader } from '../values/value-reader.js';
import type { CheckedRow } from './checked-row.js';
import { dealsWithExtraCell, RowWidths } from './extra-cells.js';
import type { Mapping } from './mapping.js';
import { noteSeen } from './outdated.js';

const fixEntry = (value: Fix['values'][string]): Entry => (typeof value === 'number' ? value : String(value ?? ''));

/** How one field's column is read. */
export interface ColumnReader {
  title: string;
  /** 0 if the file has none. */
  column: number;
  reader: ValueReader;
  conversion?: ConvertedDates;
  swapsDates?: boolean;
}

/** Reads a sheet's rows as a dataset's values. */
export class RowChecker {
  readonly columns: ColumnReader[];
  /** Only for a CSV. */
  readonly widths?: RowWidths;
  /** The columns without a header in which a row had something. */
  private readonly untitled = new Set<number>();
  /** By column: whether it has a header, and whether its cells are a field's or our own. */
  private readonly kinds: ('read' | 'unmatched' | undefined)[] = [];
  private readonly fieldAt: (Field | undefined)[];
  /** Where a cell past the last header is the sign of a stray separator, not of a note beside the table. */
  private readonly lastColumn: number;

  constructor(
    private readonly dataset: Definition,
    private readonly mapping: Mapping,
    private readonly input: Input,
    { sample, headerRow }: Table,
    conventions: Conventions,
  ) {
    const isOurs = mapping.ours.length > 0;
    this.columns = dataset.fields.map((field, position) => {
      const { title = field.title, column = 0 } = mapping.columns[position] ?? {};
      // A failure workbook mixes spellings by design: it spells out just the doubtful dates.
      const conversion = field.type.startsWith('date') && !isOurs ? new ConvertedDates() : undefined;
      return { title, column, reader: new ValueReader(field, conventions), conversion };
    });
    for (const found of [...mapping.columns, ...mapping.ours]) if (found) this.kinds[found.column] = 'read';
    for (const { column } of mapping.unmatched) this.kinds[column] = 'unmatched';
    this.fieldAt = Array.from(
      this.kinds,
      (_, column) => dataset.fields[mapping.columns.findIndex((found) => found?.column === column)],
    );
    this.lastColumn = input.format === 'csv' || isOurs ? this.kinds.length - 1 : Infinity;
    if (input.format === 'csv') {
      const header = sample.find(({ number }) => number === headerRow)?.cells.length ?? 0;
      this.widths = new RowWidths(Math.max(this.lastColumn, header), this.fieldAt, input.delimiter);
    }
  }

  check(row: Row, fix?: Fix): CheckedRow {
    const { number, cells } = row;
    const date1904 = this.input.workbook?.date1904 ?? false;
    const checked: CheckedRow = { row: number, values: new Array<Value | null>(this.columns.length) };
    for (let position = 0; position < this.columns.length; position++) {
      const { column, reader, conversion, swapsDates } = this.columns[position];
      const { field } = reader;
      const cell = column ? cells[column - 1] : undefined;
      let entry = entryOf(cell, field, date1904);
      if (swapsDates) entry = withDayAndMonthSwapped(entry);
      else if (cell) conversion?.observe(entry, cell.type === 'text');

      const fixed = fix && Object.hasOwn(fix.values, field.name) ? fixEntry(fix.values[field.name]) : undefined;
      const value = fixed !== undefined ? reader.readFix(fixed, entry) : entry === '' ? null : reader.read(entry);
      entry = fixed ?? entry;
      checked.values[position] = value instanceof Fault ? null : value;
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
    if (this.mapping.updatedAt)
      noteSeen(checked, cells[this.mapping.updatedAt.column - 1], this.mapping.updatedAt.letter);
    if (!overflows && this.widths?.doubts(row)) {
      // The separator stands for the blank extra cell, so that the grid and the failure workbook have one to show.
      (checked.others ??= {})[columnLetters(this.lastColumn + 1)] = this.input.delimiter!.replace('\t', '⇥');
      this.untitled.add(this.lastColumn + 1);
      overflows = true;
    }
    if (overflows && !(fix && dealsWithExtraCell(row, fix, this.fieldAt, this.dataset.key)))
      (checked.errors ??= []).push({ field: null, code: 'invalid_format', text: text('row_overflows') });
    return checked;
  }

  /** What a row that is not imported has in the key's columns. */
  keyIn({ cells }: Row): { typed: Entry; value: Value | null | Fault }[] {
    return this.dataset.key.map((field) => {
      const { column, reader, swapsDates } = this.columns[this.dataset.fields.indexOf(field)];
      const typed = entryOf(cells[column - 1], field, this.input.workbook?.date1904 ?? false);
      return { typed, value: reader.read(swapsDates ? withDayAndMonthSwapped(typed) : typed) };
    });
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
