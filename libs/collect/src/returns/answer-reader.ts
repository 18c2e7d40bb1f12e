import { text, type Text } from '#contract';
import { ErrorValue } from '#split';
import { type Cell, GENERAL, isBlank, numberFormatOf, tokenize } from '#workbook';
import { type Habits, noteHabits, readTyped } from '../typed-text.js';
import type { HeldBook, Place } from './held-book.js';
import type { HeldSheet } from './held-sheet.js';

/** Undefined is a cell that is empty. */
export type Reading = { cell: Cell | undefined } | { fault: Text };

/** What the sender's cell is made for, by its format, its rule or the value that it had. */
export type Expected = 'figure' | 'text' | 'anything';

/** Reads what a recipient put into a cell as a plain value. */
export class AnswerReader {
  private readonly habits: Habits = {};

  /** A text file has no `book`, and no types: whatever looks like a number or a date is one. */
  constructor(
    private readonly sheet: HeldSheet,
    private readonly book: HeldBook | undefined,
  ) {
    for (const { cells } of book ? [] : sheet.rows)
      for (const [at, cell] of cells.entries()) if (cell) noteHabits(this.habits, String(cell.value), at + 1);
  }

  read(cell: Cell | undefined, row: number, column: number, expected: Expected): Reading {
    if (!cell || isBlank(cell)) return { cell: undefined };
    if (cell.type === 'uncalculated') return this.workOut(cell, { sheet: this.sheet.name, row, column });
    const isError = cell.type === 'error' || (!this.book && /^#(N\/A|[A-Z/0]+[!?])$/.test(String(cell.value)));
    if (isError) return { fault: text('answer_is_error', { value: String(cell.value) }) };
    const isTyped = expected === 'figure' || (!this.book && expected === 'anything');
    const typed = cell.type === 'text' && isTyped ? readTyped(cell.value, this.habits, column) : undefined;
    if (typed === 'unclear') return { fault: text('answer_unclear', { value: String(cell.value) }) };
    if (!typed) return { cell };
    return {
      cell: { type: typed.isDate ? 'date' : 'number', value: typed.value, format: numberFormatOf(typed.pattern) },
    };
  }

  /** The day that a text spells, if it has just one reading in this file. */
  dayIn(typed: string): number | undefined {
    const reading = readTyped(typed, this.habits);
    return typeof reading === 'object' && reading.isDate ? Math.floor(reading.value) : undefined;
  }

  private workOut({ formula }: Cell, place: Place): Reading {
    const value = formula ? this.book?.resultOf(tokenize(formula), place) : undefined;
    if (value === undefined) return { fault: text('answer_uncalculated') };
    if (value instanceof ErrorValue) return { fault: text('answer_is_error', { value: value.message }) };
    if (typeof value === 'number') return { cell: { type: 'number', value, format: GENERAL } };
    if (typeof value === 'boolean') return { cell: { type: 'boolean', value } };
    return { cell: value ? { type: 'text', value } : undefined };
  }
}
