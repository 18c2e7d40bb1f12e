import { type ImportOptions, text } from '#contract';
import { isPlainText } from '#workbook';
import type { Field } from '../schema/definition.js';
import { Calendar } from './calendars.js';
import { type Check, checkOf } from './constraints.js';
import { type Chooser, Convention, type DateOrder, type DecimalMark } from './convention.js';
import { type DateWays, fromSerial, readDate } from './dates.js';
import { Fault, invalid, type Value } from './fault.js';
import { FORMATS } from './formats.js';
import { currencyOf, fromFloat, readNumber } from './numbers.js';
import { DIGITS_LOST, Rounding } from './rounding.js';
import { clean, fold, isGarbled, narrow } from './text.js';

/** What a cell holds. A number stays one, since no separator can make it doubtful. */
export type Entry = string | number;

export type Conventions = Pick<ImportOptions, 'date_order' | 'decimal_mark' | 'calendar'>;

interface Ways extends DateWays {
  decimal_mark: Chooser<DecimalMark>;
}

/** Stands for a formula whose file holds no result. */
export const NOT_CALCULATED = '#NOT_CALCULATED!';

/** Errors reach a CSV as text, and so does a column too narrow for its number. */
const CELL_ERROR =
  /^#(?:N\/A|NAME\?|GETTING_DATA|(?:NULL|DIV\/0|VALUE|REF|NUM|SPILL|CALC|FIELD|BLOCKED|BUSY|CONNECT|UNKNOWN|ERROR)!|#{4,})$/;
/** How Excel shows, and saves to CSV, a number that is too long for its column. */
const ROUNDED = /^\d(?:[.,]\d+)?E\+[1-9]\d$/;
/** How exporters keep Excel from taking a CSV's digits for a number. */
const TEXT_FORMULA = /^="([^"]*)"$/;
/** 1927 to 2091. Anything else without a date format is more likely a year, or a year and month. */
export const LIKELY_SERIAL = /^[1-6]\d{4}(?:\.\d+)?$/;
const LONGEST_CELL = 32_767;
const BIGINT = { min: -(2n ** 63n), max: 2n ** 63n - 1n };
export const TRUE_WORDS = ['true', 'yes', 'y', '1', '是', '√', '✓'];
export const FALSE_WORDS = ['false', 'no', 'n', '0', '否', '×', '✗'];

/** Reads the cells of one column as one field's values. */
export class ValueReader {
  readonly date_order: Convention<DateOrder>;
  readonly decimal_mark: Convention<DecimalMark>;
  readonly calendar: Calendar;
  readonly rounding = new Rounding();
  /** Those that its amounts named, which are not stored. */
  readonly currencies = new Set<string>();
  private readonly check: Check;

  constructor(
    readonly field: Field,
    conventions: Conventions = {},
  ) {
    this.date_order = new Convention(conventions.date_order);
    this.decimal_mark = new Convention(conventions.decimal_mark);
    this.calendar = new Calendar(conventions.calendar);
    this.check = checkOf(field, (literal) => readLiteral(field, literal) as Value);
  }

  /** Null for a blank. */
  read(entry: Entry): Value | null | Fault {
    return this.readBy(this, entry);
  }

  /** Reads a fix in place of its cell, which still has its say in how the column is read. */
  readFix(fix: Entry, cell: Entry): Value | null | Fault {
    if (this.field.type !== 'string') this.readBy(this, cell);
    const { date_order, decimal_mark, calendar } = this;
    return this.readBy({ date_order: date_order.forFixes, decimal_mark: decimal_mark.forFixes, calendar }, fix);
  }

  private readBy(ways: Ways, entry: Entry): Value | null | Fault {
    const value = typeof entry === 'number' ? this.fromNumber(entry, ways) : this.fromText(entry, ways);
    return typeof value === 'string' ? this.check(value) : value;
  }

  private fromNumber(number: number, ways: Ways): Value | null | Fault {
    const { type, missingValues } = this.field;
    if (Math.abs(number) >= 1e15 && (type === 'string' || type === 'integer')) return DIGITS_LOST;
    const value = fromFloat(number);
    if (missingValues.includes(value)) return null;
    if (type === 'number') return value;
    return type === 'integer' ? asInteger(value) : this.parse(value, ways);
  }

  private fromText(raw: string, ways: Ways): Value | null | Fault {
    if (raw.length > LONGEST_CELL) return new Fault('too_long', text('cell_too_long', { most: LONGEST_CELL }));
    const isPlain = isPlainText(raw);
    let typed = isPlain ? raw.trim() : clean(raw);
    if (typed[0] === '=') typed = typed.replace(TEXT_FORMULA, '$1').trim();
    if (typed === '' || this.field.missingValues.includes(typed)) return null;
    if (typed === NOT_CALCULATED) return invalid(text('cell_not_calculated'));
    if (typed[0] === '#' && CELL_ERROR.test(typed)) return invalid(text('cell_is_error', { error: typed }));
    if (!isPlain && isGarbled(typed)) return invalid(text('cell_garbled'));
    if (this.field.type !== 'number' && typed[typed.length - 3] === '+' && ROUNDED.test(typed)) return DIGITS_LOST;
    return this.parse(typed, ways);
  }

  private parse(typed: string, ways: Ways): Value | Fault {
    const { type, format, trueValues = TRUE_WORDS, falseValues = FALSE_WORDS } = this.field;
    switch (type) {
      case 'string':
        return format ? this.rounding.judge(FORMATS[format](typed)) : typed;
      case 'number':
        return this.amount(typed, ways) ?? invalid(text('cell_not_number'));
      case 'integer':
        return asInteger(this.amount(typed, ways));
      case 'boolean': {
        const matches = (word: string): boolean => fold(word) === fold(typed);
        if (trueValues.some(matches)) return 'true';
        if (falseValues.some(matches)) return 'false';
        return invalid(text('cell_not_boolean', { words: [...trueValues.slice(0, 2), ...falseValues.slice(0, 2)] }));
      }
      case 'date':
      case 'datetime': {
        const spelled = LIKELY_SERIAL.test(narrow(typed)) ? fromSerial(Number(narrow(typed))) : undefined;
        return readDate(spelled ?? typed, type, ways) ?? invalid(text(`cell_not_${type}`));
      }
    }
  }

  private amount(typed: string, { decimal_mark }: Ways): Value | Fault | undefined {
    const value = readNumber(typed, decimal_mark);
    const currency = typeof value === 'string' && value !== typed && currencyOf(typed);
    if (currency) this.currencies.add(currency);
    return value;
  }
}

function asInteger(value: Value | Fault | undefined): Value | Fault {
  if (value instanceof Fault) return value;
  if (value === undefined || value.includes('.')) return invalid(text('cell_not_integer'));
  const fits = value.length < 19 || (BigInt(value) >= BIGINT.min && BigInt(value) <= BIGINT.max);
  return fits ? value : new Fault('too_long', text('cell_integer_too_large'));
}

function readerWithoutRules(field: Field, conventions?: Conventions): ValueReader {
  return new ValueReader({ ...field, missingValues: [], constraints: { required: false, unique: false } }, conventions);
}

/** Whether the text, taken out of its column, could be read two ways. */
export function isDoubtful(field: Field, typed: string): boolean {
  if (field.type === 'string') return false;
  const reader = readerWithoutRules(field);
  reader.read(typed);
  return (reader.date_order.dilemma ?? reader.decimal_mark.dilemma ?? reader.calendar.doubt) !== undefined;
}

/** A value that a schema gives for its field, as a bound or a choice. */
export function readLiteral(field: Field, literal: string | number | boolean): Value | null | Fault {
  if (field.type === 'boolean' && /^(true|false)$/.test(String(literal))) return String(literal);
  const entry = typeof literal === 'boolean' ? String(literal) : literal;
  const reader = readerWithoutRules(field, { decimal_mark: 'point', calendar: 'gregorian' });
  const value = reader.read(entry);
  return reader.date_order.dilemma ? invalid(text('cell_not_date')) : value;
}
