import { JobError, text } from '#contract';
import { cellKind, type Table } from '#table';
import { isBlank, keyOf, type Row, shownText } from '#workbook';
import type { KeyColumn } from './key-column.js';
import type { Survey } from './survey.js';

const MOST_ROWS_KEPT = 20_000;

/**
 * The rows that have more cells than the header. An unquoted `Smith, Bob` moves the cells after it to the right, and
 * another column's value into the key's place.
 */
export class WideRows {
  private width = 0;
  private fitting = 0;
  private readonly wide: Row[] = [];
  private readonly numbers = new Set<number>();

  constructor(private readonly table: Table) {}

  take(row: Row): void {
    const { number, cells } = row;
    const { headerTop, headerRow, firstRow } = this.table;
    if (number >= headerTop && number <= headerRow) this.width = Math.max(this.width, cells.length);
    if (number < firstRow) return;
    this.width ||= cells.length;
    // What stands past an empty cell is beside the table.
    const isBeside = isBlank(cells[this.width]) && cells.findLastIndex((cell) => !isBlank(cell)) > this.width;
    if (cells.length <= this.width || isBeside) this.fitting++;
    else if (this.wide.length < MOST_ROWS_KEPT) {
      this.wide.push(row);
      this.numbers.add(number);
    }
  }

  /** Stops at the first row whose key, address or password may be another column's value. */
  checkKeys(survey: Survey): void {
    const wide = this.wide.filter(({ number }) => survey.roleOf(number) === 'data');
    const { keys, contacts } = survey;
    for (const key of wide.length > 0 ? [keys, contacts.email ?? [], contacts.password ?? []].flat() : []) {
      const known = new Set<string>();
      for (let row = survey.body.top; row <= survey.body.bottom; row++) {
        if (!this.numbers.has(row) && survey.roleOf(row) === 'data') known.add(key.textAt(row));
      }
      const broken = wide.find((row) => this.mayBeShifted(row, key, known, survey));
      if (broken)
        throw new JobError('unreadable_file', text('csv_row_shifted', { row: broken.number, column: key.name }));
    }
  }

  private mayBeShifted({ cells }: Row, key: KeyColumn, known: ReadonlySet<string>, { facts }: Survey): boolean {
    const at = key.source.column - 1;
    const texts = cells.map(shownText);
    if (at === 0 || at >= this.width) return false;
    const spaced = texts.filter((field) => /^ \S/.test(field)).length;
    if (spaced < texts.length / 2 && texts.slice(1, at + 1).some((field) => /^ \S/.test(field))) return true;
    // Where nearly every row is as wide, the header only lacks a title.
    if (this.fitting * 10 < this.wide.length) return false;

    const fits = (column: number, shift: number): boolean =>
      cellKind(cells[column + shift]) === facts.get(column + 1)?.kind;
    const later = Array.from({ length: this.width - at }, (_, nth) => at + nth);
    const isRefuted = (shift: number): boolean =>
      (known.has(keyOf(texts[at])) && !known.has(keyOf(texts[at + shift]))) ||
      later.filter((column) => fits(column, 0)).length > later.filter((column) => fits(column, shift)).length;
    return Array.from({ length: cells.length - this.width }, (_, nth) => nth + 1).some((shift) => !isRefuted(shift));
  }
}
