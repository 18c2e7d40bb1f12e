import { formatCellRef } from '../cells/references.js';
import { cellTooLong, damaged } from '../errors.js';
import { MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_ROWS } from '../limits.js';
import { decodeCellText, unescapeText } from '../xml/escapes.js';
import { richTextOf } from './rich-text.js';
import { inUsualForm } from './usual-form.js';

/** What a cell's value is, by its `t`. A cell without a value is `Blank`, whatever its `t` says. */
export const CellType = {
  Blank: 0,
  Number: 1,
  SharedString: 2,
  InlineString: 3,
  FormulaString: 4,
  Boolean: 5,
  Error: 6,
  IsoDate: 7,
} as const;

const [SPACE, QUOTE, SLASH, ZERO, NINE, LESS, EQUALS, GREATER, UPPER_A, UPPER_Z] = Buffer.from(' "/09<=>AZ');
const [B, C, D, E, F, I, N, O, R, S, T, V, W] = Buffer.from('bcdefinorstvw');
const STR = Buffer.from('str"');
const INLINE_STR = Buffer.from('inlineStr"');

/** In place of a position: the bytes are not in the usual form. */
const UNUSUAL = -1;

const perCell = (): Int32Array => new Int32Array(MAX_COLUMNS);

/**
 * Indexes one row at a time, allocating nothing. Whatever the producer, `bytes` holds the current row in this form,
 * with white space allowed between elements and before the end of an opening tag:
 *
 *     <row r="7" …><c r="A7" …><f …>…</f><v>…</v></c><c r="B7" … t="inlineStr"><is>…</is></c><c r="C7" …/></row>
 *
 * Attributes are ` name="value"` with no `<` or `>` inside, and `r` comes first. Rows and columns ascend, within
 * Excel's limits. Use one scanner for one pass over one sheet, and read `bytes` anew after each `next()`.
 */
export class RowScanner {
  bytes: Buffer = Buffer.alloc(0);
  /** The row's number. */
  row = 0;
  /** At `<row`; at the quote after its number; after its opening tag; after the whole element. */
  rowStart = 0;
  rowRefEnd = 0;
  rowTagEnd = 0;
  rowEnd = 0;
  /** How many entries of the arrays below belong to this row. */
  cellCount = 0;
  /** How many of the cells have a value, and how many a formula. */
  filledCount = 0;
  formulaCount = 0;

  readonly column = perCell();
  readonly style = perCell();
  readonly type = new Uint8Array(MAX_COLUMNS);
  /** For a `SharedString`. `SharedStrings` checks that it exists. */
  readonly stringIndex = perCell();
  /** At `<c`; at the row's digits in its reference; at the quote after them; after its opening tag; after the element. */
  readonly cellStart = perCell();
  readonly refDigits = perCell();
  readonly refEnd = perCell();
  readonly tagEnd = perCell();
  readonly cellEnd = perCell();
  /** Around the whole `<f>` element. Equal where there is none. */
  readonly formulaStart = perCell();
  readonly formulaEnd = perCell();
  /** Around the content of `<v>` or `<is>`. Equal where there is none. */
  readonly valueStart = perCell();
  readonly valueEnd = perCell();

  /** `place` names the sheet's part in errors. */
  constructor(private readonly place: string) {}

  /** Takes the next run of a `SheetStream`. */
  load(run: Buffer): void {
    this.bytes = run;
    this.rowEnd = 0;
  }

  /** Moves to the run's next row, if it has one. */
  next(): boolean {
    const previous = this.row;
    const start = skipSpace(this.bytes, this.rowEnd);
    if (start >= this.bytes.length) return false;
    if (!this.scanRow(start)) {
      this.row = previous;
      this.load(inUsualForm(this.bytes.subarray(start), previous, this.place));
      if (this.bytes.length === 0) return false;
      if (!this.scanRow(0)) throw damaged(`${this.place}, ${this.row}:${this.row}`);
    }
    if (this.row <= previous) throw damaged(`${this.place}, ${this.row}:${this.row}`);
    return true;
  }

  /** Which of the row's cells is in this column, or -1. */
  find(column: number): number {
    let cell = Math.min(column, this.cellCount) - 1;
    while (cell >= 0 && this.column[cell] > column) cell--;
    return cell >= 0 && this.column[cell] === column ? cell : -1;
  }

  /** The value as it is stored, unescaped. For a `SharedString` that is only its index. */
  storedText(cell: number): string {
    const xml = this.bytes.toString('utf8', this.valueStart[cell], this.valueEnd[cell]);
    return this.type[cell] === CellType.InlineString ? richTextOf(xml) : decodeCellText(unescapeText(xml));
  }

  /** The value of a `Number`; NaN if it is none. */
  number(cell: number): number {
    const { bytes } = this;
    const start = this.valueStart[cell];
    const end = this.valueEnd[cell];
    // Up to 15 digits and a power of ten are both exact, so their quotient is the nearest double.
    if (end - start <= 15) {
      let digits = 0;
      let scale = 0;
      let at = start;
      for (; at < end; at++) {
        const byte = bytes[at];
        if (byte >= ZERO && byte <= NINE) {
          digits = digits * 10 + byte - ZERO;
          scale *= 10;
        } else if (byte === 0x2e && scale === 0) scale = 1;
        else break;
      }
      if (at === end) return scale > 1 ? digits / scale : digits;
    }
    return Number(bytes.toString('latin1', start, end));
  }

  /** The formula's text, unescaped. Empty where the cell has none, or only shares another cell's. */
  formulaText(cell: number): string {
    const end = this.formulaEnd[cell];
    if (end === this.formulaStart[cell] || this.bytes[end - 2] === SLASH) return '';
    const start = this.bytes.indexOf(GREATER, this.formulaStart[cell]) + 1;
    return unescapeText(this.bytes.toString('utf8', start, end - '</f>'.length));
  }

  private scanRow(start: number): boolean {
    const b = this.bytes;
    if (b[start] !== LESS || b[start + 1] !== R || b[start + 2] !== O || b[start + 3] !== W) return false;
    if (b[start + 4] !== SPACE || b[start + 5] !== R || b[start + 6] !== EQUALS || b[start + 7] !== QUOTE) return false;
    let at = start + 8;
    let row = 0;
    for (let byte = b[at]; byte >= ZERO && byte <= NINE; byte = b[++at]) row = row * 10 + byte - ZERO;
    if (b[at] !== QUOTE || b[start + 8] === ZERO || row < 1 || row > MAX_ROWS) return false;
    this.row = row;
    this.rowStart = start;
    this.rowRefEnd = at;
    this.cellCount = this.filledCount = this.formulaCount = 0;

    at = this.rowTagEnd = skipRestOfTag(b, at + 1);
    if (at === UNUSUAL) return false;
    if (b[at - 2] !== SLASH) {
      for (;;) {
        if (b[at] !== LESS && b[(at = skipSpace(b, at))] !== LESS) return false;
        if (b[at + 1] !== C) break;
        at = this.scanCell(b, at);
        if (at === UNUSUAL) return false;
      }
      if (b[at + 1] !== SLASH || b[at + 2] !== R || b[at + 3] !== O || b[at + 4] !== W || b[at + 5] !== GREATER) {
        return false;
      }
      at += 6;
    }
    this.rowEnd = at;
    return true;
  }

  /** One long method on purpose: it runs for every cell, and its locals stay in registers. */
  private scanCell(b: Buffer, start: number): number {
    const cell = this.cellCount;
    if (b[start + 2] !== SPACE || b[start + 3] !== R || b[start + 4] !== EQUALS || b[start + 5] !== QUOTE)
      return UNUSUAL;
    let at = start + 6;
    let byte = b[at];
    let column = 0;
    for (; byte >= UPPER_A && byte <= UPPER_Z; byte = b[++at]) column = column * 26 + byte - UPPER_A + 1;
    if (column > MAX_COLUMNS || column <= (cell > 0 ? this.column[cell - 1] : 0)) return UNUSUAL;
    this.refDigits[cell] = at;
    let row = 0;
    for (; byte >= ZERO && byte <= NINE; byte = b[++at]) row = row * 10 + byte - ZERO;
    if (byte !== QUOTE || row !== this.row) return UNUSUAL;
    this.refEnd[cell] = at++;

    let style = 0;
    let type: number = CellType.Number;
    while (b[at] === SPACE) {
      const name = b[at + 2] === EQUALS && b[at + 3] === QUOTE ? b[at + 1] : 0;
      if (name === S) {
        style = 0;
        for (byte = b[(at += 4)]; byte >= ZERO && byte <= NINE; byte = b[++at]) style = style * 10 + byte - ZERO;
        if (b[at++] !== QUOTE || style > 0xffffff) return UNUSUAL;
      } else if (name === T) {
        type = typeAt(b, at + 4);
        if (type === UNUSUAL) return UNUSUAL;
        at += type === CellType.InlineString ? 14 : type === CellType.FormulaString ? 8 : 6;
      } else if (b[at + 1] === SLASH || b[at + 1] === GREATER) {
        at++;
      } else if ((at = skipAttribute(b, at)) === UNUSUAL) return UNUSUAL;
    }
    const isEmpty = b[at] === SLASH;
    if (isEmpty) at++;
    if (b[at++] !== GREATER) return UNUSUAL;
    this.tagEnd[cell] = at;

    let formulaStart = at;
    let formulaEnd = at;
    let valueStart = at;
    let valueEnd = at;
    if (!isEmpty) {
      if (b[at] !== LESS) at = skipSpace(b, at);
      if (b[at] === LESS && b[at + 1] === F) {
        formulaStart = at;
        at = skipRestOfTag(b, at + 2);
        if (at === UNUSUAL) return UNUSUAL;
        if (b[at - 2] !== SLASH) {
          if (!isClosing(b, (at = skipText(b, at)), F)) return UNUSUAL;
          at += 4;
        }
        formulaEnd = valueStart = valueEnd = at;
        this.formulaCount++;
        if (b[at] !== LESS) at = skipSpace(b, at);
      }
      if (b[at] === LESS && b[at + 1] === V) {
        at = valueStart = valueEnd = b[at + 2] === GREATER ? at + 3 : skipRestOfTag(b, at + 2);
        if (at === UNUSUAL || type === CellType.InlineString) return UNUSUAL;
        if (b[at - 2] !== SLASH) {
          if (type === CellType.SharedString) {
            let index = 0;
            for (byte = b[at]; byte >= ZERO && byte <= NINE; byte = b[++at]) index = index * 10 + byte - ZERO;
            if (index > 0x7fffffff) return UNUSUAL;
            this.stringIndex[cell] = index;
          } else {
            if (b[at] <= SPACE && type !== CellType.FormulaString) return UNUSUAL;
            at = skipText(b, at);
          }
          if (!isClosing(b, at, V)) return UNUSUAL;
          valueEnd = at;
          at += 4;
        }
      } else if (b[at] === LESS && b[at + 1] === I && b[at + 2] === S && type === CellType.InlineString) {
        at = valueStart = valueEnd = skipRestOfTag(b, at + 3);
        if (at === UNUSUAL) return UNUSUAL;
        if (b[at - 2] !== SLASH) {
          valueEnd = findInlineEnd(b, at);
          if (valueEnd === UNUSUAL) return UNUSUAL;
          at = valueEnd + '</is>'.length;
        }
      }
      if (b[at] !== LESS) at = skipSpace(b, at);
      if (!isClosing(b, at, C)) return UNUSUAL;
      at += 4;
    }

    if (valueEnd === valueStart) type = CellType.Blank;
    else this.filledCount++;
    this.column[cell] = column;
    this.style[cell] = style;
    this.type[cell] = type;
    this.cellStart[cell] = start;
    this.cellEnd[cell] = at;
    this.formulaStart[cell] = formulaStart;
    this.formulaEnd[cell] = formulaEnd;
    this.valueStart[cell] = valueStart;
    this.valueEnd[cell] = valueEnd;
    this.cellCount = cell + 1;
    if (valueEnd - valueStart > MAX_CELL_CHARACTERS && this.storedText(cell).length > MAX_CELL_CHARACTERS) {
      throw cellTooLong(formatCellRef(row, column));
    }
    return at;
  }
}

function skipSpace(b: Buffer, from: number): number {
  let at = from;
  while (at < b.length && b[at] <= SPACE) at++;
  return at;
}

function skipText(b: Buffer, from: number): number {
  let at = from;
  while (at < b.length && b[at] !== LESS) at++;
  return at;
}

/** From the space before an attribute to after its closing quote. */
function skipAttribute(b: Buffer, from: number): number {
  let at = from + 1;
  let byte = b[at];
  while (byte > GREATER || (byte > SLASH && byte < LESS)) byte = b[++at];
  if (at === from + 1 || byte !== EQUALS || b[at + 1] !== QUOTE) return UNUSUAL;
  for (at += 2; at < b.length && (byte = b[at]) !== QUOTE; at++) if (byte === LESS || byte === GREATER) return UNUSUAL;
  return at + 1;
}

/** From after a tag's name or one of its attributes to after its `>`. */
function skipRestOfTag(b: Buffer, from: number): number {
  let at = from;
  while (b[at] === SPACE) {
    at = b[at + 1] === SLASH || b[at + 1] === GREATER ? at + 1 : skipAttribute(b, at);
    if (at === UNUSUAL) return UNUSUAL;
  }
  if (b[at] === SLASH) at++;
  return b[at] === GREATER ? at + 1 : UNUSUAL;
}

function isClosing(b: Buffer, at: number, letter: number): boolean {
  return b[at] === LESS && b[at + 1] === SLASH && b[at + 2] === letter && b[at + 3] === GREATER;
}

function holds(b: Buffer, at: number, word: Buffer): boolean {
  for (let offset = 0; offset < word.length; offset++) if (b[at + offset] !== word[offset]) return false;
  return true;
}

function typeAt(b: Buffer, at: number): number {
  if (b[at + 1] !== QUOTE) {
    return holds(b, at, STR) ? CellType.FormulaString : holds(b, at, INLINE_STR) ? CellType.InlineString : UNUSUAL;
  }
  const letter = b[at];
  if (letter === S) return CellType.SharedString;
  if (letter === N) return CellType.Number;
  if (letter === B) return CellType.Boolean;
  if (letter === E) return CellType.Error;
  return letter === D ? CellType.IsoDate : UNUSUAL;
}

/** Finds `</is>`, and never runs on into another cell. */
function findInlineEnd(b: Buffer, from: number): number {
  for (let at = skipText(b, from); at < b.length && !isClosing(b, at, C); at = skipText(b, at + 1)) {
    if (b[at + 1] === SLASH && b[at + 2] === I && b[at + 3] === S && b[at + 4] === GREATER) return at;
  }
  return UNUSUAL;
}
